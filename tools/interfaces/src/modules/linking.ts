// TypeScript turns imports and exports into CommonJS, which forgives more than an ES module does and runs in another
// order. These steps go around that one, and make up for the difference.
import ts from "typescript";
import { exportedConstants, namesThatStartUndefined } from "./bindings.js";
import { HOOKS, type Sites } from "./instrument.js";

const { factory } = ts;

/** What TypeScript's `exports` is called here, since a module may have a variable of that name. */
export const EXPORTS: string = `${HOOKS}Exports`;

function isLink(node: ts.Node | undefined): node is ts.ImportDeclaration | ts.ExportDeclaration {
  return !!node && (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) && !!node.moduleSpecifier;
}

/** An ES module first declares its exports, then runs what it imports, and only then its own code. */
export function hoistImports(file: ts.SourceFile, sites: Sites): ts.SourceFile {
  if (!ts.isExternalModule(file)) return file;
  const written = ts.getOriginalNode(file, ts.isSourceFile);
  const names = [namesThatStartUndefined(written), exportedConstants(written)].map((list) =>
    factory.createArrayLiteralExpression(list.map((name) => factory.createStringLiteral(name))),
  );
  return factory.updateSourceFile(file, [
    factory.createExpressionStatement(sites.hook("declared", file.endOfFileToken, names)),
    ...file.statements.filter(isLink),
    ...file.statements.filter((node) => !isLink(node)),
  ]);
}

function isMadeByCompiler(node: ts.Node, name: string): boolean {
  return ts.isIdentifier(node) && node.text === name && !ts.getParseTreeNode(node);
}

/** TypeScript writes some of its `exports` only while it prints. */
export function renameExports(context: ts.TransformationContext): void {
  const substitute = context.onSubstituteNode;
  context.enableSubstitution(ts.SyntaxKind.Identifier);
  context.onSubstituteNode = (hint, node) =>
    hint === ts.EmitHint.Expression && isMadeByCompiler(node, "exports")
      ? factory.createIdentifier(EXPORTS)
      : substitute(hint, node);
}

/** Which of the names that are read through a declaration it spells out. */
export type Named = "all" | "default" | "none";

function namedBy(link: ts.ImportDeclaration | ts.ExportDeclaration): Named {
  if (ts.isExportDeclaration(link)) return link.exportClause?.kind === ts.SyntaxKind.NamedExports ? "all" : "none";
  if (link.importClause?.namedBindings?.kind !== ts.SyntaxKind.NamespaceImport) return "all";
  return link.importClause.name ? "default" : "none";
}

/** TypeScript has made a `require` of each import. One that is awaited lets the imported module await too. */
export function linkImports(sites: Sites, context: ts.TransformationContext, isAsync: boolean): ts.Visitor {
  return function visit(node: ts.Node): ts.Node {
    if (!ts.isCallExpression(node) || !node.arguments[0]) return ts.visitEachChild(node, visit, context);
    const [first] = node.arguments;
    if (isMadeByCompiler(node.expression, "__exportStar"))
      return sites.hook("exportAll", ts.getOriginalNode((first as ts.CallExpression).arguments[0] as ts.Node), [
        visit(first) as ts.Expression,
      ]);
    const specifier = ts.getOriginalNode(first);
    const { parent } = specifier;
    if (!isMadeByCompiler(node.expression, "require") || !isLink(parent))
      return ts.visitEachChild(node, visit, context);
    const args = [first, factory.createStringLiteral(namedBy(parent))];
    const call = sites.hook(isAsync ? "import" : "importNow", specifier, args);
    return isAsync ? factory.createAwaitExpression(call) : call;
  };
}
