// Conversion between the versions of a built-in kind. As in the server, each version converts to and from one internal
// form, which here has the shape of the newest stable version. A version that is not listed has that shape already.
import { type Fields, ownValue, toPlain } from "@kubekinds/runtime/internal";
import { AUTOSCALER_V1, AUTOSCALER_V2 } from "./autoscaler.js";
import { type Conversion, changed, renaming, withAnnotations } from "./conversion.js";
import { CLAIM_TEMPLATE_V1BETA1, CLAIM_V1BETA1, SLICE_V1ALPHA3, SLICE_V1BETA1 } from "./devices.js";

/** In v1beta3 no shares mean the default, unless the object has this annotation. */
const ZERO_SHARES = "flowcontrol.k8s.io/v1beta3-preserve-zero-concurrency-shares";

const PRIORITY_LEVEL_V1BETA3: Conversion = {
  toInternal: (level) =>
    changed(withAnnotations(level, { [ZERO_SHARES]: undefined }), "spec.limited", (limited) => ({
      nominalConcurrencyShares: 0,
      ...limited,
    })),
  fromInternal(level) {
    const { limited } = (level.spec ?? {}) as { limited?: Fields };
    return limited?.nominalConcurrencyShares === 0 ? withAnnotations(level, { [ZERO_SHARES]: "" }) : level;
  },
};

const CONVERSIONS: Record<string, Conversion> = {
  "autoscaling/v1 HorizontalPodAutoscaler": AUTOSCALER_V1,
  "autoscaling/v2 HorizontalPodAutoscaler": AUTOSCALER_V2,
  "events.k8s.io/v1 Event": renaming({
    regarding: "involvedObject",
    note: "message",
    reportingController: "reportingComponent",
    deprecatedSource: "source",
    deprecatedFirstTimestamp: "firstTimestamp",
    deprecatedLastTimestamp: "lastTimestamp",
    deprecatedCount: "count",
  }),
  "flowcontrol.apiserver.k8s.io/v1beta3 PriorityLevelConfiguration": PRIORITY_LEVEL_V1BETA3,
  "resource.k8s.io/v1alpha3 ResourceClaim": CLAIM_V1BETA1,
  "resource.k8s.io/v1alpha3 ResourceClaimTemplate": CLAIM_TEMPLATE_V1BETA1,
  "resource.k8s.io/v1alpha3 ResourceSlice": SLICE_V1ALPHA3,
  "resource.k8s.io/v1beta1 ResourceClaim": CLAIM_V1BETA1,
  "resource.k8s.io/v1beta1 ResourceClaimTemplate": CLAIM_TEMPLATE_V1BETA1,
  "resource.k8s.io/v1beta1 ResourceSlice": SLICE_V1BETA1,
};

/** Whether this version of a kind converts by more than a change of apiVersion. */
export function hasConversion({ apiVersion, kind }: Fields): boolean {
  return Object.hasOwn(CONVERSIONS, `${apiVersion} ${kind}`);
}

export function isLossy({ apiVersion, kind }: Fields): boolean {
  return !!ownValue(CONVERSIONS, `${apiVersion} ${kind}`)?.isLossy;
}

/**
 * A copy of a stored form in another version of its kind, without that version's defaults. Even its own version may
 * change it, as when the server drops an annotation that it cannot read. `release` is 34 for 1.34.
 */
export function convertBuiltIn(object: Fields, apiVersion: string, release: number): Fields {
  const [from, to] = [object.apiVersion, apiVersion].map((each) => ownValue(CONVERSIONS, `${each} ${object.kind}`));
  const internal = from?.toInternal(object, release) ?? object;
  return toPlain({ ...(to?.fromInternal(internal, release) ?? internal), apiVersion }) as Fields;
}
