import type { RuleContext, Wire } from "@kubekinds/runtime/internal";
import type { IObjectMeta } from "../../generated/types.js";
import { annotations, labels } from "./labels.js";

/** For these, `""` and `0` mean unset. */
const SCALARS = /^(name|generateName|namespace|selfLink|uid|resourceVersion|generation)$/;
const OTHERS = /^(creationTimestamp|deletion(Timestamp|GracePeriodSeconds)|ownerReferences|finalizers|managedFields)$/;

/**
 * A template of a PersistentVolumeClaim or a ResourceClaim may have only labels and annotations
 * (`ValidateTemplateObjectMeta`).
 */
export function claimTemplateMetadata(metadata: Wire<IObjectMeta>, context: RuleContext): void {
  labels(metadata.labels, context, "labels");
  annotations(metadata.annotations, context, "annotations");
  for (const [key, value] of Object.entries(metadata)) {
    if (value != null && (OTHERS.test(key) || (value && SCALARS.test(key))))
      context.forbidden([key], "here; only labels and annotations may be");
  }
}
