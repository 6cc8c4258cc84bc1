// Builds what an Argo CD Application applies, as the repo-server would.
import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { textAt } from "@kubekinds/cluster/internal";
import { exactJson, valueAt } from "@kubekinds/runtime/internal";
import {
  type Declaration,
  type Deployer,
  NotBuilt,
  type Output,
  type OutputIssue,
  type Root,
  uncheckedWarning,
} from "../deployer.js";
import { kustomizationsIn } from "../kustomize/kustomization.js";
import { type Releases, releasesOf, withWorkTree } from "../releases.js";
import { addAll } from "../source-files.js";
import { type Application, readApplication } from "./application.js";
import { type Built, combine, type Part } from "./combine.js";
import { directoryPart } from "./directory.js";
import { helmPart } from "./helm.js";
import { kustomizePart } from "./kustomize.js";
import { checkLinks } from "./links.js";
import { Awaited, folderOf, Locations } from "./locations.js";
import type { Request } from "./request.js";
import { asSynced } from "./sending.js";
import { type Source, TYPES, withOverrides } from "./source.js";

type Run = Pick<Request, "locations" | "sources" | "options">;
type Asked = Run & Pick<Request, "application" | "entryFile">;

const PARTS = { helm: helmPart, kustomize: kustomizePart, directory: directoryPart };

/** Options of one type choose it. With none, the folder's files do, among the tools that argocd-cm leaves on. */
function typeOf({ source, folder, sources, application: { settings } }: Request): keyof typeof PARTS {
  const [given, other] = TYPES.filter((type) => source[type]);
  if (other)
    throw new NotBuilt("invalid", `a source cannot have both ${given} and ${other}`, source.originOf([other], true));
  if (given === "plugin")
    throw new NotBuilt(
      "unchecked",
      "kubekinds does not run Argo CD's plugins; pipe in the output of argocd app manifests",
    );
  const isThere = (file: string): boolean => existsSync(file) && !sources.isIgnoredByGit(file);
  const found = [
    ...(kustomizationsIn(folder).some(isThere) ? (["kustomize"] as const) : []),
    ...(isThere(join(folder, "Chart.yaml")) ? (["helm"] as const) : []),
  ];
  return (given ? [given] : found).find((type) => (settings?.[`${type}.enable`] || "true") === "true") ?? "directory";
}

/** What cannot be had is thrown only when the part is built, and so are downloads started only then. */
function sourcePart(written: Source, asked: Asked): Part {
  const { application, entryFile, locations, sources } = asked;
  try {
    const wanted = posix.join(written.path ?? "", written.helm ? "Chart.yaml" : "");
    const checkout = locations.checkoutOf(written, [wanted], entryFile);
    checkLinks(checkout, application);
    const folder = folderOf(written, checkout);
    const source = withOverrides(written, folder, application.instanceName, sources);
    const doubts = new Set([checkout.doubt]);
    const request = { ...asked, source, checkout, folder, doubts };
    const part = PARTS[typeOf(request)](request);
    const origin = source.originOf(["targetRevision"]);
    const warnings = [...doubts].flatMap(uncheckedWarning).map((warning) => ({ ...warning, origin }));
    const withWarnings = (built: Built): Built => ({ ...built, issues: [...warnings, ...(built.issues ?? [])] });
    return { ...part, build: () => part.build().then(withWarnings) };
  } catch (error) {
    if (!(error instanceof Awaited)) return { files: new Set(), build: () => Promise.reject(error) };
    const files = new Set<string>();
    const build = async (): Promise<Built> => {
      await error.start();
      const part = sourcePart(written, asked);
      return part.build().finally(() => addAll(files, part.files));
    };
    return { files, build };
  }
}

/** One source that Argo CD refuses stops the whole Application. One that only cannot be checked hides no other. */
async function buildAll(parts: readonly Part[], name: string, namespace: string): Promise<Output> {
  const built: Built[] = [];
  for (const part of parts) {
    const orLack = (lack: unknown): Built => {
      if (lack instanceof NotBuilt && lack.verdict !== "invalid") return { manifests: [], lack };
      throw lack;
    };
    built.push(await part.build().catch(orLack));
  }
  const lacks = built.flatMap(({ lack }) => lack ?? []);
  if (lacks.length === 1 && built.every(({ manifests }) => manifests.length === 0)) throw lacks[0];
  const issues = lacks.map(({ verdict, message }): OutputIssue => {
    const needs = verdict === "fetch" || verdict === "plugins" ? verdict : undefined;
    return { code: "unchecked", severity: "error", needs, message: `a part of ${name} was not built: ${message}` };
  });
  const output = combine(built, namespace);
  return { ...output, issues: [...issues, ...(output.issues ?? [])] };
}

function applicationRoot(application: Application, declaration: Declaration, name: string, run: Run): Root {
  const { object, entryFile } = declaration;
  // A source with only a ref lends its files to the others.
  const parts = application.sources
    .filter(({ path, chart }) => path || chart)
    .map((source) => sourcePart(source, { ...run, application, entryFile }));
  const files = new Set(parts.flatMap((part) => [...part.files]));
  const { instanceName, settings, namespace, allowsStrayLinks } = application;
  const keys = parts.map(({ key }) => key ?? "");
  return {
    name,
    files,
    key: exactJson([
      instanceName,
      valueAt(object, ["spec"]),
      settings ?? null,
      allowsStrayLinks,
      run.sources.topOf(entryFile),
      keys,
    ]),
    async build() {
      try {
        return asSynced(await buildAll(parts, name, namespace), declaration);
      } finally {
        for (const part of parts) addAll(files, part.files);
      }
    },
  };
}

/** The source as it would be at HEAD, if it is this repository. It has no path if the work tree lacks that. */
function inWorkTree(source: Source, entryFile: string, { locations }: Run): Source | undefined {
  const moved = { ...source, targetRevision: "HEAD" };
  try {
    const { top, isRemote } = locations.checkoutOf(moved, [source.path ?? ""], entryFile);
    if (isRemote) return undefined;
    return existsSync(join(top, source.path ?? "")) ? moved : { ...moved, path: "" };
  } catch (error) {
    if (error instanceof Awaited) return undefined;
    throw error;
  }
}

function applicationRoots(declaration: Declaration, name: string, releases: Releases | undefined, run: Run): Root[] {
  const application = readApplication(declaration);
  const deployed = applicationRoot(application, declaration, name, run);
  const refs = new Set<string>();
  let isHere = false;
  const sources = application.sources.map((source) => {
    const ref = releases?.refOf(source.targetRevision ?? "");
    const moved = ref && inWorkTree(source, declaration.entryFile, run);
    if (!moved) return source;
    refs.add(ref);
    isHere ||= !!(moved.path || moved.ref);
    return moved;
  });
  if (!releases || refs.size === 0) return [deployed];
  const next = isHere ? applicationRoot({ ...application, sources }, declaration, name, run) : undefined;
  return withWorkTree(deployed, next, [...refs], declaration, releases);
}

export const deployer: Deployer = async (sources, options) => {
  const [locations, byTop] = await Promise.all([Locations.open(sources, options), releasesOf(sources)]);
  return (declaration) => {
    const name = `Application ${textAt(declaration.object, "metadata", "name") ?? ""}`.trim();
    try {
      const releases = byTop.get(sources.topOf(declaration.entryFile));
      return applicationRoots(declaration, name, releases, { locations, sources, options });
    } catch (error) {
      if (!(error instanceof NotBuilt)) throw error;
      return [{ name, files: new Set(), build: () => Promise.reject(error) }];
    }
  };
};
