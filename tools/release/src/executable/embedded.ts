// Runs inside the executable, which has no package folders. The few modules that read a file of their own package get
// these functions in place of Node's, and the rest of `node:fs` as it is.
import * as fs from "node:fs";
import { getAsset } from "node:sea";
import { EMBEDDED_ROOT, FILES_ASSET } from "./names.js";

export * from "node:fs";

/** Each file in base64, by its specifier, such as `kubekinds/package.json`. */
let files: Record<string, string> | undefined;

function embeddedFiles(): Record<string, string> {
  files ??= JSON.parse(getAsset(FILES_ASSET, "utf8")) as Record<string, string>;
  return files;
}

function specifierOf(path: unknown): string | undefined {
  const text = path instanceof URL ? path.pathname : String(path).replaceAll("\\", "/");
  return text.startsWith(EMBEDDED_ROOT) ? text.slice(EMBEDDED_ROOT.length) : undefined;
}

/** Our modules read bytes, or else UTF-8. */
function contentOf(specifier: string, encoding: unknown): string | Buffer {
  const text = embeddedFiles()[specifier];
  if (text === undefined) throw new Error(`the executable was built without ${specifier}`);
  const bytes = Buffer.from(text, "base64");
  return encoding ? bytes.toString() : bytes;
}

export function readFileSync(...args: Parameters<typeof fs.readFileSync>): string | Buffer {
  const specifier = specifierOf(args[0]);
  return specifier ? contentOf(specifier, args[1]) : fs.readFileSync(...args);
}

export function readdirSync(...args: Parameters<typeof fs.readdirSync>): unknown[] {
  const folder = specifierOf(args[0]);
  if (!folder) return fs.readdirSync(...args);
  return Object.keys(embeddedFiles())
    .filter((specifier) => specifier.startsWith(`${folder}/`))
    .map((specifier) => specifier.slice(folder.length + 1));
}

/** The command requires nothing but manifests. */
export function createRequire(): (specifier: string) => unknown {
  const resolve = (specifier: string): string => EMBEDDED_ROOT + specifier;
  return Object.assign((specifier: string) => JSON.parse(contentOf(specifier, "utf8") as string), { resolve });
}
