// The options of a project's tsconfig.json that change what its code does.
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import ts from "typescript";

const HOST: ts.ParseConfigFileHost = {
  useCaseSensitiveFileNames: true,
  getCurrentDirectory: () => process.cwd(),
  fileExists: (path) => existsSync(path) && statSync(path).isFile(),
  readFile: (path) => readFileSync(path, "utf8"),
  realpath: (path) => realpathSync(path),
  // Which files it includes is not asked.
  readDirectory: () => [],
  onUnRecoverableConfigFileDiagnostic() {},
};

const byConfig: Map<string, ts.CompilerOptions> = new Map();

export function configOf(path: string): string | undefined {
  return ts.findConfigFile(dirname(path).replaceAll("\\", "/"), HOST.fileExists);
}

function nearestOptions(path: string): ts.CompilerOptions {
  const config = configOf(path);
  if (config === undefined) return {};
  const options = byConfig.get(config) ?? ts.getParsedCommandLineOfConfigFile(config, {}, HOST)?.options ?? {};
  byConfig.set(config, options);
  return options;
}

export function projectOptions(path: string, isTypeScript: boolean): ts.CompilerOptions {
  const given = nearestOptions(path);
  const { target = ts.ScriptTarget.ESNext, useDefineForClassFields = target >= ts.ScriptTarget.ES2022 } = given;
  const isAutomatic = given.jsx === ts.JsxEmit.ReactJSX || given.jsx === ts.JsxEmit.ReactJSXDev;
  const { experimentalDecorators, verbatimModuleSyntax, jsxImportSource, jsxFactory, jsxFragmentFactory } = given;
  return {
    ...(isTypeScript && { useDefineForClassFields, experimentalDecorators, verbatimModuleSyntax }),
    ...(isAutomatic ? { jsx: given.jsx, jsxImportSource } : { jsx: ts.JsxEmit.React, jsxFactory, jsxFragmentFactory }),
  } as ts.CompilerOptions;
}

/** Where `paths` and `baseUrl` say to look for what the file at `path` imports, in order. */
export function mappedPaths(path: string, specifier: string): string[] {
  if (ts.isExternalModuleNameRelative(specifier)) return [];
  const { paths = {}, baseUrl, pathsBasePath } = nearestOptions(path);
  const matches = Object.entries(paths).flatMap(([pattern, targets]) => {
    const [start = "", end] = pattern.split("*");
    const star = specifier.slice(start.length, specifier.length - (end?.length ?? 0));
    if (pattern.replace("*", () => star) !== specifier || !Array.isArray(targets)) return [];
    // A pattern with no star wins, and then the one with the longest start.
    return { star, targets, rank: end === undefined ? specifier.length + 1 : start.length };
  });
  const [best] = matches.sort((a, b) => b.rank - a.rank);
  if (!best) return baseUrl ? [resolve(baseUrl, specifier)] : [];
  return best.targets.map((target) =>
    resolve(
      baseUrl ?? String(pathsBasePath),
      target.replace("*", () => best.star),
    ),
  );
}
