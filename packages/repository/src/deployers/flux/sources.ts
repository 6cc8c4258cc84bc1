// Finds the files that a `sourceRef` and a path name. The source may be this repository, a folder of it that was packed
// as an artifact, or someone else's.
import { existsSync } from "node:fs";
import { basename, join, posix, relative, resolve } from "node:path";
import { mapAt, matchesAt, objectsAt, textAt } from "@kubekinds/cluster/internal";
import { exactJson, type Fields, valueAt } from "@kubekinds/runtime/internal";
import type { Origin } from "../../documents/input-text.js";
import { realPath } from "../../files/repository.js";
import type { TreeReference } from "../../remotes/references.js";
import { type Declaration, type KnownObject, NotBuilt, type RenderOptions } from "../deployer.js";
import type { IsOwnRepository } from "../own-repository.js";
import { doubtOf, type Releases } from "../releases.js";
import type { SourceFiles } from "../source-files.js";
import { namespaceOf, needKnown, unknownsAt } from "./fields.js";

const DEFAULT_BRANCH = /^(?:refs\/heads\/)?(?:main|master)$/;

/** What every part of the deployer works with. */
export interface Context {
  declaration: Declaration;
  sources: SourceFiles;
  options: RenderOptions;
  isOwnRepository: IsOwnRepository;
  releases: Releases | undefined;
  /** Each becomes a warning. All are known before the root is built. */
  doubts: Set<string | undefined>;
  /** The refs that are read from git. One whose path the work tree has too comes with the warning for a clone that lacks it. */
  refs: Map<string, string | undefined>;
  /** The work tree is read in place of those. */
  readsWorkTree?: boolean;
}

export interface Location {
  /** The folder that the source's paths start from, or how to get it. */
  top: string | TreeReference;
  /** Gives that folder in place of a download, if this clone has it. */
  fromGit?: () => Promise<string | undefined>;
  /** From the top. */
  path: string;
  /** The `kind` of the object that fetches it, and its `spec` if that is known. */
  source: unknown;
}

export interface SourceReference {
  kind: string;
  name: string;
  namespace: string | undefined;
}

/** With no namespace, a reference means that of the object that has it. */
export function referenceOf(written: unknown, owner: KnownObject): SourceReference {
  const [kind = "", name = "", namespace = namespaceOf(owner)] = ["kind", "name", "namespace"].map((key) =>
    textAt(written, key),
  );
  return { kind, name, namespace };
}

export function findSource(reference: SourceReference, { declaration }: Context): KnownObject | undefined {
  return declaration.objects.find({ group: "source.toolkit.fluxcd.io", ...reference });
}

/** As a registry is asked for what an OCIRepository names. */
export function ociOptions(
  source: KnownObject,
): Pick<TreeReference, "digest" | "semver" | "semverFilter" | "revision" | "insecure"> {
  const [digest, semver, semverFilter, revision = "latest"] = ["digest", "semver", "semverFilter", "tag"].map((key) =>
    textAt(source.object, "spec", "ref", key),
  );
  return {
    digest,
    semver,
    semverFilter: semver && semverFilter,
    revision,
    insecure: valueAt(source.object, ["spec", "insecure"]) === true,
  };
}

function treeOf(source: KnownObject, url: string): TreeReference {
  needKnown(source, ["spec", "url"], ["spec", "ref"]);
  if (textAt(source.object, "kind") === "OCIRepository") return { url, ...ociOptions(source) };
  const [field, value] = gitRefOf(source);
  return field === "semver" ? { url, semver: value } : { url, revision: value };
}

/** The field of a GitRepository's `ref` that goes over the others, and its value. */
function gitRefOf({ object }: KnownObject): [string, string] {
  const field = ["commit", "name", "semver", "tag"].find((key) => textAt(object, "spec", "ref", key)) ?? "branch";
  return [field, textAt(object, "spec", "ref", field) ?? "master"];
}

/** One step of an ArtifactGenerator. Both paths are without their alias. */
export interface Copy {
  source: SourceReference;
  from: string;
  to: string;
  fields: Fields;
}

/** Those that make an ExternalArtifact. */
export function copiesOf({ name, namespace }: SourceReference, { declaration }: Context): Copy[] {
  return declaration.objects.ofKind("source.extensions.fluxcd.io", "ArtifactGenerator").flatMap((generator) => {
    if (namespace && (namespaceOf(generator) ?? namespace) !== namespace) return [];
    const artifact = objectsAt(generator.object, "spec.artifacts.*").find(({ value }) => value.name === name);
    return objectsAt(artifact?.value, "copy.*").map(({ value: fields }) => {
      const [[, alias, from = ""] = [], [, , to = ""] = []] = ["from", "to"].map(
        (key) => /^@([^/]*)\/?(.*)/s.exec(textAt(fields, key) ?? "") ?? [],
      );
      const source = objectsAt(generator.object, "spec.sources.*").find(({ value }) => value.alias === alias);
      return { source: referenceOf(source?.value, generator), from, to, fields };
    });
  });
}

/** The source and the path that were copied to this path of an ExternalArtifact. */
function beforeCopying(reference: SourceReference, path: string, context: Context): [SourceReference, string] {
  for (const { source, from, to } of copiesOf(reference, context).reverse()) {
    // Without a pattern, the folder itself is copied, as cp would.
    const rest = (from.includes("*") ? [to] : [posix.join(to, posix.basename(from)), to])
      .map((folder) => posix.relative(`/${folder}`, `/${path}`))
      .find((each) => !each.startsWith(".."));
    if (rest !== undefined) return [source, posix.join(from.replace(/\*.*/s, ""), rest)];
  }
  return [reference, path];
}

