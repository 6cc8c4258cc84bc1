// Objects that are in no manifest, and that the cluster will have all the same.
import type { Fields } from "@kubekinds/runtime/internal";
import { INGRESS } from "../controllers/rollout-services.js";
import { mapAt, objectsAt, textAt, textsAt } from "../field-patterns.js";
import { STATEFUL_SET } from "../pod-templates.js";
import type { Identity } from "../store/identity.js";
import type { Member } from "../store/member.js";
import type { Store } from "../store/store.js";
import { CLUSTER_ROLE, ROLE } from "./table.js";

/** In the identity of a product, it stands for every namespace, or for the ordinal at the end of a name. */
const ANY = "*";

/** Every cluster fills this namespace in its own way, so only a near miss of something at hand is suspect there. */
export const SYSTEM_NAMESPACE = "kube-system";

interface ProductRow {
  makes: string;
  names(object: Fields, ownName: string): (string | undefined)[];
  everywhere?: true;
}

function namesAt(pattern: string): (object: Fields) => string[] {
  return (object) => textsAt(object, pattern).map(({ value }) => value);
}

/** cert-manager makes a Certificate for each TLS entry of an Ingress that asks for it. */
function certifiedSecrets(ingress: Fields): string[] {
  const asks = /^(?:cert-manager\.io\/(?:cluster-)?issuer|kubernetes\.io\/tls-acme)$/;
  const annotated = Object.keys(mapAt(ingress, "metadata", "annotations")).some((key) => asks.test(key));
  return annotated ? namesAt("spec.tls.*.secretName")(ingress) : [];
}

function servingSecrets(service: Fields): (string | undefined)[] {
  return [
    textAt(service, "metadata", "annotations", "service.beta.openshift.io/serving-cert-secret-name"),
    textAt(service, "metadata", "annotations", "service.alpha.openshift.io/serving-cert-secret-name"),
  ];
}

/** A Job that makes a Secret, as a certificate generator does, has its name on the command line. */
function generatedSecrets(job: Fields): string[] {
  const words = ["command", "args"].flatMap((field) => namesAt(`spec.template.spec.containers.*.${field}.*`)(job));
  const named = /(?:--secret(?:-name)?[= ]|create secret (?:generic|tls|docker-registry) )["']?([a-z\d][a-z\d.-]*)/g;
  return [...words.join(" ").matchAll(named)].map(([, name = ""]) => name);
}

/** Who may create Secrets, and is given rights to some by name, most likely creates those. */
function managedSecrets(role: Fields): string[] {
  const has = (rule: Fields, list: string, entry: string): boolean => namesAt(`${list}.*`)(rule).includes(entry);
  const rules = objectsAt(role, "rules.*").flatMap(({ value }) => (has(value, "resources", "secrets") ? [value] : []));
  return rules.some((rule) => has(rule, "verbs", "create")) ? rules.flatMap(namesAt("resourceNames.*")) : [];
}

const PRODUCTS: ReadonlyMap<string, ProductRow> = /*#__PURE__*/ new Map<string, ProductRow>([
  [
    "ExternalSecret.external-secrets.io",
    { makes: "Secret", names: (object, name) => [textAt(object, "spec", "target", "name") ?? name] },
  ],
  [
    "ClusterExternalSecret.external-secrets.io",
    {
      makes: "Secret",
      names: ({ spec }, name) => [
        textAt(spec, "externalSecretSpec", "target", "name") ?? textAt(spec, "externalSecretName") ?? name,
      ],
      everywhere: true,
    },
  ],
  ["SealedSecret.bitnami.com", { makes: "Secret", names: (_object, name) => [name] }],
  ["Certificate.cert-manager.io", { makes: "Secret", names: (object) => [textAt(object, "spec", "secretName")] }],
  ["Bundle.trust.cert-manager.io", { makes: "ConfigMap", names: (_object, name) => [name], everywhere: true }],
  [
    "SecretProviderClass.secrets-store.csi.x-k8s.io",
    { makes: "Secret", names: (object) => namesAt("spec.secretObjects.*.secretName")(object) },
  ],
  ["Job.batch", { makes: "Secret", names: generatedSecrets }],
  [ROLE, { makes: "Secret", names: managedSecrets }],
  [INGRESS, { makes: "Secret", names: certifiedSecrets }],
  ["Service", { makes: "Secret", names: servingSecrets }],
  [
    STATEFUL_SET,
    {
      makes: "PersistentVolumeClaim",
      names: (object, name) =>
        namesAt("spec.volumeClaimTemplates.*.metadata.name")(object).map((claim) => `${claim}-${name}-${ANY}`),
    },
  ],
]);

export function productsOf({ groupKind, namespace, name }: Identity, object: Fields): Identity[] {
  const row = PRODUCTS.get(groupKind);
  if (!row) return [];
  return row
    .names(object, name)
    .filter((product) => product !== undefined)
    .map((product) => ({ groupKind: row.makes, namespace: row.everywhere ? ANY : namespace, name: product }));
}

export function makerOf(target: Identity, store: Store): Member | undefined {
  return (
    store.makerOf(target) ??
    store.makerOf({ ...target, namespace: ANY }) ??
    store.makerOf({ ...target, name: target.name.replace(/-\d+$/, `-${ANY}`) })
  );
}

export function isPattern(name: string): boolean {
  return name.endsWith(ANY);
}

/** What every cluster, or every namespace, has from the start. */
export function isBuiltIn({ groupKind, namespace, name }: Identity): boolean {
  switch (groupKind) {
    case "ServiceAccount":
      return name === "default";
    case "ConfigMap":
      return name === "kube-root-ca.crt" || name === "openshift-service-ca.crt";
    case "Service":
      return namespace === "default" && name === "kubernetes";
    case CLUSTER_ROLE:
      return /^(?:system:|(?:cluster-admin|admin|edit|view)$)/.test(name);
    default:
      return false;
  }
}
