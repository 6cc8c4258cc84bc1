import { memberNamedBy } from "@kubekinds/apimachinery/internal";
import type { RuleContext, Wire } from "@kubekinds/runtime/internal";
import { QueuingConfiguration_handSize, QueuingConfiguration_queues } from "../../generated/defaults.js";
import type {
  ILimitResponse,
  IPriorityLevelConfiguration,
  IPriorityLevelConfigurationSpec,
  IQueuingConfiguration,
} from "../../generated/types.js";
import { verifyCatchAllLevel } from "./mandatory.js";

/** Shuffle sharding picks `handSize` queues from a hash of this many bits (`MaxHashBits`). */
const HASH_BITS = 60;

export function checkQueuingConfiguration(queuing: Wire<IQueuingConfiguration>, context: RuleContext): void {
  const queues = queuing.queues || QueuingConfiguration_queues;
  const handSize = queuing.handSize || QueuingConfiguration_handSize;
  const most = Math.min(queues, Math.floor(HASH_BITS / Math.log2(queues)));
  if (handSize > most)
    context.invalid(
      "handSize",
      handSize,
      `be at most ${most} with ${context.show(queues)} queues; the default is ${QueuingConfiguration_handSize}`,
      "range",
    );
}

export function checkLimitResponse({ type, queuing }: Wire<ILimitResponse>, context: RuleContext): void {
  if (type === "Queue" && !queuing) context.required("queuing", "when type is Queue");
  if (type === "Reject" && queuing) context.forbidden("queuing", "when type is Reject");
}

export function checkPriorityLevelConfigurationSpec(
  spec: Wire<IPriorityLevelConfigurationSpec>,
  context: RuleContext,
): void {
  if (spec.type !== "Exempt") memberNamedBy(spec, context, "type", { Limited: "limited", Exempt: "exempt" });
  else if (spec.limited) context.forbidden("limited", "when type is Exempt");
}

export function checkPriorityLevelConfiguration(
  { metadata, spec }: Wire<IPriorityLevelConfiguration>,
  context: RuleContext,
): void {
  const name = metadata?.name;
  if (!spec) return;
  if ((name === "exempt") !== (spec.type === "Exempt"))
    context.invalid("spec.type", spec.type, 'be "Exempt" in the level named "exempt", and "Limited" in all others');
  else if (name === "catch-all" && spec.limited) verifyCatchAllLevel(spec.limited, context);
}
