// A sequence as the real server played it. Ours is compared with this, at once or later from a file.
import type { Answer } from "../cluster/connection.js";
import type { Json, JsonObject } from "../json.js";

export interface Request {
  /** What the figures count it as, such as `apply` or `merge patch status`. */
  verb: string;
  apiVersion: string;
  kind: string;
  method: string;
  path: string;
  body?: Json | undefined;
  contentType?: string | undefined;
  userAgent: string;
}

export interface WatchEvent {
  /** The path of the watch that gave it. */
  watch: string;
  type: string;
  object: JsonObject;
}

export interface Outcome {
  reply: Answer;
  /** Those of the request, and of what controllers did because of it. */
  events: WatchEvent[];
}

export interface Step extends Outcome {
  request: Request;
  /** By the server's clock, in whole seconds: when the request was sent, and when all that it caused was over. */
  seconds: [first: number, last: number];
}

export interface Recording {
  index: number;
  kubernetesVersion: string;
  /** The kind that the sequence is about. */
  subject: { apiVersion: string; kind: string };
  /** The creates that come before the first step. */
  setUp: { path: string; body: JsonObject }[];
  /** The paths of the lists that are watched throughout. Each has a query. */
  watches: string[];
  steps: Step[];
}

export const isSuccess = ({ status }: Answer): boolean => status >= 200 && status < 300;

export function mayWrite({ method, path, body }: Request): boolean {
  return method !== "GET" && !path.includes("dryRun=All") && !(body as JsonObject | undefined)?.dryRun;
}
