// Flux does not build on top of a folder's kustomization. It writes its own fields into it, so its patches come before
// that one's namespace, prefix, replicas and images, and its namespace and prefix take the place of that one's.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { mapAt, matchesAt, objectsAt, textAt, textsAt } from "@kubekinds/cluster/internal";
import { type Fields, isObject, valueAt } from "@kubekinds/runtime/internal";
import { toYaml } from "@kubekinds/yaml";
import type { Path } from "@kubekinds/yaml/internal";
import type { Lacks } from "./ignore-rules.js";

/** Marks a value with the field of Flux's object that it is from. */
export type From = (path: Path, value: unknown) => unknown;

const TRANSFORMERS = { labels: "LabelTransformer", annotations: "AnnotationsTransformer" };
/**
 * Changes nothing. Kustomize keeps one value for a label that it has put in several places, so to change one would
 * change them all, and a JSON patch parts them.
 */
const UNSHARE: string = `apiVersion: builtin
kind: PatchTransformer
metadata: {name: flux}
target: {name: .*}
patch: "- {op: copy, from: /apiVersion, path: /apiVersion}"`;
const SELECTOR = "group version kind name namespace labelSelector annotationSelector";

const pick = (value: unknown, keys: string): Fields =>
  Object.fromEntries(keys.split(" ").flatMap((key) => (textAt(value, key) ? [[key, textAt(value, key)]] : [])));

const targetOf = ({ target }: Fields): Fields | undefined => (isObject(target) ? pick(target, SELECTOR) : undefined);

/** What is no list stays, for kustomize to refuse. */
function append(own: Fields, added: Record<string, unknown[]>): Fields {
  const lists = Object.entries(added).filter(([key, items]) => items.length > 0 && Array.isArray(own[key] ?? []));
  return { ...own, ...Object.fromEntries(lists.map(([key, items]) => [key, [own[key] ?? [], items].flat()])) };
}

/** The patches of a Kustomization's spec or of a post-renderer, which is at `at`. The beta versions have two more lists. */
export function withPatches(own: Fields, holder: unknown, at: Path, from: From): Fields {
  const each = (key: string, make: (item: Fields) => unknown): unknown[] =>
    objectsAt(holder, `${key}.*`).map(({ value, path }) => from([...at, ...path], make(value)));
  return append(own, {
    patches: each("patches", (item) => ({ patch: item.patch, target: targetOf(item) })),
    patchesStrategicMerge: each("patchesStrategicMerge", toYaml),
    patchesJson6902: each("patchesJson6902", (item) => ({ patch: toYaml([item.patch ?? []]), target: targetOf(item) })),
  });
}

/** An entry takes the place of the first that the kustomization has for its name, or in a newer Flux `merges` with it. */
export function withImages(own: Fields, holder: unknown, at: Path, from: From, merges?: boolean): Fields {
  const added = objectsAt(holder, "images.*");
  if (added.length === 0 || !Array.isArray(own.images ?? [])) return own;
  const images = matchesAt(own, "images.*").map(({ value }) => ({ value, path: undefined as Path | undefined }));
  for (const { value, path } of added) {
    const image = pick(value, "name newName newTag digest");
    const earlier =
      merges === undefined ? undefined : images.find((other) => textAt(other.value, "name") === image.name);
    const kept = merges ? pick(earlier?.value, image.newTag || image.digest ? "newName" : "newName newTag digest") : {};
    const entry = { value: { ...kept, ...image }, path };
    earlier ? Object.assign(earlier, entry) : images.push(entry);
  }
  return { ...own, images: images.map(({ value, path }) => (path ? from([...at, ...path], value) : value)) };
}

/** Kustomize's own fields for this would reach into pod templates, and would come before what the kustomization adds. */
export function withCommonMetadata(own: Fields, spec: unknown, from: From): Fields {
  // One for each key, so that an issue can point at it.
  const transformers = Object.entries(TRANSFORMERS).flatMap(([map, kind]) =>
    Object.entries(mapAt(spec, "commonMetadata", map)).map(([key, value], index) => {
      const [metadata, fieldSpecs] = [{ name: `flux-${index}` }, [{ path: `metadata/${map}`, create: true }]];
      const text = toYaml({ apiVersion: "builtin", kind, metadata, [map]: { [key]: value ?? "" }, fieldSpecs });
      return from(["spec", "commonMetadata", map, key], text);
    }),
  );
  return append(own, { transformers: transformers.length > 0 ? [UNSHARE, ...transformers] : [] });
}

export function withKustomization(
  own: Fields,
  spec: unknown,
  folder: string,
  lacks: Lacks,
  mergesImages: boolean,
  from: From,
): Fields {
  const edited = withImages(withPatches(own, spec, ["spec"], from), spec, ["spec"], from, mergesImages);
  const set = Object.entries({ targetNamespace: "namespace", namePrefix: "namePrefix", nameSuffix: "nameSuffix" })
    .filter(([key]) => textAt(spec, key))
    .map(([key, field]) => [field, from(["spec", key], textAt(spec, key))]);
  if (textsAt(spec, "buildMetadata.*").length > 0)
    set.push(["buildMetadata", from(["spec", "buildMetadata"], valueAt(spec, ["buildMetadata"]))]);
  const isThere = (path: string): boolean => existsSync(path) && !lacks(path);
  const components = textsAt(spec, "components.*")
    .filter(({ value }) => !valueAt(spec, ["ignoreMissingComponents"]) || isThere(resolve(folder, value)))
    .map(({ value, path }) => from(["spec", ...path], value));
  // Flux builds a kustomization that says nothing, which kustomize alone refuses.
  const resources = edited.resources ?? [];
  return withCommonMetadata(append({ ...edited, resources, ...Object.fromEntries(set) }, { components }), spec, from);
}
