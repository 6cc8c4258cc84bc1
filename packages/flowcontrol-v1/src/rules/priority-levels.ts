import { memberNamedBy } from "@kubekinds/apimachinery/internal";
import type { Report, Wire } from "@kubekinds/runtime/internal";
import type {
  ILimitResponse,
  IPriorityLevelConfiguration,
  IPriorityLevelConfigurationSpec,
  IQueuingConfiguration,
} from "../../generated/types.js";
import { verifyCatchAllLevel } from "./mandatory.js";

/** A request's hand of queues is dealt from a hash of this many bits. */
const HASH_BITS = 60;

export function checkQueuingConfiguration(queuing: Wire<IQueuingConfiguration>, report: Report): void {
  const queues = queuing.queues || 64;
  const handSize = queuing.handSize || 8;
  const most = Math.min(queues, Math.floor(HASH_BITS / Math.log2(queues)));
  if (handSize > most)
    report.invalid("handSize", handSize, `be at most ${most} with ${queues} queues; the default is 8`, "range");
}

export function checkLimitResponse({ type, queuing }: Wire<ILimitResponse>, report: Report): void {
  if (type === "Queue" && !queuing) report.required("queuing", "when type is Queue");
  if (type === "Reject" && queuing) report.forbidden("queuing", "when type is Reject");
}

export function checkPriorityLevelConfigurationSpec(spec: Wire<IPriorityLevelConfigurationSpec>, report: Report): void {
  if (spec.type !== "Exempt") memberNamedBy(spec, report, "type", { Limited: "limited", Exempt: "exempt" });
  else if (spec.limited) report.forbidden("limited", "when type is Exempt");
}

export function checkPriorityLevelConfiguration(
  { metadata, spec }: Wire<IPriorityLevelConfiguration>,
  report: Report,
): void {
  const name = metadata?.name;
  if (!spec) return;
  if ((name === "exempt") !== (spec.type === "Exempt"))
    report.invalid("spec.type", spec.type, 'be "Exempt" in the level named "exempt", and "Limited" in all others');
  else if (name === "catch-all" && spec.limited) verifyCatchAllLevel(spec.limited, report);
}
