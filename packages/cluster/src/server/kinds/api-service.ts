import { findCondition, setCondition } from "@kubekinds/apimachinery";
import { valueAt } from "@kubekinds/runtime/internal";
import type { ApiObject } from "../resources.js";
import type { Cause } from "../server.js";
import type { Condition } from "./custom-resource-definition.js";

/** A group that names no Service is the server's own, and so always available. */
export function reportIfLocal(service: ApiObject, { server }: Cause): void {
  if (valueAt(service, ["spec", "service"])) return;
  const local = { status: "True", reason: "Local", message: "The API server answers for this group itself" };
  const conditions = valueAt(service, ["status", "conditions"]) as Condition[] | undefined;
  // A condition that is true already keeps its time, even if it has none.
  const old = findCondition(conditions, "Available");
  if (old?.status === "True") return void Object.assign(old, local);
  service.status = {
    conditions: setCondition(conditions, { type: "Available", ...local, lastTransitionTime: server.now() }),
  };
}
