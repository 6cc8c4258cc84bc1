import { StrategicMerge, UNTYPED } from "@kubekinds/runtime/internal/updates";
import type { ApiObject } from "./resources.js";
import type { Write } from "./server.js";

/** What is to be decoded after a patch. `live` is undefined for an apply that creates, and must not be changed. */
export function patched({ patchType, resource }: Write, live: ApiObject | undefined, body: unknown): unknown {
  return new StrategicMerge().merge(patchType === "merge" ? UNTYPED : resource.strategy.structure, live, body);
}
