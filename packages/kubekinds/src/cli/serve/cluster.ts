// Turns the settings into a cluster that has the CRDs and the context that `validate` would consult.
import type { CreateClusterOptions, TestCluster } from "@kubekinds/cluster";
import { CRD, definedBy, type Identity, identityOf, mapAt, packageOf, type Request } from "@kubekinds/cluster/internal";
import {
  type InputText,
  type Manifest,
  printable,
  requestOf,
  UsageError,
  whyNeverApplied,
} from "@kubekinds/repository/internal";
import { readTexts, soundManifests } from "@kubekinds/repository/internal/files";
import { type Fields, formatField } from "@kubekinds/runtime/internal";
import { createCluster } from "../../cluster.js";
import type { Settings } from "../options/settings.js";
import { lockFolderOf } from "../validate/kind-sources.js";
import { loaderOf, variablesOf } from "../validate/plan.js";

/** A schema from a catalogue has no plural and no scope, so its kind cannot be served. */
async function lockedCrds(settings: Settings): Promise<InputText[]> {
  const folder = lockFolderOf(settings);
  if (folder === undefined) return [];
  const { entriesOf, placeOf, readLock, readLockedText } = await import("@kubekinds/repository/internal/lock");
  const lock = readLock(folder);
  const entries = entriesOf(lock.projects).filter(({ file }) => file.type === "crds");
  return entries.map((entry) => ({ name: placeOf(entry), text: readLockedText(lock, entry) }));
}

/** An object, and the file and line at which it was written. */
interface Placed {
  object: Fields;
  place: string;
}

function placeOfManifest(manifest: Manifest): string {
  const origin = manifest.input.trace?.(manifest, []) ?? { manifest };
  if ("manifest" in origin) return `${origin.manifest.input.name}:${origin.manifest.line}`;
  return origin.line ? `${origin.file}:${origin.line}` : origin.file;
}

function crdsIn(texts: InputText[]): Placed[] {
  const manifests = [...soundManifests(texts.filter(({ text, unread }) => unread || text.includes(CRD)))];
  return manifests
    .filter(({ reference }) => reference.kind === CRD)
    .map((manifest) => ({ object: manifest.read() as Fields, place: placeOfManifest(manifest) }));
}

async function givenCrds(path: string): Promise<Placed[]> {
  const crds = crdsIn(await readTexts([path]));
  if (crds.length === 0) throw new UsageError(`--crd ${path} holds no CustomResourceDefinition`);
  return crds;
}

/** A cluster stores values, so it has no use for the stand-ins that `validate` makes do with. */
function* contextObjects(texts: InputText[], settings: Settings): Generator<Placed> {
  for (const { name, rootIssue } of texts)
    if (rootIssue?.severity === "error") throw new UsageError(`${name}:${rootIssue.line}: ${rootIssue.message}`);
  let unrendered: string | undefined;
  for (const manifest of soundManifests(texts, settings.repeatedKeys)) {
    if (manifest.skipped?.includes("--render")) unrendered ??= manifest.input.name;
    if (manifest.skipped || !manifest.hasValue || whyNeverApplied(manifest.read())) continue;
    const request: Request = requestOf(manifest, variablesOf(settings));
    const place = placeOfManifest(manifest);
    const [unknown] = request.unknowns ?? [];
    if (unknown)
      throw new UsageError(`${place}: the value of ${formatField(unknown.path)} is not known, so it cannot be stored`);
    if (!identityOf(request.read(), undefined)) throw new UsageError(`${place}: this has no apiVersion and kind`);
    yield { object: request.read() as Fields, place };
  }
  if (unrendered && !settings.render)
    process.stderr.write(
      `kubekinds: --context leaves out ${printable(unrendered)} and its like, which need --render\n`,
    );
}

/** The cluster would refuse it too, but knows neither the file nor the flag. Only a CRD's group must have a dot. */
function refuseUnknownKinds(given: Placed[]): void {
  const keyOf = ({ apiVersion, kind }: Fields): string => `${kind} of ${apiVersion}`;
  const defined = new Set(given.flatMap(({ object }) => definedBy(object)?.served.map(keyOf) ?? []));
  for (const { object, place } of given)
    if (String(object.apiVersion).includes(".") && !packageOf(object) && !defined.has(keyOf(object)))
      throw new UsageError(`${place}: the cluster has no ${keyOf(object)}; if a CRD defines it, give that with --crd`);
}

export async function clusterOf(settings: Settings): Promise<TestCluster> {
  const { kubernetesVersion, featureGates, podSecurity, context, crd, namespace: placement = "default" } = settings;
  const given = [
    ...crdsIn(await lockedCrds(settings)),
    ...contextObjects(context.length > 0 ? await loaderOf(settings)(context) : [], settings),
    ...(await Promise.all(crd.map(givenCrds))).flat(),
  ];
  refuseUnknownKinds(given);
  // A later object replaces an earlier one. The namespaces that they are in need not be among them.
  const objects = new Map<unknown, Fields>();
  const places = new Map<unknown, string | undefined>();
  const add = (object: Fields, place?: string): void => {
    const { groupKind, namespace, name } = identityOf(object, undefined, placement) as Identity;
    const placed = { ...object, metadata: { ...mapAt(object, "metadata"), namespace } };
    objects.set(name ? JSON.stringify([groupKind, namespace, name]) : object, placed);
    places.set(placed, place);
  };
  const namespaces = new Set([placement, ...given.flatMap(({ object }) => mapAt(object, "metadata").namespace || [])]);
  for (const name of namespaces) add({ apiVersion: "v1", kind: "Namespace", metadata: { name } });
  for (const { object, place } of given) add(object, place);
  try {
    const options = { kubernetesVersion, featureGates, podSecurity } as CreateClusterOptions;
    return await createCluster({ ...options, objects: objects.values() });
  } catch (error) {
    const { message, object } = error as Error & { object?: unknown };
    throw new UsageError(places.get(object) ? `${places.get(object)}: ${message}` : message);
  }
}
