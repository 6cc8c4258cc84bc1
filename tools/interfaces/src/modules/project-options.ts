// The options of a project's tsconfig.json that change what its code does.
import { readFileSync, statSync } from "node:fs";
import { dirname } from "node:path";
import ts from "typescript";

const HOST: ts.ParseConfigFileHost = {
  useCaseSensitiveFileNames: true,
  getCurrentDirectory: () => process.cwd(),
  fileExists: (path) => !!statSync(path, { throwIfNoEntry: false })?.isFile(),
  readFile: (path) => readFileSync(path, "utf8"),
  // Which files it includes is not asked.
  readDirectory: () => [],
  onUnRecoverableConfigFileDiagnostic() {},
};

const byConfig: Map<string, ts.CompilerOptions> = new Map();

function nearestOptions(path: string): ts.CompilerOptions {
  const config = ts.findConfigFile(dirname(path).replaceAll("\\", "/"), HOST.fileExists);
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
