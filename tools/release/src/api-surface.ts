// The public API of the built packages as text: a line per export, with its members and their types.
import { join } from "node:path";
import ts from "typescript";
import { publicEntries, publishedPackages } from "./workspace.js";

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
  const packages = publishedPackages()
    .map(({ folder, manifest }) => ({
      name: manifest.name,
      entries: publicEntries(manifest).map(([entry, { types }]) => ({ entry, file: join(folder, types) })),
    }))
    .filter(({ entries }) => entries.length > 0);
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
      // Programs reach these only through `Stored`.
      .filter(({ name }) => !name.startsWith("_present_"))
      .sort((a, b) => (a.name < b.name ? -1 : 1));
    // The types of the Zod schemas follow from the main entry's, so only their names count.
    if (entry.endsWith("/zod")) return [`${entry} * = ${symbols.map(({ name }) => name).join("; ")}`];
    return symbols.map((symbol) => `${entry} ${symbol.name} = ${describe(symbol, checker)}`);
  };
  return new Map(packages.map(({ name, entries }) => [name, `${entries.flatMap(linesOf).join("\n")}\n`]));
}
