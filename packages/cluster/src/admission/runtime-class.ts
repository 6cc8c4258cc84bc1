// Gives a new pod the overhead, the node selector and the tolerations of its RuntimeClass.
import type { IToleration } from "@kubekinds/core-v1";
import { jsonText, ownValue, show, type Wire } from "@kubekinds/runtime/internal";
import { isEqual, without } from "@kubekinds/runtime/internal/updates";
import { amountsOf, type Quantities } from "./amounts.js";
import type { Listers } from "./listers.js";
import type { Pod } from "./pods.js";
import { type AdmissionPlugin, denial, type Objection } from "./request.js";

type Toleration = Wire<IToleration>;

interface RuntimeClass {
  overhead?: { podFixed?: Quantities };
  scheduling?: { nodeSelector?: Record<string, string>; tolerations?: Toleration[] };
}

/** A pod that names no class has one that adds nothing. */
function classOf({ spec }: Pod, listers: Listers): RuntimeClass | undefined {
  return spec?.runtimeClassName == null ? {} : listers.get("RuntimeClass.node.k8s.io", "", spec.runtimeClassName);
}

function faultsOf({ spec }: Pod, found: RuntimeClass | undefined, checksOverhead: boolean): Objection[] | undefined {
  if (!found)
    return denial(
      ["spec", "runtimeClassName"],
      `is ${show(spec?.runtimeClassName)}, but there is no such RuntimeClass`,
    );
  const [own, fixed] = [spec?.overhead, found.overhead?.podFixed].map((each) => Object.fromEntries(amountsOf(each)));
  if (checksOverhead && !isEqual(own, fixed))
    return denial(["spec", "overhead"], "must be left out, or be that of the pod's RuntimeClass");
}

/** Whether `wide` tolerates all that `narrow` does. */
function covers(wide: Toleration, narrow: Toleration): boolean {
  if (isEqual(wide, narrow)) return true;
  const isAny = wide.operator === "Exists";
  const seconds = ({ tolerationSeconds }: Toleration): number => tolerationSeconds ?? Infinity;
  return (
    (wide.key === narrow.key || (isAny && !wide.key)) &&
    (!wide.effect || wide.effect === narrow.effect) &&
    (wide.effect !== "NoExecute" || seconds(narrow) <= seconds(wide)) &&
    (isAny || ((wide.operator ?? "Equal") === "Equal" && narrow.operator === "Equal" && wide.value === narrow.value))
  );
}

/** Each is compared only with the widest of those that share its key, value and effect, or leave them open. */
function withoutCovered(all: Toleration[]): Toleration[] {
  const widest = new Map<string, Toleration>();
  const groupOf = ({ key, operator, value, effect }: Toleration): string =>
    JSON.stringify([key ?? "", operator === "Exists" ? null : (value ?? ""), effect ?? ""]);
  const distinct = [...new Map(all.map((each) => [jsonText(Object.entries(each).sort()), each])).values()];
  for (const each of distinct) {
    const other = widest.get(groupOf(each));
    if (!other || covers(each, other)) widest.set(groupOf(each), each);
  }
  return distinct.filter((each) => {
    const open = [each, { ...each, operator: "Exists" }, { operator: "Exists", effect: each.effect }] as Toleration[];
    const others = open.flatMap((form) => [form, without(form, "effect")]).map((form) => widest.get(groupOf(form)));
    return !others.some((other) => other && other !== each && covers(other, each));
  });
}

export const runtimeClass: AdmissionPlugin = {
  isLiveOnly: true,
  mutate(request, listers) {
    if (!request.is("Pod", "CREATE")) return undefined;
    const pod = request.object as Pod;
    const found = classOf(pod, listers);
    const faults = faultsOf(pod, found, !!found?.overhead && !!pod.spec?.overhead);
    if (faults || !found) return faults;
    if (found.overhead?.podFixed) request.set(["spec", "overhead"], found.overhead.podFixed);
    if (!found.scheduling) return undefined;
    const { nodeSelector, tolerations = [] } = found.scheduling;
    for (const [key, value] of Object.entries(nodeSelector ?? {})) {
      if ((ownValue(pod.spec?.nodeSelector ?? undefined, key) ?? value) !== value)
        return denial(["spec", "nodeSelector", key], `must be ${show(value)}, as in the pod's RuntimeClass`);
      request.set(["spec", "nodeSelector", key], value);
    }
    request.set(["spec", "tolerations"], withoutCovered([...(pod.spec?.tolerations ?? []), ...tolerations]));
  },
  validate(request, listers) {
    if (!request.is("Pod", "CREATE")) return undefined;
    return faultsOf(request.object as Pod, classOf(request.object as Pod, listers), true);
  },
};
