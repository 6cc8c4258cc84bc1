// The templates of a schema location, with the variables of kubeconform and of flux-schema.
import { didYouMean, nearest, ownValue } from "@kubekinds/runtime/internal";
import { isUrl, redactUrl } from "../files/download.js";
import { UsageError } from "../usage-error.js";

export interface TemplateOptions {
  kubernetesVersion?: string | undefined;
  /** Unknown fields matter, as with kubeconform's -strict. */
  strict: boolean;
}

const ACTION = /\{\{-?\s*(.*?)\s*-?\}\}/g;

/** Where CRDs-catalog keeps a kind. flux-schema's catalogue has the first layout too. */
export const CRDS_CATALOG_LAYOUTS: string[] = [
  "{{.Group}}/{{.Kind}}_{{.Version}}.json",
  "openshift/v4.15-strict/{{.Kind}}_{{.Group}}_{{.Version}}.json",
];

const KUBECONFORM_LAYOUT =
  "{{.NormalizedKubernetesVersion}}-standalone{{.StrictSuffix}}/{{.ResourceKind}}{{.KindSuffix}}.json";

function variablesOf(apiVersion: string, kind: string, options: TemplateOptions): Record<string, string> {
  const [group = "", version = ""] = apiVersion.split("/");
  const [prefix = ""] = group.split(".");
  const [, minor, patch = "0"] = /(\d+\.\d+)(?:\.(\d+))?/.exec(options.kubernetesVersion ?? "") ?? [];
  return {
    ".Group": group,
    ".GroupPrefix": prefix,
    ".Kind": kind.toLowerCase(),
    ".KindSuffix": `-${prefix}-${version}`,
    ".NormalizedKubernetesVersion": minor ? `v${minor}.${patch}` : "master",
    ".ResourceAPIVersion": version,
    ".ResourceKind": kind.toLowerCase(),
    ".StrictSuffix": options.strict ? "-strict" : "",
    ".Version": version,
  };
}

export function fillTemplate(template: string, apiVersion: string, kind: string, options: TemplateOptions): string {
  const variables = variablesOf(apiVersion, kind, options);
  const names = Object.keys(variables);
  const filled = template.replace(ACTION, (action, name: string) => {
    const value = ownValue(variables, name);
    if (value !== undefined) return value;
    const advice = didYouMean(nearest(name, names)) || `; it knows ${names.join(", ")}`;
    throw new UsageError(`has no variable ${action}${advice}`);
  });
  if (!filled.includes("{{")) return filled;
  throw new UsageError(`${isUrl(template) ? redactUrl(template) : template} has a {{ that is not closed`);
}

/** The templates that a location stands for. kubeconform's `default` is the built-in kinds, which are shipped. */
export function templatesOf(location: string): string[] {
  if (location === "default") return [];
  if (/json(\?.*)?$/.test(location)) return [location];
  const [, base, query] = (isUrl(location) ? /^([^?]*?)\/?(\?.*|)$/s : /^(.*?)\/?()$/s).exec(location) ?? [];
  return [...CRDS_CATALOG_LAYOUTS, KUBECONFORM_LAYOUT].map((layout) => `${base}/${layout}${query}`);
}
