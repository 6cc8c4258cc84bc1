// Refusals that no offline check can foresee. docs/conformance.md lists them by these names. Keep each one narrow:
// whatever matches here is no longer compared.
import type { Verdict } from "../cluster/verdict.js";

interface Exemption {
  name: string;
  kinds?: RegExp;
  /** Matches `field: message` of one cause. */
  cause: RegExp;
  /** Matches causes that merely follow from that one. */
  consequence?: RegExp;
}

export const EXEMPTIONS: Exemption[] = [
  {
    name: "service-ip-range",
    kinds: /^Service$/,
    cause: /^spec\.clusterIPs: .*failed to allocate IP/,
  },
  {
    name: "node-port-range",
    kinds: /^Service$/,
    cause: /odePort: .*provided port is (not in the valid range|already allocated)/,
  },
  {
    name: "existing-object",
    kinds: /^(Eviction|TokenRequest)$/,
    cause: /in the (precondition|token request) .* does not match/s,
  },
  { name: "namespace-label", kinds: /^ResourceClaim/, cause: /adminAccess: .*admin-access.* label/ },
  { name: "existing-object", cause: /^: \S+ ".*" already exists$/ },
  {
    name: "missing-object",
    kinds: /^(Binding|Eviction|TokenRequest)$/,
    cause:
      /^: pods ".*" not found$|^: (secrets|nodes) ".*" not found$|name in URL does not match|must match the service account/,
  },
  { name: "missing-object", kinds: /^Pod$/, cause: /^: .*failed to lookup namespace/ },
  {
    name: "default-service-account",
    kinds: /^Pod$/,
    cause: /serviceAccountToken: Forbidden: must not be specified when serviceAccountName is not set/,
  },
  {
    name: "cel-compilation",
    kinds:
      /Admission|Webhook|^(CustomResourceDefinition|DeviceClass|DeviceTaintRule|ResourceClaim|ResourceClaimTemplate)$/,
    cause:
      /compilation failed|must evaluate to|estimated (rule|messageExpression) cost|contributed to estimated rule cost/,
    consequence: /optionalOldSelf: .*if oldSelf is not used/,
  },
];

/** The name of an exemption, if every cause of the refusal has one. */
export function exemptionOf(kind: string, { causes }: Verdict): string | undefined {
  const texts = causes.map(({ field, message }) => `${field}: ${message}`);
  const found = EXEMPTIONS.filter(
    ({ kinds, cause }) => (!kinds || kinds.test(kind)) && texts.some((text) => cause.test(text)),
  );
  const isExempt = (text: string): boolean =>
    found.some(({ cause, consequence }) => cause.test(text) || consequence?.test(text));
  return texts.every(isExempt) ? found[0]?.name : undefined;
}
