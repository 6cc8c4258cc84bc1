// Whatever a program exports, the compiler must be able to name its type in a declaration file.
import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import ts from "typescript";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { publicEntries, publishedPackages } from "../tools/release/src/workspace.js";
import { installOnly } from "./support/isolated.js";
import { ROOT, scratchFolder, TSC } from "./support/paths.js";
import { kubekinds, node } from "./support/programs.js";

const root = realpathSync(mkdtempSync(join(tmpdir(), "kubekinds-declarations-")));
afterAll(() => rmSync(root, { recursive: true }));

const options = {
  strict: true,
  declaration: true,
  module: ts.ModuleKind.NodeNext,
  target: ts.ScriptTarget.ES2022,
  lib: ["lib.es2023.d.ts"],
  types: [],
};
const host = ts.createCompilerHost(options);
const [read, parsed] = [host.getSourceFile, new Map()];
host.getSourceFile = (path, ...rest) => {
  if (!parsed.has(path) || !path.endsWith(".d.ts")) parsed.set(path, read(path, ...rest));
  return parsed.get(path);
};

function compile(text: string) {
  const file = join(root, "program.ts");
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
function reachableTypes(specifier: string): string[] {
  const { program, source } = compile(`import * as entry from "${specifier}";`);
  const checker = program.getTypeChecker();
  const found = new Map([[checker.getTypeAtLocation(source.statements[0].importClause.namedBindings), "typeof entry"]]);
  const isOurs = ({ declarations = [] }) =>
    declarations.some((each) => each.getSourceFile().fileName.startsWith(root.replaceAll("\\", "/")));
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
      const isHidden =
        ts.getCombinedModifierFlags(field.declarations[0]) & ts.ModifierFlags.NonPublicAccessibilityModifier;
      if (!isHidden && !/^(__@|#|~(?!standard))/.test(field.name))
        add(checker.getTypeOfSymbol(field), `${path}[${JSON.stringify(field.name)}]`);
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
  .map(({ folder, manifest }) => ({
    folder,
    name: manifest.name,
    subpaths: publicEntries(manifest).map(([path]) => path.slice(1)),
  }))
  .filter(({ subpaths }) => subpaths.length > 0);

function expectEveryTypeNamed(folder: string, specifiers: string[]): void {
  installOnly(root, folder);
  const programs = specifiers.map((specifier) => [
    `import * as entry from "${specifier}";`,
    "declare function make<T>(): T;",
    ...reachableTypes(specifier).map((type, index) => `export const v${index} = make<${type}>();`),
  ]);
  expect(programs.join()).toContain("export const");
  expect(programs.flatMap((lines) => complaints(compile(lines.join("\n"))))).toEqual([]);
}

test.each(entries)(
  "with only $name installed, every type that it leads to has a name",
  ({ folder, name, subpaths }) => {
    expectEveryTypeNamed(
      folder,
      subpaths.map((subpath) => name + subpath),
    );
  },
);

test("so has every type of a generated package", () => {
  const folder = scratchFolder(onTestFinished);
  const crd = join(ROOT, "test/types/kiln-crd.yaml");
  kubekinds(["generate", crd, "--target", "zod", "--out", "out", "--package", "kilns"], folder);
  expect(node([TSC], join(folder, "out")).output).toBe("");
  expectEveryTypeNamed(join(folder, "out"), ["kilns", "kilns/updates", "kilns/zod"]);
});

const sample = (name: string) => readFileSync(join(ROOT, "test/types", name), "utf8");
const READING = `import { createClient } from "@kubekinds/client";
declare const client: ReturnType<typeof createClient>;
export const [one, all, events] = [await client.get(Kind, { name: "a" }), await client.list(Kind), client.watch(Kind)];
export const [storedMetadata, storedSpec] = [one?.metadata, one?.spec];
export const applied = await client.apply(new Kind(), { fieldManager: "me" });`;

// What a generic function gives depends on its arguments, so these are written out.
test.each([
  [["apps-v1"], sample("instances.ts")],
  [["kubekinds"], sample("defined.ts")],
  [["define"], sample("defined.ts").replace("kubekinds/define", "@kubekinds/define")],
  [["client", "kubekinds"], `${sample("defined.ts")}const Kind = Site;\n${READING}`],
  [["client", "apps-v1"], `import { Deployment as Kind } from "@kubekinds/apps-v1";\n${READING}`],
])("with only %j installed, a program can export what it makes and reads", (names, text) => {
  installOnly(root, ...names.map((name) => join(ROOT, "packages", name)));
  expect(complaints(compile(text))).toEqual([]);
});
