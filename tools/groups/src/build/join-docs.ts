// Snapshots hold no prose. Field documentation is joined in at build time from the makers' own npm packages.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { type ApiPackage, mapValues, ownerOf, withoutUndefined } from "@kubekinds/codegen/internal";

interface TypeDocs {
  description?: string;
  properties?: Record<string, { description?: string }>;
}

const require = createRequire(import.meta.url);

/** The client renames some fields, as `from` to `_from`. */
function looseName(name: string): string {
  return name.replace(/[^A-Za-z0-9$]/g, "").toLowerCase();
}

function commentText(comment: string): string {
  const lines = comment
    .trim()
    .split("\n")
    .map((line) => line.replace(/^\s*\* ?/, ""));
  return lines
    .join("\n")
    .replace(/\\(["'\\])/g, "$1")
    .replaceAll("*_/", "*/");
}

function clientDocs(packageName: string, typeName: string): TypeDocs | undefined {
  const [group = "", version = "v1"] = packageName
    .split("-")
    .map((word) => word.charAt(0).toUpperCase() + word.slice(1));
  // The client has only the newest release, so a version that is gone borrows from its successor.
  const prefixes = [version, "V1", "V1beta1"].flatMap((each) => [group + each, each]);
  const folder = join(dirname(require.resolve("@kubernetes/client-node")), "gen/models");
  const file = [...prefixes, "Version"].map((prefix) => join(folder, `${prefix}${typeName}.d.ts`)).find(existsSync);
  if (!file) return undefined;
  const docs: TypeDocs = { properties: {} };
  const documented = /\/\*\*((?:(?!\*\/)[\s\S])*)\*\/\s*(?:export declare class|'([^']+)'\??:)/g;
  for (const [, comment = "", field] of readFileSync(file, "utf8").matchAll(documented)) {
    if (field) docs.properties = { ...docs.properties, [field]: { description: commentText(comment) } };
    else docs.description = commentText(comment);
  }
  return docs;
}

const OPENSHIFT_PREFIX = /^com\.github\.openshift\.api\.(\w+)\.v1\./;

let openshiftDefinitions: Map<string, TypeDocs> | undefined;

/** OpenShift's file also describes an older Kubernetes, with words on the fields that the client leaves bare. */
function openshiftDocs(packageName: string, typeName: string): TypeDocs | undefined {
  if (!openshiftDefinitions) {
    const file = join(
      dirname(require.resolve("openshift-rest-client/package.json")),
      "lib/specs/openshift-openapi-spec.json.gz",
    );
    const { definitions } = JSON.parse(gunzipSync(readFileSync(file)).toString());
    openshiftDefinitions = new Map(
      Object.entries<TypeDocs>(definitions).map(([id, docs]) => [
        OPENSHIFT_PREFIX.test(id) ? id.replace(OPENSHIFT_PREFIX, "openshift-$1#") : ownerOf(id).join("#"),
        docs,
      ]),
    );
  }
  return openshiftDefinitions.get(`${packageName}#${typeName}`);
}

export function joinDocs(apiPackage: ApiPackage): ApiPackage {
  const { name: packageName, releases } = apiPackage;
  const types = mapValues(apiPackage.types, (type, typeName) => {
    const sources = [openshiftDocs(packageName, typeName), releases && clientDocs(packageName, typeName)];
    const fieldDocs = sources
      .flatMap((docs) => Object.entries(docs?.properties ?? {}))
      .filter(([, field]) => field.description);
    const descriptions = new Map(fieldDocs.map(([name, field]) => [looseName(name), field.description]));
    return withoutUndefined({
      ...type,
      description: sources.findLast((docs) => docs?.description)?.description,
      properties:
        type.properties &&
        mapValues(type.properties, (field, name) =>
          withoutUndefined({ ...field, description: descriptions.get(looseName(name)) }),
        ),
    });
  });
  return { ...apiPackage, types };
}
