import type { Report, Wire } from "@kubekinds/runtime/internal";
import type { IObjectMeta } from "../../generated/types.js";
import { annotations, labels } from "./labels.js";

/** For these, `""` and `0` mean unset. */
const SCALARS = /^(name|generateName|namespace|selfLink|uid|resourceVersion|generation)$/;
const OTHERS = /^(creationTimestamp|deletion(Timestamp|GracePeriodSeconds)|ownerReferences|finalizers|managedFields)$/;

/** The metadata in a template for claims, on storage or on devices. */
export function claimTemplateMetadata(metadata: Wire<IObjectMeta>, report: Report): void {
  labels(metadata.labels, report, "labels");
  annotations(metadata.annotations, report, "annotations");
  for (const [key, value] of Object.entries(metadata)) {
    if (value != null && (OTHERS.test(key) || (value && SCALARS.test(key))))
      report.forbidden([key], "here; only labels and annotations may be");
  }
}
