import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import {
  type ApiPackage,
  type Definitions,
  InputError,
  isOpenApi,
  loadOpenApi,
  mapValues,
  mergeDefinitions,
  type NamedType,
  naming,
  type Origin,
  type Source,
  withKubernetesEncodings,
  withoutDefaults,
  withoutDescriptions,
} from "@kubekinds/codegen/internal";
import { glob } from "tinyglobby";
import { parseAllDocuments } from "yaml";

export interface Upstream {
  sources: Source[];
  /** The checksum is of the files' unpacked contents, in the order of their names. */
  origin: Origin;
}

export async function readUpstream(folder: string, origin: string): Promise<Upstream> {
  const files = (await glob("*.{json,yaml,yml}{,.gz}", { cwd: folder })).sort();
  if (files.length === 0) throw new InputError(`${folder} holds no JSON or YAML file`);
  const hash = createHash("sha256");
  const sources: Source[] = [];
  for (const file of files) {
    const bytes = await readFile(join(folder, file));
    const text = (file.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString();
    hash.update(text);
    const documents = file.includes(".json")
      ? [JSON.parse(text)]
      : parseAllDocuments(text).map((document) => document.toJS());
    sources.push(...documents.map((document) => ({ origin: file, document })));
  }
  return { sources, origin: { origin, sha256: hash.digest("hex") } };
}

export function definitionsOf({ sources }: Upstream): Definitions {
  const files = sources.map(({ origin, document }) => {
    if (!isOpenApi(document)) throw new InputError(`${origin} is neither OpenAPI 3 nor Swagger 2`);
    return naming(origin, () => loadOpenApi(document));
  });
  return withKubernetesEncodings(mergeDefinitions(files));
}

/** What a snapshot keeps of an upstream description: no prose, and only the defaults that a CRD states. */
export function factsOf(apiPackage: ApiPackage, origin: Origin): ApiPackage {
  const strip = (type: NamedType): NamedType =>
    withoutDescriptions(apiPackage.decoding === "go" ? withoutDefaults(type) : type);
  return { ...apiPackage, origins: [origin], types: mapValues(apiPackage.types, strip) };
}
