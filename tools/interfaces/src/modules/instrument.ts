// Has a module tell where it makes each object and writes each field. An expression that does so is wrapped in a call of
// `HOOKS`, with the number of its site, and keeps its value and its order of evaluation.
import ts from "typescript";

const { factory } = ts;

export const HOOKS = "__kubekinds";

export interface Range {
  start: number;
  end: number;
}

/** A field or an item of a literal. A spread has neither a key nor a value, and a computed key has no name. */
export interface Part {
  name?: string | undefined;
  key?: Range;
  value?: Range;
}

export interface Site extends Range {
  parts: Part[];
}

/** Without the parentheses and types around it. */
function bare(node: ts.Node): ts.Node {
  const isWrapper = [ts.isParenthesizedExpression, ts.isAssertionExpression, ts.isSatisfiesExpression];
  return isWrapper.some((is) => is(node)) ? bare((node as ts.ParenthesizedExpression).expression) : node;
}

function isName(node: ts.Node): boolean {
  return ts.isIdentifier(node) || (ts.isPropertyAccessExpression(node) && isName(node.expression));
}

/** A literal that is assigned to takes a value apart, and makes none. */
function isPattern(node: ts.Node): boolean {
  const { parent } = node;
  if (ts.isForOfStatement(parent) || ts.isForInStatement(parent)) return parent.initializer === node;
  return (
    ts.isBinaryExpression(parent) && parent.operatorToken.kind === ts.SyntaxKind.EqualsToken && parent.left === node
  );
}

function isComputed(node: ts.Node): boolean {
  return ts.isPropertyAssignment(node) && ts.isComputedPropertyName(node.name);
}

/** The sites of one file. */
export class Sites {
  readonly all: Site[] = [];

  /** What the file calls `merge`, which an import may rename. */
  readonly merges: Set<string> = new Set(["merge"]);

  constructor(private readonly file: ts.SourceFile) {
    for (const { importClause } of file.statements.filter(ts.isImportDeclaration))
      importClause?.namedBindings?.forEachChild((each) => {
        if (ts.isImportSpecifier(each) && each.propertyName?.text === "merge") this.merges.add(each.name.text);
      });
  }

  rangeOf(node: ts.Node): Range {
    return { start: bare(node).getStart(this.file), end: bare(node).end };
  }

  /** A call of a hook, whose first argument is the number of a new site at `node`. */
  hook(name: string, node: ts.Node, args: ts.Expression[], parts: Part[] = []): ts.Expression {
    const site = factory.createNumericLiteral(this.all.push({ ...this.rangeOf(node), parts }) - 1);
    const callee = factory.createPropertyAccessExpression(factory.createIdentifier(HOOKS), name);
    return ts.setTextRange(factory.createCallExpression(callee, undefined, [site, ...args]), node);
  }
}

/** Undefined for a node that makes and writes nothing. `visit` does the same for what is inside it. */
export function instrument(
  node: ts.Node,
  sites: Sites,
  visit: <Node extends ts.Node>(node: Node) => Node,
  visitChildren: <Node extends ts.Node>(node: Node) => Node,
): ts.Node | undefined {
  function partOf(member: ts.ObjectLiteralElementLike): Part {
    if (!member.name) return {};
    const value = sites.rangeOf(ts.isPropertyAssignment(member) ? member.initializer : member.name);
    return { name: "text" in member.name ? member.name.text : undefined, key: sites.rangeOf(member.name), value };
  }

  /** A computed key gets a literal of its own, in which it is the only one and so can be found. */
  function member(written: ts.ObjectLiteralElementLike): ts.ObjectLiteralElementLike {
    const spread = (source: ts.Expression) => factory.createSpreadAssignment(sites.hook("fields", written, [source]));
    if (ts.isSpreadAssignment(written)) return spread(visit(written.expression));
    if (!isComputed(written)) return visit(written);
    const alone = factory.createObjectLiteralExpression([visit(written)]);
    return spread(sites.hook("computed", written, [alone], [partOf(written)]));
  }

  if (ts.isObjectLiteralExpression(node)) {
    if (isPattern(node)) return node;
    const parts = node.properties.map((each) => (isComputed(each) ? {} : partOf(each)));
    return sites.hook(
      "object",
      node,
      [factory.updateObjectLiteralExpression(node, node.properties.map(member))],
      parts,
    );
  }
  if (ts.isArrayLiteralExpression(node)) {
    if (isPattern(node)) return node;
    if (node.elements.some(ts.isOmittedExpression)) return sites.hook("result", node, [visitChildren(node)]);
    const parts = node.elements.map((item) => (ts.isSpreadElement(item) ? {} : { value: sites.rangeOf(item) }));
    const items = node.elements.map((item) =>
      ts.isSpreadElement(item) ? sites.hook("items", item, [visit(item.expression)]) : visit(item),
    );
    return sites.hook("list", node, [factory.createArrayLiteralExpression(items)], parts);
  }
  if (ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.EqualsToken) {
    const { left, right } = node;
    const isField = ts.isPropertyAccessExpression(left) && ts.isIdentifier(left.name);
    if (!(isField || ts.isElementAccessExpression(left)) || left.expression.kind === ts.SyntaxKind.SuperKeyword) return;
    const name = ts.isElementAccessExpression(left) ? left.argumentExpression : left.name;
    const key = isField ? factory.createStringLiteral(left.name.text) : visit(name as ts.Expression);
    const part = { key: sites.rangeOf(name), value: sites.rangeOf(right) };
    return sites.hook("assign", node, [visit(left.expression), key, visit(right)], [part]);
  }
  if (ts.isThrowStatement(node))
    return factory.updateThrowStatement(node, sites.hook("thrown", node, [visit(node.expression)]));
  if (ts.isAwaitExpression(node)) return sites.hook("result", node, [visitChildren(node)]);
  if (!ts.isCallExpression(node) && !ts.isNewExpression(node)) return;
  // A wrapper would cut an optional chain in two.
  if (node.expression.kind === ts.SyntaxKind.SuperKeyword || ts.isOptionalChain(node)) return;
  const callee = node.expression;
  const copies =
    isName(callee) && (ts.isNewExpression(node) || sites.merges.has(callee.getText().replace(/.*\.\s*/s, "")));
  if (!copies) return sites.hook("result", node, [visitChildren(node)]);
  // The hook needs the arguments too: `copy(site, (...HOOKS) => new Pod(...HOOKS), [{ … }])`.
  const rest = [factory.createSpreadElement(factory.createIdentifier(HOOKS))];
  const call = (ts.isNewExpression(node) ? factory.createNewExpression : factory.createCallExpression)(
    callee,
    [],
    rest,
  );
  const parameter = factory.createParameterDeclaration([], factory.createToken(ts.SyntaxKind.DotDotDotToken), HOOKS);
  const make = factory.createArrowFunction(
    [],
    undefined,
    [parameter],
    undefined,
    undefined,
    ts.setTextRange(call, node),
  );
  return sites.hook("copy", node, [make, factory.createArrayLiteralExpression(node.arguments?.map(visit))]);
}
