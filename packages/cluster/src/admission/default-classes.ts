// Gives a new claim or Ingress that names no class the cluster's default one.
import { ownValue, valueAt } from "@kubekinds/runtime/internal";
import { mapAt, textAt } from "../field-patterns.js";
import { CLAIM } from "./pods.js";
import type { AdmissionPlugin } from "./request.js";

interface Classes {
  groupKind: string;
  /** The two ways to name a class: a field of the spec, and an older annotation. */
  field: string;
  annotation: string;
  classKind: string;
  /** The annotations that make a class the default. */
  marks: string[];
}

export const STORAGE_CLASS = "StorageClass.storage.k8s.io";
export const STORAGE_CLASS_ANNOTATION = "volume.beta.kubernetes.io/storage-class";

function defaultClass({ groupKind, field, annotation, classKind, marks }: Classes): AdmissionPlugin {
  return {
    isLiveOnly: true,
    mutate(request, listers): undefined {
      if (!request.is(groupKind, "CREATE")) return;
      const { object } = request;
      if ((valueAt(object, ["spec", field]) ?? ownValue(mapAt(object, "metadata", "annotations"), annotation)) != null)
        return;
      // Of several, the newest wins, and then the first by name.
      const [chosen] = listers
        .list(classKind, "")
        .map((member) => ({ name: member.name, metadata: listers.stored(member).metadata }))
        .filter(({ metadata }) => marks.some((mark) => textAt(metadata, "annotations", mark) === "true"))
        .map(({ name, metadata }) => ({ name, time: Date.parse(textAt(metadata, "creationTimestamp") ?? "") }))
        .sort((left, right) => right.time - left.time || (left.name < right.name ? -1 : 1));
      if (chosen) request.set(["spec", field], chosen.name);
    },
  };
}

export const defaultStorageClass: AdmissionPlugin = /*#__PURE__*/ defaultClass({
  groupKind: CLAIM,
  field: "storageClassName",
  annotation: STORAGE_CLASS_ANNOTATION,
  classKind: STORAGE_CLASS,
  marks: ["storageclass.kubernetes.io/is-default-class", "storageclass.beta.kubernetes.io/is-default-class"],
});

export const defaultIngressClass: AdmissionPlugin = /*#__PURE__*/ defaultClass({
  groupKind: "Ingress.networking.k8s.io",
  field: "ingressClassName",
  annotation: "kubernetes.io/ingress.class",
  classKind: "IngressClass.networking.k8s.io",
  marks: ["ingressclass.kubernetes.io/is-default-class"],
});
