// Gives a pod the priority of its class, and keeps the cluster to one default class.
import { show } from "@kubekinds/runtime/internal";
import type { Listers } from "./listers.js";
import type { Pod } from "./pods.js";
import { type AdmissionPlugin, type AdmissionRequest, denial, type Verdict } from "./request.js";

const PRIORITY_CLASS = "PriorityClass.scheduling.k8s.io";

interface PriorityClass {
  metadata?: { name: string };
  value?: number;
  globalDefault?: boolean;
  preemptionPolicy?: string;
}

function defaultClass(listers: Listers): PriorityClass | undefined {
  return listers
    .list(PRIORITY_CLASS, "")
    .map((member) => listers.stored<PriorityClass>(member))
    .find(({ globalDefault }) => globalDefault);
}

function admitNewPod(request: AdmissionRequest, listers: Listers): Verdict {
  const { spec } = request.object as Pod;
  const name = spec?.priorityClassName;
  const found = name ? listers.get<PriorityClass>(PRIORITY_CLASS, "", name) : (defaultClass(listers) ?? {});
  if (!found) return denial(["spec", "priorityClassName"], `is ${show(name)}, but there is no such PriorityClass`);
  if (found.metadata) request.set(["spec", "priorityClassName"], found.metadata.name);
  const { value = 0, preemptionPolicy = "PreemptLowerPriority" } = found;
  for (const [field, wanted] of [
    ["priority", value],
    ["preemptionPolicy", preemptionPolicy],
  ] as const) {
    if ((spec?.[field] ?? wanted) !== wanted)
      return denial(["spec", field], `must be left out, or be ${show(wanted)}, which follows from priorityClassName`);
    request.set(["spec", field], wanted);
  }
}

export const priority: AdmissionPlugin = {
  isLiveOnly: true,
  mutate(request, listers) {
    if (request.is("Pod", "CREATE")) return admitNewPod(request, listers);
    if (!request.is("Pod", "UPDATE")) return undefined;
    // A client that sends its manifest again knows nothing of these.
    for (const field of ["priority", "preemptionPolicy"] as const) {
      const old = (request.oldObject as Pod).spec?.[field];
      if (old != null && (request.object as Pod).spec?.[field] == null) request.set(["spec", field], old);
    }
  },
  validate(request, listers) {
    if (!request.is(PRIORITY_CLASS, "CREATE", "UPDATE") || !request.object?.globalDefault) return undefined;
    const other = defaultClass(listers)?.metadata?.name;
    const isSame = other === request.name && request.attributes.operation === "UPDATE";
    return other && !isSame
      ? denial(["globalDefault"], `cannot be true while PriorityClass ${other} is the default`)
      : undefined;
  },
};
