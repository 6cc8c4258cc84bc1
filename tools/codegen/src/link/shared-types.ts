// Turns a CRD's inlined copies of Kubernetes' own types back into references.
import { ownValue } from "@kubekinds/runtime/internal";
import { type Library, OBJECT_META, releasesOf, resolveRef } from "../model/library.js";
import type { ApiPackage, Schema } from "../model/schema.js";
import { mapParts, mapValues, withoutDescriptions, withoutUndefined } from "../model/visit.js";
import { compareInlined } from "./compare-inlined.js";
import type { NamesByPlace } from "./nested-types.js";

const CORE_TYPES: string[] = [
  "PodTemplateSpec",
  "PodSpec",
  "Container",
  "Volume",
  "VolumeMount",
  "EnvFromSource",
  "ResourceRequirements",
  "Affinity",
  "NodeAffinity",
  "NodeSelector",
  "Toleration",
  "TopologySpreadConstraint",
  "SecurityContext",
  "PodSecurityContext",
  "Probe",
  "Lifecycle",
  "ContainerPort",
  "PodDNSConfig",
  "HostAlias",
  "PersistentVolumeClaimSpec",
  "EphemeralVolumeSource",
  "EmptyDirVolumeSource",
  "ServiceSpec",
  "ServicePort",
  "ObjectReference",
];

/**
 * In order of preference. A type with few fields could match by chance, so it counts only under a suitable name. The main
 * entry of `@kubekinds/cluster` must import the structures of each package that is named here.
 */
const CANDIDATES: [ref: string, fieldName?: RegExp][] = [
  [OBJECT_META, /^metadata$/],
  ["apimachinery#LabelSelector"],
  ["apimachinery#Condition"],
  ["batch-v1#JobSpec"],
  ["apps-v1#DeploymentSpec"],
  ["apps-v1#StatefulSetSpec"],
  ...CORE_TYPES.map((name): [string] => [`core-v1#${name}`]),
  ["core-v1#EnvVar", /env/i],
  ["core-v1#ConfigMapKeySelector", /configMap/i],
  ["core-v1#SecretKeySelector", /secret|password|token|credentials|key/i],
  ["core-v1#LocalObjectReference", /^imagePullSecrets$/],
];

/** A copy may be of an older release, but a small shape must match in full. */
function coversEnough(inline: Schema, shared: Schema, ref: string): boolean {
  const listed = Object.keys(inline.properties ?? {}).length;
  // Generators keep only the fields of a template's metadata that matter.
  if (ref === OBJECT_META) return listed > 0;
  const lasting = Object.values(shared.properties ?? {}).filter((field) => !field.since).length;
  return (
    listed >= Math.max(Math.min(lasting, 3), 0.7 * lasting) || (ref.endsWith("#ResourceRequirements") && listed === 2)
  );
}

/** A place that has a chosen name holds a type of the package's own, whatever it looks like. */
export function linkSharedTypes(apiPackage: ApiPackage, library: Library, chosenNames?: NamesByPlace): ApiPackage {
  const release = releasesOf(library).at(-1) as string;
  const asReference = (schema: Schema, fieldName: string): Schema | undefined => {
    const {
      description,
      deprecated,
      nullable,
      default: fallback,
      "x-kubernetes-validations": rules,
      ...inline
    } = schema;
    const [firstField] = Object.keys(inline.properties ?? {});
    if (firstField === undefined) return undefined;
    for (const [ref, suitableName] of CANDIDATES) {
      if (suitableName && !suitableName.test(fieldName)) continue;
      const { type, owner } = resolveRef(ref, apiPackage, library);
      if (!ownValue(type.properties, firstField) || !coversEnough(inline, type, ref)) continue;
      const difference = compareInlined(inline, type, owner, library);
      if (!difference) continue;
      const embedding = withoutUndefined({
        release,
        narrower: Object.keys(difference.narrower).length > 0 ? withoutDescriptions(difference.narrower) : undefined,
        wider: difference.wider.length > 0 ? difference.wider : undefined,
      });
      return withoutUndefined({
        $ref: ref,
        description,
        deprecated,
        nullable,
        default: fallback,
        "x-kubernetes-validations": rules,
        embedding,
      });
    }
  };
  const linkParts = <T extends Schema>(schema: T, place: string, fieldName: string): T =>
    mapParts(schema, (part, field) => {
      const partPlace = field === undefined ? place : `${place}.${field}`;
      const name = field ?? fieldName;
      return (chosenNames?.has(partPlace) ? undefined : asReference(part, name)) ?? linkParts(part, partPlace, name);
    });
  return { ...apiPackage, types: mapValues(apiPackage.types, (type, name) => linkParts(type, name, "")) };
}
