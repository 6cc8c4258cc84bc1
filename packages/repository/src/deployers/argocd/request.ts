// What each type of source is built from.
import { NotBuilt, type RenderOptions } from "../deployer.js";
import type { SourceFiles } from "../source-files.js";
import type { Application } from "./application.js";
import type { Checkout, Locations } from "./locations.js";
import type { Source } from "./source.js";

export interface Request {
  application: Application;
  source: Source;
  checkout: Checkout;
  folder: string;
  entryFile: string;
  /** Each becomes a warning. What plans the build may add to them. */
  doubts: Set<string | undefined>;
  locations: Locations;
  sources: SourceFiles;
  options: RenderOptions;
}

const VARIABLE = /\$(?:\{([^}]{0,256})\}|\{|([*#$@!?\d-]|\w+))/g;
const REVISION_LENGTHS: Record<string, number> = { REVISION: Infinity, REVISION_SHORT: 7, REVISION_SHORT_8: 8 };

/** Puts in the variables of Argo CD's build environment. Any other is empty, and `$$` is a dollar sign. */
export function expand(text: string, { application, source, checkout: { revision } }: Request): string {
  const values: Record<string, string | undefined> = {
    NAME: application.instanceName,
    NAMESPACE: application.namespace,
    PROJECT_NAME: application.project,
    SOURCE_REPO_URL: source.repoURL,
    SOURCE_PATH: source.path,
    SOURCE_TARGET_REVISION: source.targetRevision,
  };
  return text.replace(VARIABLE, (_, braced, bare) => {
    const variable: string = braced ?? bare ?? "";
    const [, name = ""] = /^ARGOCD_APP_([A-Z][A-Z_8]+)$/.exec(variable) ?? [];
    if (!REVISION_LENGTHS[name]) return variable === "$" ? "$" : (values[name] ?? "");
    if (revision) return revision.slice(0, REVISION_LENGTHS[name]);
    throw new NotBuilt("unchecked", `it uses $${variable}, and the revision of its source is not known`);
  });
}

/** Argo CD keeps only the numbers of a version. */
export function kubeVersionOf(source: Source, type: "helm" | "kustomize"): string | undefined {
  const written = source[type]?.kubeVersion;
  const [, version] = /^\s*v?((?:0|[1-9]\d*)(?:\.\d+)+)/.exec(written ?? "") ?? [];
  if (version || !written) return version;
  throw new NotBuilt("invalid", "its kubeVersion must be such as 1.34.0", source.originOf([type, "kubeVersion"]));
}
