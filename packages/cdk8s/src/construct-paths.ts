// cdk8s keeps one construct path for each name, and finds a violation's path by its resource name. Of a Deployment and
// a Service that are both called "web", it would give both the path of the later one.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Resource } from "kubekinds/text";

type Identity = Pick<Resource, "apiVersion" | "kind" | "namespace" | "name">;

interface Construct {
  readonly node: { readonly path: string; findAll(): readonly Construct[] };
}

interface ApiObject extends Construct {
  toJson(): { apiVersion: string; kind: string; metadata?: { name?: string; namespace?: string } };
}

function fullName({ apiVersion, kind, namespace, name }: Identity): string {
  return `${apiVersion} ${kind} ${namespace ? `${namespace}/` : ""}${name ?? ""}`.trim();
}

function isApiObject(construct: Construct): construct is ApiObject {
  return Symbol.for("cdk8s.ApiObject") in construct;
}

/** Lets the plugin give the construct paths of objects that share a name. Call it after `app.synth()`. */
export function recordConstructPaths(app: Construct & { readonly outdir: string }): void {
  const file = join(app.outdir, "construct-metadata.json");
  // cdk8s writes it only when there are validations to run.
  if (!existsSync(file)) return;
  const paths = new Map<string, string[]>();
  for (const object of app.node.findAll().filter(isApiObject)) {
    const { apiVersion, kind, metadata: { name = null, namespace = null } = {} } = object.toJson();
    const key = fullName({ apiVersion, kind, namespace, name });
    paths.set(key, [...(paths.get(key) ?? []), object.node.path]);
  }
  const metadata = JSON.parse(readFileSync(file, "utf8"));
  for (const [key, all] of paths) metadata.resources[key] = { path: all.join(" or ") };
  writeFileSync(file, JSON.stringify(metadata));
}

/** Gives each resource a name under which cdk8s finds its own construct, or none: never another's. */
export function resourceNames(resources: readonly Resource[]): (resource: Resource) => string {
  const counts = new Map<string | null, number>();
  for (const { name } of resources) counts.set(name, (counts.get(name) ?? 0) + 1);
  return (resource) => {
    if (resource.kind === null) return "(no object)";
    return resource.name !== null && counts.get(resource.name) === 1 ? resource.name : fullName(resource);
  };
}
