// The public API of the built packages as text: a line per export, with its members and their types.
import { join } from "node:path";
import ts from "typescript";
import { publishedPackages } from "./workspace.js";

/** Of these entries only the names count. Their types follow from the main entry's, or are ours alone. */
const NAMES_ONLY = /\/(?:internal|zod)\b/;

function describe(symbol: ts.Symbol, checker: ts.TypeChecker): string {
  const target = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  const [declaration] = target.declarations ?? [];
  const text = (node: ts.Node): string =>
    ts
      .createPrinter({ removeComments: true })
      .printNode(ts.EmitHint.Unspecified, node, node.getSourceFile())
      .replace(/\b_?[a-z]\w*\.(?=[A-Z])/g, "")
      .replace(/\s+/g, " ")
      .replace(/;$/, "");
  if (!declaration) return "";
  if (ts.isInterfaceDeclaration(declaration) || ts.isClassDeclaration(declaration)) {
    return [...(declaration.heritageClauses ?? []), ...declaration.members].map(text).join("; ");
  }
  if (ts.isVariableDeclaration(declaration) || ts.isTypeAliasDeclaration(declaration))
    return declaration.type ? text(declaration.type) : "";
  return text(declaration).replace(/^(?:export |declare |function )+/, "");
}

/** By package name. */
export function readSurfaces(): Map<string, string> {
  // The command line pins the generator's version, so the generator promises nothing.
  const packages = publishedPackages()
    .filter(({ manifest }) => manifest.name !== "@kubekinds/codegen")
    .map(({ folder, manifest }) => ({
      name: manifest.name,
      entries: Object.entries(manifest.exports).flatMap(([entry, target]) =>
        typeof target === "string" ? [] : { entry, file: join(folder, target.types) },
      ),
    }));
  const program = ts.createProgram(
    packages.flatMap(({ entries }) => entries.map(({ file }) => file)),
    { module: ts.ModuleKind.NodeNext, types: [] },
  );
  const checker = program.getTypeChecker();
  const linesOf = ({ entry, file }: { entry: string; file: string }): string[] => {
    const source = program.getSourceFile(file);
    if (!source) throw new Error(`${file} is missing; build first`);
    const symbols = checker
      .getExportsOfModule(checker.getSymbolAtLocation(source) as ts.Symbol)
      .sort((a, b) => (a.name < b.name ? -1 : 1));
    if (!NAMES_ONLY.test(entry))
      return symbols.map((symbol) => `${entry} ${symbol.name} = ${describe(symbol, checker)}`);
    const names = symbols.map(({ name }) => name);
    return [`${entry} * = ${names.join("; ")}`];
  };
  return new Map(packages.map(({ name, entries }) => [name, `${entries.flatMap(linesOf).join("\n")}\n`]));
}
