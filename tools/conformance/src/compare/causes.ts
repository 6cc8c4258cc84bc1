// Reads the causes in a Status: the field that each blames, and what it has in common with others of its rule.

import type { Verdict } from "../cluster/verdict.js";
import type { JsonObject, Path } from "../json.js";

const CRD = / CustomResourceDefinition$/;

/** The server validates some kinds in an internal form, which is laid out differently from what was sent. */
const INTERNAL_PATHS: [apiVersionAndKind: RegExp, internal: RegExp, sent: string][] = [
  [CRD, /^spec\.validation\b/, "spec.versions[0].schema"],
  [CRD, /^spec\.(subresources|selectableFields|additionalPrinterColumns)\b/, "spec.versions[0].$1"],
  [CRD, /^spec\.conversion\.webhookClientConfig/, "spec.conversion.webhook.clientConfig"],
  [CRD, /^spec\.conversion\.conversionReviewVersions/, "spec.conversion.webhook.conversionReviewVersions"],
  [/v1beta1 ResourceClaim/, /\.exactly\b/, ""],
  [/ PersistentVolume$/, /^spec\.persistentvolumesource$/, "spec"],
  [/ PersistentVolume(Claim)?$/, /^(?=volumeMode|nodeAffinity)/, "spec."],
  [/v1beta1 ResourceSlice$/, /^(spec\.devices\[\d+\])\.(?!name)/, "$1.basic."],
  [/^events\.k8s\.io\/v1 Event$/, /^(firstTimestamp|lastTimestamp|count|source)$/, "deprecated$1"],
  [/^events\.k8s\.io\/v1 Event$/, /^involvedObject/, "regarding"],

  [/ RuntimeClass$/, /\.tolerations\.tolerations/, ".tolerations"],
  [/ StorageVersionMigration$/, /^(?=(group|version|resource)$)/, "spec.resource."],
  [/ Eviction$/, /^(?=propagationPolicy|dryRun|ignoreStore)/, "deleteOptions."],
];

/** Reads the server's spelling of a field: `spec.ports[0].name`, `metadata.labels[app.kubernetes.io/name]`. */
export function parseField(field: string): Path {
  return [...field.matchAll(/\[([^\]]*)\]|[^.[\]]+/g)].map(([whole, inner]) =>
    inner !== undefined && /^\d+$/.test(inner) ? Number(inner) : (inner ?? whole),
  );
}

/** The field that the server means, in the object as it was sent. */
export function blamedPath({ apiVersion, kind }: JsonObject, field: string): Path {
  const renames = INTERNAL_PATHS.filter(([kinds]) => kinds.test(`${apiVersion} ${kind}`));
  return parseField(renames.reduce((text, [, internal, sent]) => text.replace(internal, sent), field));
}

export function isPrefix(start: Path, path: Path): boolean {
  return start.every((segment, index) => segment === path[index]);
}

/** The server leaves indexes out of many paths, and writes a map's keys with dots in some. */
function names(path: Path): Path {
  return path.flatMap((segment) => (typeof segment === "string" ? segment.toLowerCase().split(".") : []));
}

/** Whether one field is the other, or holds it. The object as a whole is related to no field. */
export function areRelated(a: Path, b: Path): boolean {
  const [first, second] = [names(a), names(b)];
  return first.length > 0 && second.length > 0 && (isPrefix(first, second) || isPrefix(second, first));
}

/** Strips the values from a message, so that messages from the same rule can be grouped. */
export function withoutValues(message: string): string {
  return message
    .replace(/"(?:[^"\\]|\\.)*"|'[^' ]*'/g, "_")
    .replace(/(?:[\w.*&]|\[\w*\])*[{[].*[}\]]/s, "_")
    .replace(/-?\d[\w.+]*/g, "_")
    .replace(/^(\w+ value): [^:]*(:|$)/, "$1$2")
    .slice(0, 110);
}

/** The last two names: enough to tell rules apart, and the same in every kind that holds the type. */
export function fieldEnding(path: Path): string {
  return path
    .filter((segment) => typeof segment === "string" && /^[a-zA-Z$][\w-]{0,40}$/.test(segment))
    .slice(-2)
    .join(".");
}

export function causeOf({ causes }: Pick<Verdict, "causes">): string {
  const keys = causes.map(({ field, message }) => {
    const ending = fieldEnding(parseField(field.replace(/\[[^\]]*\]/g, "")));
    return message === "unknown field" ? message : `${ending}: ${withoutValues(message)}`;
  });
  return keys.sort()[0] ?? "";
}
