// A refusal, as the Status that the server replies with. Codes, reasons and details are the server's, and the words ours.

import { type Fields, show } from "@kubekinds/runtime/internal";
import { causesOf, type Fault, fieldOf, type Refused, type StatusCause } from "./causes.js";

export interface StatusDetails {
  name?: string;
  group?: string;
  /** The plural, except in a Status of the reason Invalid. */
  kind?: string;
  uid?: string;
  causes?: StatusCause[];
  retryAfterSeconds?: number;
}

export class StatusError extends Error {
  constructor(
    readonly code: number,
    /** Empty where the server gives none. */
    readonly reason: string,
    message: string,
    readonly details?: StatusDetails | undefined,
  ) {
    super(message);
  }

  toStatus(): Fields {
    const { code, reason, message, details } = this;
    const failure = { status: "Failure", message, ...(reason && { reason }), ...(details && { details }), code };
    return { kind: "Status", apiVersion: "v1", metadata: {}, ...failure };
  }
}

interface Names {
  group: string;
  kind: string;
  plural: string;
}

export function detailsOf({ group, plural }: Pick<Names, "group" | "plural">, name: string): StatusDetails {
  return { ...(name && { name }), ...(group && { group }), ...(plural && { kind: plural }) };
}

export function badRequest(message: string): StatusError {
  return new StatusError(400, "BadRequest", message);
}

export function notFound(resource: Names, name: string): StatusError {
  return new StatusError(404, "NotFound", `there is no ${resource.kind} ${show(name)}`, detailsOf(resource, name));
}

export function notServed(message: string): StatusError {
  return new StatusError(404, "NotFound", message, {});
}

export function notAllowed(message: string, details: StatusDetails = {}): StatusError {
  return new StatusError(405, "MethodNotAllowed", message, details);
}

/** `reason` follows the object's kind and name. */
export function conflict(resource: Names, name: string, reason: string): StatusError {
  return new StatusError(409, "Conflict", `${resource.kind} ${show(name)} ${reason}`, detailsOf(resource, name));
}

export function expired(message: string): StatusError {
  return new StatusError(410, "Expired", message);
}

export function internalError(message: string): StatusError {
  return new StatusError(500, "InternalError", message, { causes: [{ message }] });
}

export type { Fault, StatusCause };

export function describeFault({ path, message }: Pick<Fault, "path" | "message">): string {
  return `${fieldOf(path) || "the object"} ${message}`;
}

export function invalid(refused: Refused & Pick<Names, "group">, name: string, faults: readonly Fault[]): StatusError {
  const { group, kind } = refused;
  const causes = causesOf(faults, refused);
  const subject = [kind, name && show(name)].filter(Boolean).join(" ") || "the request";
  const message = `${subject} is refused: ${faults.map(describeFault).join("; ")}`;
  return new StatusError(422, "Invalid", message, { ...detailsOf({ group, plural: kind }, name), causes });
}
