// Whatever a program exports, the compiler must be able to name its type in a declaration file.
import { copyFileSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import ts from "typescript";
import { afterAll, expect, test } from "vitest";
import { publicEntries, publishedPackages } from "../tools/release/src/workspace.js";
import { isolatedProject } from "./support/isolated.js";
import { ROOT } from "./support/paths.js";

const root = realpathSync(mkdtempSync(join(tmpdir(), "kubekinds-declarations-")));
afterAll(() => rmSync(root, { recursive: true }));

const options = { strict: true, declaration: true, module: ts.ModuleKind.NodeNext, lib: ["lib.es2023.d.ts"], types: [] };
const host = ts.createCompilerHost(options);
const [read, parsed] = [host.getSourceFile, new Map()];
host.getSourceFile = (path, ...rest) => {
  if (!parsed.has(path) || !path.endsWith(".d.ts")) parsed.set(path, read(path, ...rest));
  return parsed.get(path);
};

function compile(file: string, text: string) {
  writeFileSync(file, text);
  const program = ts.createProgram([file], options, host);
  return { program, source: program.getSourceFile(file) };
}

function complaints({ program, source }): string[] {
  const diagnostics = [...program.getSemanticDiagnostics(source), ...program.getDeclarationDiagnostics(source)];
  return diagnostics.map(({ start, messageText }) => {
    const line = source.text.split("\n")[source.getLineAndCharacterOfPosition(start).line];
    return `${line}: ${ts.flattenDiagnosticMessageText(messageText, " ")}`;
  });
}

/** Any other generic type is named in the same way whatever its arguments are, so one use of it is enough. */
const LEADS_TO_DATA = /^(Array|Promise|KindClass|Instance|KindFields|Filled|StoredData)$/;

/** A way to write each type that an entry's values lead to, through fields, items and results. */
function reachableTypes(file: string, specifier: string): string[] {
  const { program, source } = compile(file, `import * as entry from "${specifier}";`);
  const checker = program.getTypeChecker();
  const found = new Map([[checker.getTypeAtLocation(source.statements[0].importClause.namedBindings), "typeof entry"]]);
  const isOurs = ({ declarations = [] }) => declarations.some((node) => /kubekinds[^/]*@1/.test(node.getSourceFile().fileName));
  const seen = new Set();
  for (const [type, path] of found) {
    const add = (part, way: string) => {
      const value = part && checker.getNonNullableType(part);
      const symbol = value?.aliasSymbol ?? value?.symbol;
      const key = symbol && !LEADS_TO_DATA.test(symbol.name) ? symbol : value;
      if (value && !seen.has(key)) found.set(value, `NonNullable<${way}>`);
      seen.add(key);
    };
    for (const field of checker.getPropertiesOfType(type).filter(isOurs)) {
      const isHidden = ts.getCombinedModifierFlags(field.declarations[0]) & ts.ModifierFlags.NonPublicAccessibilityModifier;
      if (!isHidden && !/^(__@|#|~(?!standard))/.test(field.name)) add(checker.getTypeOfSymbol(field), `${path}[${JSON.stringify(field.name)}]`);
    }
    if (checker.isArrayType(type)) add(type.getNumberIndexType(), `${path}[number]`);
    if (type.symbol?.name === "Promise") add(checker.getAwaitedType(type), `Awaited<${path}>`);
    if (type.symbol?.name === "KindClass")
      add(checker.getTypeArguments(type)[2], `Parameters<NonNullable<${path}["prototype"]["~constructed"]>>[0]`);
    const signature = type.getCallSignatures().at(-1);
    if (signature && !signature.typeParameters) add(signature.getReturnType(), `ReturnType<${path}>`);
  }
  return [...found.values()].slice(1);
}

const entries = publishedPackages()
  .map(({ folder, manifest }) => ({ folder, name: manifest.name, subpaths: publicEntries(manifest).map(([path]) => path.slice(1)) }))
  .filter(({ subpaths }) => subpaths.length > 0);

test.each(entries)("with only $name installed, every type that it leads to has a name", ({ folder, name, subpaths }) => {
  const file = join(isolatedProject(root, folder), "program.ts");
  let count = 0;
  for (const specifier of subpaths.map((subpath) => name + subpath)) {
    const lines = reachableTypes(file, specifier).map((type, index) => `export const v${index} = make<${type}>();`);
    count += lines.length;
    const text = [`import * as entry from "${specifier}";`, "declare function make<T>(): T;", ...lines].join("\n");
    expect(complaints(compile(file, text))).toEqual([]);
  }
  expect(count).toBeGreaterThan(0);
});
