// ValidateStatefulSetUpdate, but for the plainly immutable fields in kinds.yaml.
import type { RuleContext } from "@kubekinds/runtime/internal";
import {
  type Faults,
  immutable,
  immutableParts,
  type Ratcheting,
  type Stored,
} from "@kubekinds/runtime/internal/updates";
import type { IStatefulSetSpec } from "../../generated/types.js";

type Spec = Stored<IStatefulSetSpec>;

const ADVICE =
  "delete the StatefulSet with --cascade=orphan and create it again. Claims that exist must be changed one by one";

/** All that ValidatePodTemplateSpec checks, which the server skips once the stored template fails it. */
const POD_FAULTS: Faults = { within: "template.spec", except: ["restartPolicy", "activeDeadlineSeconds"] };

export function checkStatefulSetSpecUpdate(
  next: Spec,
  previous: Spec,
  context: RuleContext,
  ratcheting: Ratcheting,
): void {
  ratcheting.skip({ field: "serviceName" });
  ratcheting.skip({ within: "volumeClaimTemplates" });
  ratcheting.allowIfPresent(POD_FAULTS);
  immutableParts(
    next.volumeClaimTemplates ?? [],
    previous.volumeClaimTemplates ?? [],
    context,
    "volumeClaimTemplates",
    ADVICE,
  );
  if (context.release < 33)
    immutable(next.revisionHistoryLimit, previous.revisionHistoryLimit, context, "revisionHistoryLimit");
}
