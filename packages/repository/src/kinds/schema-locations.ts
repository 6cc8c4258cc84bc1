import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { describeRemoval, type KindSource, packageOf, type TypeMeta } from "@kubekinds/cluster/internal";
import type { Kind } from "@kubekinds/runtime";
import { download, isUrl, NotFoundError, redactUrl } from "../files/download.js";
import { fixedPart, readInput } from "../files/files.js";
import { isInRepository, repositoryOf } from "../files/repository.js";
import { UsageError } from "../usage-error.js";
import type { CompileCache } from "./crd-documents.js";
import { fillTemplate, type TemplateOptions, templatesOf } from "./location-template.js";
import { kindOfSchema, type SchemaFile } from "./schema-kinds.js";

/** A manifest's own words go into a path or a URL, so they must be such as a server could serve. */
const SAFE_TYPE = /^[a-z0-9]+(?:(?:-+|\.)[a-z0-9]+)*\/[a-z0-9-]+ [A-Za-z0-9-]+$/;

/** Undefined if there is no such file. A location with a `top` is a file of that repository, and one with none a URL. */
async function readSchemaFile(location: string, top: string | undefined): Promise<SchemaFile | undefined> {
  if (top !== undefined) {
    if (isInRepository(top, location) && !existsSync(location)) return undefined;
    const text = await readInput({ name: location, path: location, discovered: false, top });
    // A file's references lead only to files, so that a local location never reaches the network.
    const readReference = async (url: string): Promise<string | undefined> =>
      url.startsWith("file:") ? (await readSchemaFile(fileURLToPath(url), top))?.text : undefined;
    return { name: location, text, references: { base: pathToFileURL(resolve(location)).href, read: readReference } };
  }
  try {
    const name = redactUrl(location);
    const { origin, username, password, search } = new URL(location);
    // The location's credentials go to its own server only.
    const withCredentials = (url: URL): URL =>
      url.origin === origin ? Object.assign(url, { username, password, search }) : url;
    const readReference = (url: string): Promise<string> => download(withCredentials(new URL(url)).href);
    return { name, text: await download(location), references: { base: name, read: readReference } };
  } catch (error) {
    if (error instanceof NotFoundError) return undefined;
    throw error;
  }
}

function assertUsable(template: string, options: TemplateOptions): void {
  const example = fillTemplate(template, "example.com/v1", "Example", options);
  if (isUrl(example)) {
    if (!URL.canParse(example)) throw new UsageError(`${redactUrl(example)} is not a valid URL`);
    return;
  }
  const folder = dirname(template.replace(/\{\{.*/s, "x"));
  if (!existsSync(folder)) throw new UsageError(`names the folder ${folder}, which does not exist`);
}

/** JSON Schemas at paths or URLs, for the kinds that are not shipped. The first location that has a kind wins. */
export function schemaLocations(
  locations: readonly string[],
  options: TemplateOptions,
  cache: CompileCache,
): KindSource {
  const templates = locations.flatMap(templatesOf);
  // A catalogue's root need not have the folders of every layout, and the first layout starts at the root.
  for (const [first] of locations.map(templatesOf)) if (first !== undefined) assertUsable(first, options);
  return {
    async find(type: TypeMeta): Promise<Kind | undefined> {
      const { apiVersion, kind } = type;
      const isBuiltIn = packageOf(type) || describeRemoval(apiVersion, kind);
      if (isBuiltIn || !SAFE_TYPE.test(`${apiVersion} ${kind}`)) return undefined;
      for (const template of templates) {
        const top = isUrl(template) ? undefined : repositoryOf(fixedPart(template));
        const file = await readSchemaFile(fillTemplate(template, apiVersion, kind, options), top);
        if (file) return kindOfSchema(file, type, cache);
      }
      return undefined;
    },
  };
}
