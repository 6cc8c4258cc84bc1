import { ownValue, type RuleContext } from "@kubekinds/runtime/internal";
import { immutable, type Stored } from "@kubekinds/runtime/internal/updates";
import type { IProject } from "../../generated/types.js";

type Project = Stored<IProject>;

const MUTABLE_ANNOTATIONS = ["openshift.io/display-name", "openshift.io/description"];

/** ValidateProjectUpdate. A Project is a view of a Namespace, for users who may not edit that. */
export function checkProjectUpdate(next: Project, previous: Project, context: RuleContext): void {
  for (const field of ["labels", "annotations"] as const) {
    const [now, old] = [next.metadata?.[field], previous.metadata?.[field]];
    for (const key of Object.keys({ ...now, ...old })) {
      if (field === "annotations" && MUTABLE_ANNOTATIONS.includes(key)) continue;
      immutable(ownValue(now, key), ownValue(old, key), context, ["metadata", field, key], "edit the Namespace");
    }
  }
}
