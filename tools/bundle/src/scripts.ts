// Builds a command as plain scripts, because Node 20 can keep V8's code for a script and not for an ES module. Each
// built file of another workspace package is a script of its own, so a run reads only those that it needs.
import { writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { type BuildOptions, build, type Metafile, type Plugin } from "esbuild";
import { licencesOf } from "./manifest.js";

const COMMON = {
  bundle: true,
  format: "cjs",
  platform: "node",
  target: "node20",
  // A script has no loader of ES modules behind it.
  supported: { "dynamic-import": false },
  // Names stay, so that a stack trace can be read.
  minifySyntax: true,
  minifyWhitespace: true,
  lineLimit: 500,
  legalComments: "none",
  logLevel: "error",
} satisfies BuildOptions;

/** `packages/core-v1/dist/internal.js` gives `core-v1.internal`. */
function scriptName(file: string): string {
  const [root = "", rest = ""] = file.split(/[\\/]dist[\\/](?!.*[\\/]dist[\\/])/);
  return `${basename(root)}.${rest.replace(/\.js$/, "").replace(/[\\/]/g, ".")}`;
}

/** Stands in for a built file. Its exports become constants, since a getter at each call would slow the validators. */
async function forwarder(file: string): Promise<string> {
  const names = Object.keys(await import(pathToFileURL(file).href));
  return [
    `const script = loadScript("${scriptName(file)}");`,
    ...names.map((name) => `export const ${name} = /* @__PURE__ */ Reflect.get(script, "${name}");`),
  ].join("\n");
}

/** Keeps the built files of the workspace out of a script, and adds them to `found`. */
function separateScripts(found: Set<string>, inline: readonly string[]): Plugin {
  return {
    name: "separate-scripts",
    setup({ onResolve, onLoad, resolve }) {
      onResolve({ filter: /^(?:@kubekinds\/|\.\.?\/[^/]+\.js$)/ }, async ({ path, importer, kind, pluginData }) => {
        const isBuilt = /[\\/]dist[\\/]/.test(importer) && !importer.includes("node_modules");
        if (pluginData || kind === "entry-point" || !(isBuilt || path.startsWith("@"))) return undefined;
        // The data keeps this hook from answering its own question.
        const { path: file, errors } = await resolve(path, { resolveDir: dirname(importer), kind, pluginData: true });
        if (errors.length > 0) return { errors };
        if (inline.includes(scriptName(file).split(".")[0] as string)) return undefined;
        found.add(file);
        const namespace = kind === "dynamic-import" ? "whole-script" : "script";
        return { path: scriptName(file), namespace, pluginData: file, sideEffects: false };
      });
      onLoad({ filter: /./, namespace: "whole-script" }, ({ path }) => ({
        contents: `module.exports = loadScript("${path}");`,
      }));
      onLoad({ filter: /./, namespace: "script" }, async ({ pluginData }) => ({
        contents: await forwarder(pluginData),
      }));
    },
  };
}

/** V8 reads ASCII several times as fast, and esbuild escapes other characters everywhere but in regular expressions. */
function toAscii(code: string): string {
  return code.replace(/[\u0080-\uffff]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export interface Scripts {
  /** Becomes `dist/scripts/launch.cjs`, a CommonJS module that runs the others. */
  launcher: string;
  /** Becomes `dist/scripts/command.script`, which the launcher starts with. */
  main: string;
  /** The folders of the workspace packages that go into that one. */
  inline: string[];
  /** Dependencies that are left for Node to load. */
  external: string[];
}

/** Each script is one function of `module`, `require`, `loadScript` and its own URL. */
export async function bundleScripts(folder: string, { launcher, main, inline, external }: Scripts): Promise<void> {
  const outdir = join(folder, "dist/scripts");
  const options = { ...COMMON, absWorkingDir: folder, outdir };
  await build({ ...options, entryPoints: { launch: launcher }, outExtension: { ".js": ".cjs" } });
  const found = new Set<string>();
  const inputs: Metafile["inputs"] = {};
  for (let entries = Object.entries({ command: main }); entries.length > 0; ) {
    const known = found.size;
    const { metafile, outputFiles } = await build({
      ...options,
      entryPoints: Object.fromEntries(entries),
      outExtension: { ".js": ".script" },
      external,
      plugins: [separateScripts(found, inline)],
      define: { "import.meta.url": "scriptUrl" },
      banner: { js: '(function (module, require, loadScript, scriptUrl) {"use strict";' },
      footer: { js: "})" },
      metafile: true,
      write: false,
    });
    for (const { path, text } of outputFiles) writeFileSync(path, toAscii(text));
    Object.assign(inputs, metafile.inputs);
    entries = [...found].slice(known).map((file) => [scriptName(file), file]);
  }
  writeFileSync(join(outdir, "LICENSES"), licencesOf(folder, { inputs }).join("\n\n"));
}
