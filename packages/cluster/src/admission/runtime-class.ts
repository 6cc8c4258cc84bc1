// Gives a new pod the overhead, the node selector and the tolerations of its RuntimeClass.
import type { IToleration } from "@kubekinds/core-v1";
import { ownValue, show, type Wire } from "@kubekinds/runtime/internal";
import { isEqual } from "@kubekinds/runtime/internal/updates";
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

function withoutCovered(all: Toleration[]): Toleration[] {
  const kept: Toleration[] = [];
  for (const [index, each] of all.entries()) {
    const later = all.slice(index + 1).filter((other) => !isEqual(other, each));
    if (![...kept, ...later].some((other) => covers(other, each))) kept.push(each);
  }
  return kept;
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