const repositoryName = (source: KnownObject | undefined): string | undefined =>
  textAt(source?.object, "spec", "url")?.replace(/^.*\/(?=.)|(?:\.git)?\/?$/gs, "");

/** Whether it follows neither the default branch nor what the cluster was bootstrapped from. */
function hasOtherRef(source: KnownObject | undefined, bootstrap: KnownObject | undefined): boolean {
  const [ref, usual] = [source, bootstrap].map((each) => Object.values(mapAt(each?.object, "spec", "ref")));
  return exactJson(ref) !== exactJson(usual) && !!ref?.some((name) => !DEFAULT_BRANCH.test(String(name)));
}

/** @throws {NotBuilt} if the files cannot be had. */
export function locate(named: SourceReference, written: string, context: Context): Location {
  const { sources, declaration } = context;
  const [reference, copied] =
    named.kind === "ExternalArtifact" ? beforeCopying(named, written, context) : [named, written];
  // Flux lets no path lead out of its source.
  const path = posix.join("/", copied, ".").slice(1);
  const found = findSource(reference, context);
  const source = { kind: reference.kind, spec: valueAt(found?.object, ["spec"]) };
  const [url, name] = [textAt(source, "spec", "url"), repositoryName(found)];
  const isGit = reference.kind === "GitRepository";
  const above = sources.foldersAbove(sources.isRemote(declaration.file) ? declaration.entryFile : declaration.file);
  const own = above[0] as string;
  const bootstrap = findSource({ kind: reference.kind, name: "flux-system", namespace: undefined }, context);
  const bootstrapped = repositoryName(bootstrap);
  const byRemotes = isGit && url ? context.isOwnRepository(url, declaration.entryFile) : undefined;
  const isWhole = byRemotes ?? name === basename(own);
  // An artifact is often one folder of the repository, and what is checked may hold more than the repository.
  const tops = isGit && isWhole ? [own] : above;
  const isHere = reference.name === "flux-system" || isWhole || (!!name && name === bootstrapped);
  const isElsewhere = isGit && !!url && (byRemotes === false || !!bootstrapped);
  // A path as short as ./deploy may well exist here by chance.
  const isTelling = path.includes("/") || (path !== "" && (!url || tops.some((top) => basename(top) === name)));
  const hasPath = (top: string): boolean => sources.holds(resolve(top, path), top) && existsSync(resolve(top, path));
  const top = isHere || (!isElsewhere && isTelling) ? tops.find(hasPath) : undefined;
  const isOtherRef = isGit && hasOtherRef(found, bootstrap);
  const [field, value] = found && isOtherRef && reference.name !== "flux-system" ? gitRefOf(found) : [];
  if (found && url && value && field !== "branch" && (top || isHere)) {
    const revision = field === "tag" ? `refs/tags/${value}` : value;
    const doubt =
      unknownsAt(found, "spec", "ref").length > 0
        ? `the ref of ${reference.name} is not known here, so the work tree was checked in its place`
        : doubtOf(revision, field === "semver");
    const ref = field !== "semver" && context.releases?.refOf(revision);
    const fromGit = async (): Promise<string | undefined> => {
      const release = ref && (await context.releases?.open(ref));
      if (release) return tops.map((each) => join(release.top, relative(own, each))).find(hasPath) ?? release.top;
      return top;
    };
    if (ref && top && context.readsWorkTree) return { top, path, source };
    if (ref) {
      context.refs.set(ref, context.refs.get(ref) ?? (top && (doubt ?? "")));
      return { top: { url, revision: value }, fromGit, path, source };
    }
    if (top) context.doubts.add(doubt);
  }
  // A path that the work tree lacks may well be at the other ref.
  if (top || (isHere && !isOtherRef)) return { top: top ?? own, path, source };
  if (found && url) return { top: treeOf(found, url), path, source };
  const reason = found ? "is not one that kubekinds can download" : "is not among the objects";
  throw new NotBuilt("unchecked", `its source, ${named.kind} ${named.name}, ${reason}; validate that source's files`);
}

/** A path of the source, which `SourceFiles` holds unless a link leads out. */
export function pathIn(top: string, path: string): string {
  return realPath(resolve(top, posix.join("/", path).slice(1)));
}

/** A source that takes in other repositories has files that are not here. */
export function verdictOnMissing({ source }: Location): "invalid" | "unchecked" {
  return matchesAt(source, "spec.include.*").length > 0 || valueAt(source, ["spec", "recurseSubmodules"])
    ? "unchecked"
    : "invalid";
}

/** The top folder, which is downloaded if need be. */
export async function topOf(
  { top, fromGit }: Location,
  origin: Origin | undefined,
  { options }: Context,
): Promise<string> {
  return typeof top === "string" ? top : ((await fromGit?.()) ?? options.remotes.tree(top).catch(rethrowAt(origin)));
}

/** Gives a place to a reference that leads nowhere. */
export function rethrowAt(origin: Origin | undefined): (error: unknown) => never {
  return (error) => {
    throw error instanceof NotBuilt && error.verdict === "invalid"
      ? new NotBuilt("invalid", error.message, origin)
      : error;
  };
}
