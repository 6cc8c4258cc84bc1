import { type Json, textAt, valueAt } from "../json.js";
import type { Answer } from "./connection.js";

export type Stage =
  /** The server has no such kind, or none that can be created. */
  | "kind"
  /** HTTP 400: a wrong type, an unknown field or a malformed request. */
  | "decode"
  /** HTTP 422: validation. */
  | "rule"
  /** Any other status, such as 403 from admission, 404 or 409 for other objects, and 500. */
  | "other";

export interface Verdict {
  verdict: "accept" | "reject";
  /** Undefined for an accepted object. */
  stage: Stage | undefined;
  /** The HTTP status, or 0 if no request could be made. */
  status: number;
  /** The fields that the server blames, as it spells them. */
  fields: string[];
  /** Each fault, in the server's words. */
  causes: { field: string; message: string }[];
  message: string;
  warnings: string[];
  /** An accepted object as the server would store it, with its defaults. */
  stored?: Json;
}

function rejection(stage: Stage, status: number, message: string, causes: Verdict["causes"]): Verdict {
  const fields = [...new Set(causes.map(({ field }) => field).filter((field) => field && field !== "<nil>"))];
  return { verdict: "reject", stage, status, fields, causes, message, warnings: [] };
}

/** For an object that a client could not even send. */
export function refusedByClient(stage: Stage, field: string, message: string): Verdict {
  return rejection(stage, 0, message, [{ field, message }]);
}

/** Decoding faults come as one sentence, with no list of causes. */
function decodeCauses(fullMessage: string): Verdict["causes"] {
  const message = fullMessage.replace(/^.* cannot be handled as an? \w+: /, "");
  const unknown = [...message.matchAll(/(?:unknown|duplicate) field "((?:[^"\\]|\\.)*)"/g)];
  if (unknown.length > 0) return unknown.map(([, field = ""]) => ({ field, message: "unknown field" }));
  return [{ field: /Go struct field \w*\.(\S+) of type/.exec(message)?.[1] ?? "", message }];
}

export function readVerdict({ status, body, warnings }: Answer): Verdict {
  if (status < 300) {
    return { verdict: "accept", stage: undefined, status, fields: [], causes: [], message: "", warnings, stored: body };
  }
  const message = typeof body === "string" ? body.trim() : textAt(body, "message");
  if (status === 400) return { ...rejection("decode", status, message, decodeCauses(message)), warnings };
  const listed = valueAt(body, ["details", "causes"]);
  const causes = Array.isArray(listed)
    ? listed.map((cause) => ({ field: textAt(cause, "field"), message: textAt(cause, "message") }))
    : [{ field: "", message }];
  return { ...rejection(status === 422 ? "rule" : "other", status, message, causes), warnings };
}
