import { dirname } from "node:path";
import { CRD, ensure, type KindSource, type TypeMeta } from "@kubekinds/cluster/internal";
import { CrdDocuments, type InputText, UsageError } from "@kubekinds/repository/internal";
import { findFolderWith, LOCK_FILE, readTexts } from "@kubekinds/repository/internal/files";
import { classOf } from "@kubekinds/runtime/internal";
import { withCompileCache } from "../../cache/compile-cache.js";
import type { Session } from "../modules/session.js";
import type { Settings } from "../options/settings.js";
import { blaming } from "../usage.js";

type KindSettings = Settings & Partial<Pick<Session, "runModules">> & { isPinning?: boolean };

async function givenCrds({ crd: paths, runModules }: KindSettings): Promise<KindSource> {
  const documents = new CrdDocuments({ strict: true, cache: withCompileCache });
  for (const path of paths) {
    const texts = await readTexts([path]).then(runModules);
    for (const { unread } of texts) if (unread?.status === "error") throw new UsageError(unread.reason);
    const withCrds = texts.filter((text) => !text.unread && documents.add(text));
    if (withCrds.length === 0) throw new UsageError(`--crd ${path} holds no CustomResourceDefinition`);
  }
  return documents;
}

export function lockFolderOf({ config }: Settings): string | undefined {
  return config === undefined ? findFolderWith(LOCK_FILE) : dirname(config);
}

function crdsAmong(inputs: readonly InputText[]): CrdDocuments {
  const documents = new CrdDocuments({ strict: false, cache: withCompileCache });
  for (const input of inputs) if (!input.unread) documents.add(input);
  return documents;
}

/** Another module's CRD does not overrule a class of this one. */
function sparingClassesOf(own: InputText, source: CrdDocuments): KindSource {
  const instances = (own.module?.values ?? []).filter(classOf) as TypeMeta[];
  const hasClass = ({ apiVersion, kind }: TypeMeta): boolean =>
    instances.some((each) => each.apiVersion === apiVersion && each.kind === kind);
  return {
    find: async (type) => (hasClass(type) ? undefined : source.find(type)),
    listGroup: (group) => source.listGroup(group),
  };
}

/**
 * A cluster has one object of a name. So where it has a HelmRelease or an Application with CRDs, a namesake that only
 * another cluster has installs none in it. Undefined if that rules out nothing.
 */
function crdsOfClusters(clusters: readonly string[], withCrds: readonly InputText[]): CrdDocuments | undefined {
  const idsIn = (cluster: string): Set<string> =>
    new Set(withCrds.flatMap(({ askedBy = [] }) => askedBy.flatMap((by) => (by.cluster === cluster ? by.id : []))));
  const ids = clusters.map(idsIn);
  const isElsewhere = ({ askedBy }: InputText): boolean =>
    !!askedBy?.every(({ id, cluster }) => !clusters.includes(cluster) && ids.every((each) => each.has(id)));
  return withCrds.some(isElsewhere) ? crdsAmong(withCrds.filter((text) => !isElsewhere(text))) : undefined;
}

/** A root that deploys a tag has a second output, of the work tree. With `isNext` that counts in place of the tag's. */
function isInForce(isNext: boolean, inputs: readonly InputText[]): (text: InputText) => boolean {
  if (!isNext) return ({ release }) => !release?.isNext;
  const places = new Set(
    inputs.flatMap(({ release, askedBy = [] }) => (release?.isNext ? askedBy.map(({ place }) => place) : [])),
  );
  return ({ release, askedBy }) => !!release?.isNext || !askedBy?.every(({ place }) => places.has(place));
}

/**
 * Where a run finds custom kinds, in order of precedence: --crd, the input, the context, the lock, and --schema-location. For the set
 * of one text, that text comes first among the input. Sets with the same kinds get the same array.
 */
export async function kindSources(
  settings: KindSettings,
  context: readonly InputText[],
  inputs: readonly InputText[],
): Promise<(own?: InputText) => KindSource[]> {
  const { schemaLocation, kubernetesVersion, unknownFields } = settings;
  const given = await givenCrds(settings);
  const withCrds = inputs.filter(({ module, text }) => !module && text.includes(CRD));
  const written = crdsAmong(withCrds);
  const exported = crdsAmong(inputs.filter(({ module }) => module));
  const sources: KindSource[] = [crdsAmong(context)];
  const lockFolder = lockFolderOf(settings);
  if (lockFolder !== undefined) {
    const { lockedKinds } = await import("@kubekinds/repository/internal/locked-kinds");
    const { installed, projects } = lockedKinds(lockFolder, withCompileCache);
    // A chart may leave out a CRD that the cluster has, so the next lock must not depend on the last.
    sources.push(...(settings.isPinning ? [] : [installed]), projects);
  }
  if (schemaLocation.length > 0) {
    const { schemaLocations } = await import("@kubekinds/repository/internal/schemas");
    const options = { kubernetesVersion, strict: unknownFields !== "ignore" };
    sources.push(await blaming("--schema-location ", () => schemaLocations(schemaLocation, options, withCompileCache)));
  }
  const common = [given, exported, written, ...sources];
  const byClusters = new Map<string, KindSource[]>();
  return (own) => {
    if (own?.module) return [given, crdsAmong([own]), written, sparingClassesOf(own, exported), ...sources];
    const clusters = [...new Set(own?.askedBy?.map(({ cluster }) => cluster))];
    const isNext = !!own?.release?.isNext;
    const shared = ensure(byClusters, String([isNext, clusters]), () => {
      const inForce = withCrds.filter(isInForce(isNext, inputs));
      const near =
        clusters.length > 0 &&
        (crdsOfClusters(clusters, inForce) ?? (inForce.length < withCrds.length && crdsAmong(inForce)));
      return near ? [given, exported, near, ...sources] : common;
    });
    return own && !own.kustomize?.patch && written.hasRivalsTo(own) ? shared.toSpliced(1, 0, crdsAmong([own])) : shared;
  };
}
