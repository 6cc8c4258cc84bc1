// Refusals that depend on the cluster, and not on the object alone. docs/conformance.md lists them by these names.
// Keep each one narrow, since what matches is counted but not compared. A rule that we lack is a miss, and does
// not belong here.
import type { Verdict } from "../cluster/verdict.js";
import { type JsonObject, textAt, valueAt } from "../json.js";

interface Exemption {
  name: string;
  kinds?: RegExp;
  /** Matches `field: message` of one cause. */
  cause: RegExp;
  applies?: (manifest: JsonObject, previous?: JsonObject) => boolean;
  /** The server says this only once the object has passed validation, so an error of ours is a false refusal. */
  followsValidation?: true;
}

const EXEMPTIONS: Exemption[] = [
  { name: "service-ip-range", kinds: /^Service$/, cause: /^spec\.clusterIPs: .*failed to allocate IP/ },
  {
    name: "node-port-range",
    kinds: /^Service$/,
    cause: /odePort: .*provided port is (not in the valid range|already allocated)/,
  },
  { name: "existing-object", cause: /^: \S+ ".*" already exists$/, followsValidation: true },
  {
    name: "existing-object",
    kinds: /^(Eviction|TokenRequest)$/,
    cause: /in the (precondition|token request|bound object reference) .* does not match|cannot bind token for/s,
  },
  { name: "existing-object", cause: /Precondition failed: UID|the object has been modified|uid mismatch/ },
  { name: "existing-object", cause: /^metadata\.uid: .*field is immutable/ },
  {
    name: "allocated-value",
    kinds: /^Service$/,
    cause: /^spec\.clusterIPs\[0\]: (?!.*"None").*may not change once set/,
    applies: (_, previous) => !textAt(previous, "spec", "clusterIP"),
  },
  {
    name: "allocated-value",
    kinds: /^Service$/,
    cause: /^spec\.clusterIPs\[1\]: .*may not change once set/,
    applies: (_, previous) => !textAt(previous, "spec", "clusterIPs", 1),
  },
  {
    name: "allocated-value",
    kinds: /^Service$/,
    cause: /^spec\.healthCheckNodePort: .*field is immutable/,
    applies: (_, previous) => !valueAt(previous, ["spec", "healthCheckNodePort"]),
  },
  { name: "existing-object", kinds: /^Binding$/, cause: /Precondition failed: (UID|ResourceVersion) in precondition/ },
  {
    name: "missing-object",
    kinds: /^(Binding|Eviction|TokenRequest)$/,
    cause: /^: (pods|secrets|nodes|serviceaccounts) ".*" not found$/,
  },
  { name: "missing-object", kinds: /^Pod$/, cause: /^: .*failed to lookup namespace/ },
  { name: "namespace-label", kinds: /^ResourceClaim/, cause: /adminAccess: .*admin-access.* label/ },
  {
    name: "request-url",
    kinds: /^(Binding|Eviction|TokenRequest)$/,
    cause: /name in URL does not match|must match the service account|Non-matching dry-run options/,
  },
  {
    name: "request-url",
    kinds: /^LocalSubjectAccessReview$/,
    cause: /^spec\.resourceAttributes\.namespace: .*must match metadata\.namespace/,
    applies: (review) =>
      !textAt(review, "metadata", "namespace") && textAt(review, "spec", "resourceAttributes", "namespace") !== "",
  },
  {
    name: "default-service-account",
    kinds: /^Pod$/,
    cause: /serviceAccountToken: Forbidden: must not be specified when serviceAccountName is not set/,
  },
];

/** An exemption, if the refusal has causes and every one of them has one. */
export function exemptionOf(manifest: JsonObject, { causes }: Verdict, previous?: JsonObject): Exemption | undefined {
  const candidates = EXEMPTIONS.filter(
    ({ kinds, applies }) => (kinds?.test(textAt(manifest, "kind")) ?? true) && (applies?.(manifest, previous) ?? true),
  );
  const found = causes.map(({ field, message }) => candidates.find(({ cause }) => cause.test(`${field}: ${message}`)));
  return found.every(Boolean) ? found[0] : undefined;
}
