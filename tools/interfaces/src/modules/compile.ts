// Turns a module in TypeScript or JavaScript into the body of a CommonJS function, which is what jiti runs.
import { SourceMap } from "node:module";
import { relative } from "node:path";
import { GENERATED_NOTICE } from "@kubekinds/codegen/internal";
import ts from "typescript";
import { HOOKS, instrument, type Range, type Site, Sites } from "./instrument.js";
import { EXPORTS, hoistImports, linkImports, renameExports } from "./linking.js";
import { configOf, projectOptions } from "./project-options.js";
import { type Comment, commentsOf, type Token, tokensOf } from "./tokens.js";

const { factory } = ts;

export interface CompiledModule {
  /** It first calls the global `__kubekinds` with its `module`, to get its hooks. */
  code: string;
  sites: Site[];
  /** The first fault of its syntax. */
  fault: (Range & { message: string }) | undefined;
  /** From a line and a column of the code, both counted from 1, to the source. */
  offsetOf(line: number, column: number): number | undefined;
  tokens(): Token[];
  comments(): Comment[];
}

const OPTIONS: ts.CompilerOptions = {
  module: ts.ModuleKind.CommonJS,
  target: ts.ScriptTarget.ES2022,
  sourceMap: true,
  removeComments: true,
};

/** The hooks take the place of `import()` and `import.meta`, which only an ES module has. */
function rewrite(sites: Sites, context: ts.TransformationContext, isTraced: boolean): ts.Visitor {
  const visitChildren = <Node extends ts.Node>(node: Node): Node => ts.visitEachChild(node, visit, context);
  function visit<Node extends ts.Node>(node: Node): Node;
  function visit(node: ts.Node): ts.Node {
    if (ts.isTypeNode(node) || ts.isEnumDeclaration(node)) return node;
    if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return node;
    if (ts.isMetaProperty(node) && node.keywordToken === ts.SyntaxKind.ImportKeyword)
      return sites.hook("meta", node, []);
    if (ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword)
      return sites.hook("import", node, node.arguments.slice(0, 1).map(visit));
    if (ts.isExportAssignment(node)) {
      const exported = sites.hook("exported", node.expression, [visit(node.expression)]);
      return factory.updateExportAssignment(node, node.modifiers, exported);
    }
    return (isTraced ? instrument(node, sites, visit, visitChildren) : undefined) ?? visitChildren(node);
  }
  return visit;
}

/** `isAsync`: the function is. Otherwise it was asked for by `require`, and cannot wait. */
export function compileModule(path: string, text: string, isAsync: boolean): CompiledModule {
  // Generated validators make no manifests, and run often.
  const isTraced = !text.slice(0, 200).includes(GENERATED_NOTICE);
  let file!: ts.SourceFile;
  let sites!: Sites;
  const before: ts.TransformerFactory<ts.SourceFile> = (context) => (source) => {
    [file, sites] = [source, new Sites(source)];
    return hoistImports(ts.visitEachChild(source, rewrite(sites, context, isTraced), context), sites);
  };
  const after: ts.TransformerFactory<ts.SourceFile> = (context) => {
    renameExports(context);
    return (source) => ts.visitEachChild(source, linkImports(sites, context, isAsync), context);
  };
  const ending = /[jt]sx?$/.exec(path)?.[0] ?? "js";
  const { outputText, sourceMapText, diagnostics } = ts.transpileModule(text, {
    // By its own name, an .mts file would stay an ES module.
    fileName: `module.${ending}`,
    compilerOptions: { ...projectOptions(path, ending.startsWith("ts")), ...OPTIONS },
    reportDiagnostics: true,
    transformers: { before: [before], after: [after] },
  });
  const [fault] = (diagnostics ?? []).map(({ start = 0, length = 1, messageText, file: inFile }) => {
    // One that is in no file is about the options.
    const config = !inFile && configOf(path);
    const message = (config ? `${relative("", config)}: ` : "") + ts.flattenDiagnosticMessageText(messageText, " ");
    return { start, end: start + length, message };
  });
  const strict = outputText.replace(/^#!.*\n/, "").startsWith('"use strict"') ? '"use strict"; ' : "";
  // In the block, the module may declare a `require` or a `__dirname` of its own.
  const start = `${strict}const ${HOOKS} = globalThis.${HOOKS}(module), ${EXPORTS} = exports; require = ${HOOKS}.require; {\n`;
  return {
    code: `${start}${outputText.replace(/^#!/, "//").replace(/\/\/# sourceMappingURL=.*$/, "")}}`,
    sites: sites.all,
    fault,
    offsetOf(line, column) {
      const entry = new SourceMap(JSON.parse(sourceMapText as string)).findEntry(line - 2, column - 1);
      if (!("originalLine" in entry) || entry.generatedLine !== line - 2) return undefined;
      return (file.getLineStarts()[entry.originalLine] ?? 0) + entry.originalColumn;
    },
    tokens: () => tokensOf(file),
    comments: () => commentsOf(file),
  };
}
