// A source of plain manifests.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { valueAt } from "@kubekinds/runtime/internal";
import { findManifests } from "../../documents/find-manifests.js";
import type { Manifest } from "../../documents/manifest.js";
import { decodeText, EncodingError } from "../../files/decode-text.js";
import { isInRepository, OUTSIDE, stat } from "../../files/repository.js";
import { NotBuilt } from "../deployer.js";
import type { Built, Part } from "./combine.js";
import { directoryGlob } from "./glob.js";
import type { Request } from "./request.js";

const MANIFEST_FILE = /\.(?:ya?ml|json|jsonnet)$/;
const SKIP_MARK = "+argocd:skip-file-rendering";
const NO_KIND =
  "this has no kind, and Argo CD takes it for a manifest; move it, or leave its file out with directory.exclude";

/** Paths from the folder, in the order of their names. A link to a folder is not followed. */
export function filesIn(folder: string, depth: number): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      if (!entry.isDirectory()) return entry.name;
      const below = depth > 0 && entry.name !== ".git" ? filesIn(join(folder, entry.name), depth - 1) : [];
      return below.map((path) => `${entry.name}/${path}`);
    });
}

function textOf(bytes: Buffer): string {
  try {
    return decodeText(bytes);
  } catch (error) {
    if (error instanceof EncodingError) return error.readable;
    throw error;
  }
}

function isOneJsonValue(text: string): boolean {
  try {
    return JSON.parse(text) !== null;
  } catch {
    return false;
  }
}

/** Unlike kubectl, Argo CD does not give the items of a typed list their kind. */
function hasKind({ reference, view, path }: Manifest): boolean {
  return !!reference.kind && (!view || valueAt(view.document.value, [...path, "kind"]) === reference.kind);
}

/** A YAML file is passed over if its first document is no object and nothing in it looks like one. */
function manifestsIn(file: string, name: string, text: string): Manifest[] {
  const isJson = file.endsWith(".json");
  const manifests = [...findManifests({ name, text })].filter(
    ({ hasValue, skipped, reference, problems }) =>
      hasValue || (skipped ? reference.kind : problems.some(({ code }) => code !== "duplicate")),
  );
  const faulty = manifests.find((manifest) => !(manifest.hasValue || manifest.skipped) || !hasKind(manifest));
  const problem = faulty?.hasValue ? undefined : faulty?.problems[0];
  if (isJson && !problem && !isOneJsonValue(text))
    throw new NotBuilt("invalid", "Argo CD needs exactly one JSON object in a .json file", { file, line: 1 });
  if (!faulty) return manifests;
  const looksLikeManifest = ["apiVersion:", "kind:", "metadata:"].every((mark) => text.includes(mark));
  if (!isJson && faulty === manifests[0] && faulty.path.length === 0 && !looksLikeManifest) return [];
  const line = (problem && faulty.view?.map.position(problem.offset).line) ?? faulty.line;
  throw new NotBuilt("invalid", problem?.message ?? NO_KIND, { file, line });
}

export function directoryPart(request: Request): Part {
  const { source, folder, checkout, sources } = request;
  const { recurse, include, exclude } = source.directory ?? {};
  const [isIncluded, isExcluded] = [directoryGlob(include || "*"), directoryGlob(exclude ?? "")];
  const files = filesIn(folder, recurse ? Infinity : 0)
    .filter((path) => MANIFEST_FILE.test(path) && isIncluded(path) && !isExcluded(path))
    .map((path) => join(folder, path));
  async function build(): Promise<Built> {
    const [manifests, jsonnet]: [Manifest[][], string[]] = [[], []];
    for (const file of files.filter((each) => !sources.isIgnoredByGit(each))) {
      const name = sources.nameOf(file);
      if (!isInRepository(checkout.top, file)) throw new NotBuilt("invalid", `${name} ${OUTSIDE}`);
      const text = stat(file)?.isFile() ? textOf(sources.bytes(file)) : SKIP_MARK;
      if (text.includes(SKIP_MARK)) continue;
      if (file.endsWith(".jsonnet")) jsonnet.push(name);
      else manifests.push(manifestsIn(file, name, text));
    }
    const reason = `kubekinds does not run jsonnet, as ${jsonnet[0]} is; pipe in the output of argocd app manifests`;
    return {
      manifests: manifests.flat(),
      trace(manifest, path) {
        if (checkout.isRemote) return source.originOf(["path"]);
        return manifest.isManifest ? { manifest, path } : { file: manifest.input.name, line: manifest.line };
      },
      lack: jsonnet.length > 0 ? new NotBuilt("unchecked", reason) : undefined,
    };
  }
  // No clone has an ignored file, but one that the user named is still checked as it stands.
  const used = files.filter((file) => !sources.isIgnoredByGit(file) || sources.input(file).discovered);
  return { files: new Set(used), build };
}
