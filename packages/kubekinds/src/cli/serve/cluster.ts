// Turns the settings into a cluster that has the CRDs and the context that `validate` would consult.
import type { CreateClusterOptions, TestCluster } from "@kubekinds/cluster";
import { CRD, type Identity, identityOf, mapAt, type Request } from "@kubekinds/cluster/internal";
import { type InputText, requestOf, UsageError, whyNeverApplied } from "@kubekinds/repository/internal";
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

function crdsIn(texts: InputText[]): Fields[] {
  const manifests = [...soundManifests(texts.filter(({ text, unread }) => unread || text.includes(CRD)))];
  return manifests.filter(({ reference }) => reference.kind === CRD).map((manifest) => manifest.read() as Fields);
}

async function givenCrds(path: string): Promise<Fields[]> {
  const crds = crdsIn(await readTexts([path]));
  if (crds.length === 0) throw new UsageError(`--crd ${path} holds no CustomResourceDefinition`);
  return crds;
}

/** A cluster stores values, so it has no use for the stand-ins that `validate` makes do with. */
function* contextObjects(texts: InputText[], settings: Settings): Generator<Fields> {
  for (const { name, rootIssue } of texts)
    if (rootIssue?.severity === "error") throw new UsageError(`${name}:${rootIssue.line}: ${rootIssue.message}`);
  for (const manifest of soundManifests(texts, settings.repeatedKeys)) {
    if (manifest.skipped || !manifest.hasValue || whyNeverApplied(manifest.read())) continue;
    const request: Request = requestOf(manifest, variablesOf(settings));
    const place = `${manifest.input.name}:${manifest.line}`;
    const [unknown] = request.unknowns ?? [];
    if (unknown)
      throw new UsageError(`${place}: the value of ${formatField(unknown.path)} is not known, so it cannot be stored`);
    if (!identityOf(request.read(), undefined)) throw new UsageError(`${place}: this has no apiVersion and kind`);
    yield request.read() as Fields;
  }
}

export async function clusterOf(settings: Settings): Promise<TestCluster> {
  const { kubernetesVersion, featureGates, podSecurity, context, crd, namespace: placement = "default" } = settings;
  const given = [
    ...crdsIn(await lockedCrds(settings)),
    ...contextObjects(context.length > 0 ? await loaderOf(settings)(context) : [], settings),
    ...(await Promise.all(crd.map(givenCrds))).flat(),
  ];
  // A later object replaces an earlier one. The namespaces that they are in need not be among them.
  const objects = new Map<unknown, Fields>();
  const add = (object: Fields): void => {
    const { groupKind, namespace, name } = identityOf(object, undefined, placement) as Identity;
    const metadata = { ...mapAt(object, "metadata"), namespace };
    objects.set(name ? JSON.stringify([groupKind, namespace, name]) : object, { ...object, metadata });
  };
  const namespaces = new Set([placement, ...given.flatMap((object) => mapAt(object, "metadata").namespace || [])]);
  for (const name of namespaces) add({ apiVersion: "v1", kind: "Namespace", metadata: { name } });
  for (const object of given) add(object);
  try {
    const options = { kubernetesVersion, featureGates, podSecurity } as CreateClusterOptions;
    return await createCluster({ ...options, objects: objects.values() });
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
}
