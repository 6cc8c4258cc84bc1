import type { Strategy } from "@kubekinds/runtime/internal/updates";
import type { ApiObject } from "./resources.js";
import type { Server } from "./server.js";

/** Makes a stored form what the server writes as JSON. It may change the object. */
export function encode(_server: Server, _strategy: Strategy, object: ApiObject): ApiObject {
  return object;
}
