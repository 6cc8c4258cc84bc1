export { createClient } from "./create-client.js";
export { type StatusCause, StatusError } from "./status-error.js";
export type {
  ApplyOptions,
  Client,
  ClientOptions,
  DeleteOptions,
  GetOptions,
  JsonPatch,
  ListOptions,
  ObjectKey,
  PatchOptions,
  ReplaceOptions,
  ServedKind,
  WatchEvent,
  WatchOptions,
  WriteOptions,
} from "./types.js";
