import type { Source } from "@kubekinds/codegen/internal";
import { loadYaml, YamlError } from "@kubekinds/yaml";
import { download, isUrl, redactUrl } from "../files/download.js";
import { findInputs, readInput } from "../files/files.js";
import { UsageError } from "../usage-error.js";

const MAY_DESCRIBE_AN_API = /CustomResourceDefinition|\b(?:openapi|swagger)"?\s*:/;

export function sourcesIn(text: string, origin: string): Source[] {
  try {
    return loadYaml(text).map((document) => ({ origin, document }));
  } catch (error) {
    throw error instanceof YamlError ? new UsageError(`${origin}: ${error.message}`) : error;
  }
}

/** The documents in files, folders, globs, URLs or standard input. */
export async function readSources(args: readonly string[]): Promise<Source[]> {
  const paths = args.filter((argument) => !isUrl(argument));
  const sources: Source[][] = [];
  for (const input of paths.length > 0 || args.length === 0 ? await findInputs(paths) : []) {
    const text = await readInput(input);
    // A folder may hold anything, but a broken CRD must not vanish from the output in silence.
    if (!input.discovered || MAY_DESCRIBE_AN_API.test(text)) sources.push(sourcesIn(text, input.name));
  }
  for (const url of args.filter(isUrl)) sources.push(sourcesIn(await download(url), redactUrl(url)));
  return sources.flat();
}
