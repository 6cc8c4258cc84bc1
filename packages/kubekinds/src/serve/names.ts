// The further names by which kubectl knows a resource.
import { textAt, textsAt } from "@kubekinds/cluster/internal";
import type { ApiResource } from "@kubekinds/cluster/internal/server";
import { ownValue } from "@kubekinds/runtime/internal";

/** Of the shipped kinds, by their qualified plurals. */
const SHORT_NAMES: Record<string, string> = {
  configmaps: "cm",
  endpoints: "ep",
  events: "ev",
  limitranges: "limits",
  namespaces: "ns",
  nodes: "no",
  persistentvolumeclaims: "pvc",
  persistentvolumes: "pv",
  pods: "po",
  replicationcontrollers: "rc",
  resourcequotas: "quota",
  serviceaccounts: "sa",
  services: "svc",
  "certificatesigningrequests.certificates.k8s.io": "csr",
  "cronjobs.batch": "cj",
  "customresourcedefinitions.apiextensions.k8s.io": "crd crds",
  "daemonsets.apps": "ds",
  "deployments.apps": "deploy",
  "events.events.k8s.io": "ev",
  "horizontalpodautoscalers.autoscaling": "hpa",
  "ingresses.networking.k8s.io": "ing",
  "ipaddresses.networking.k8s.io": "ip",
  "networkpolicies.networking.k8s.io": "netpol",
  "poddisruptionbudgets.policy": "pdb",
  "priorityclasses.scheduling.k8s.io": "pc",
  "replicasets.apps": "rs",
  "statefulsets.apps": "sts",
  "storageclasses.storage.k8s.io": "sc",
  "volumeattributesclasses.storage.k8s.io": "vac",

  "analysisruns.argoproj.io": "ar",
  "analysistemplates.argoproj.io": "at",
  "clusteranalysistemplates.argoproj.io": "cat",
  "experiments.argoproj.io": "exp",
  "rollouts.argoproj.io": "ro",
  "buildconfigs.build.openshift.io": "bc",
  "deploymentconfigs.apps.openshift.io": "dc",
  "imagestreams.image.openshift.io": "is",
  "imagestreamtags.image.openshift.io": "istag",
  "securitycontextconstraints.security.openshift.io": "scc",
};

const CATEGORIES: Record<string, RegExp> = {
  all: /^(?:pods|replicationcontrollers|services|(?!controllerrevisions)\w+\.(?:apps|autoscaling|batch))$/,
  "api-extensions": /^\w+\.(?:admissionregistration|apiextensions|apiregistration)\.k8s\.io$/,
};

/** As kubectl takes it: `pods`, or `deployments.apps`. */
export function qualifiedPlural({ plural, group }: ApiResource): string {
  return group ? `${plural}.${group}` : plural;
}

export function namesOf(resource: ApiResource): { singular: string; shortNames?: string[]; categories?: string[] } {
  const { crd, kind } = resource;
  const key = qualifiedPlural(resource);
  const given = (field: string): string[] => textsAt(crd, `spec.names.${field}.*`).map(({ value }) => value);
  const shortNames = crd ? given("shortNames") : (ownValue(SHORT_NAMES, key)?.split(" ") ?? []);
  const categories = crd ? given("categories") : Object.keys(CATEGORIES).filter((name) => CATEGORIES[name]?.test(key));
  return {
    singular: textAt(crd, "spec", "names", "singular") ?? kind.toLowerCase(),
    ...(shortNames.length > 0 && { shortNames }),
    ...(categories.length > 0 && { categories }),
  };
}
