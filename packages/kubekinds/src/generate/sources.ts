import type { Source } from "@kubekinds/codegen/internal";
import { loadYaml, YamlError } from "@kubekinds/yaml";
import { MAX_TEXT_LENGTH } from "@kubekinds/yaml/internal";
import { findInputs, readInput } from "../cli/inputs/files.js";
import { UsageError } from "../cli/usage.js";

const DOWNLOAD_SECONDS = 60;
const MAY_DESCRIBE_AN_API = /CustomResourceDefinition|\b(?:openapi|swagger)"?\s*:/;

function isUrl(argument: string): boolean {
  return /^https?:\/\//.test(argument);
}

async function download(url: string): Promise<string> {
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(DOWNLOAD_SECONDS * 1000) });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    let text = "";
    for await (const chunk of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
      text += chunk;
      if (text.length > MAX_TEXT_LENGTH) throw new Error(`it is larger than ${MAX_TEXT_LENGTH / 2 ** 20} MiB`);
    }
    return text;
  } catch (error) {
    const { message, cause } = error as Error;
    throw new UsageError(`cannot download ${url}: ${cause instanceof Error ? cause.message : message}`);
  }
}

function sourcesIn(text: string, origin: string): Source[] {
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
  for (const url of args.filter(isUrl)) sources.push(sourcesIn(await download(url), url));
  return sources.flat();
}
