import { excerpt, isObject } from "@kubekinds/runtime/internal";

export interface StatusCause {
  /** Such as `FieldValueInvalid`. */
  reason?: string;
  /** Such as `spec.replicas`. */
  field?: string;
  message?: string;
}

interface Status {
  reason?: string;
  message?: string;
  details?: { name?: string; group?: string; kind?: string; causes?: StatusCause[]; retryAfterSeconds?: number };
}

/** For a refusal that is no Status: that of a proxy, or the server's own for a group that it does not have. */
const REASONS: Record<number, string> = {
  400: "BadRequest",
  401: "Unauthorized",
  403: "Forbidden",
  404: "NotFound",
  410: "Gone",
  429: "TooManyRequests",
  500: "InternalError",
  503: "ServiceUnavailable",
  504: "Timeout",
};

/** The server's refusal of a request. */
export class StatusError extends Error {
  override readonly name: string = "StatusError";
  /** The HTTP status, such as 409. */
  readonly code: number;
  /** Such as `Conflict` or `AlreadyExists`. Empty where the server gives none. */
  readonly reason: string;
  readonly causes: StatusCause[];
  /** What the refusal is about. A 404 has a `name` if an object is missing, and none if its kind is not served. */
  readonly details: NonNullable<Status["details"]>;

  /** `action` completes "cannot …". */
  constructor(action: string, code: number, status: Status) {
    super(`cannot ${action}: ${status.message || `the server answers ${code}`}`);
    this.code = code;
    this.reason = status.reason ?? "";
    this.details = status.details ?? {};
    this.causes = this.details.causes ?? [];
  }
}

export function statusOf(code: number, body: unknown): Status {
  if (isObject(body) && body.kind === "Status") return body;
  const text = isObject(body) ? body.message : body;
  const words = typeof text === "string" ? excerpt(text.replace(/[\s\p{Cc}]+/gu, " ").trim()) : "";
  return { reason: REASONS[code] ?? "", message: `the server answers ${code}${words && ` (${words})`}` };
}
