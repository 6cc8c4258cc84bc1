// The words and the comments of a module, for a frame that must hide some of them and for the comments that ignore issues.
import ts from "typescript";
import type { Range } from "./instrument.js";

export interface Token extends Range {
  /** What a literal or a key says, unless it names a module. */
  value: string | undefined;
  /** It is a key with no quotes. */
  isKey: boolean;
}

export interface Comment extends Range {
  /** The statement, field or item that starts on its line or, if it stands alone, next. */
  subject: Range;
}

function* nodesOf(node: ts.Node, file: ts.SourceFile): Generator<ts.Node> {
  for (const child of node.getChildren(file)) {
    if (ts.isJSDoc(child)) continue;
    if (child.kind !== ts.SyntaxKind.SyntaxList) yield child;
    yield* nodesOf(child, file);
  }
}

const HOLDERS_OF_KEYS: ((node: ts.Node) => boolean)[] = [
  ts.isObjectLiteralElement,
  ts.isEnumMember,
  ts.isPropertyDeclaration,
  ts.isPropertyAccessExpression,
];

/** The name of a property, where it is set or read. A variable's is none. */
function isKey(token: ts.Node): token is ts.Identifier {
  if (!ts.isIdentifier(token)) return false;
  const { parent } = token;
  if (ts.isBindingElement(parent)) return token === (parent.propertyName ?? parent.name);
  return (parent as ts.NamedDeclaration).name === token && HOLDERS_OF_KEYS.some((is) => is(parent));
}

function textOf(token: ts.Node): string | undefined {
  if (!ts.isLiteralExpression(token) && !ts.isTemplateLiteralToken(token) && !isKey(token)) return undefined;
  return token === (token.parent as ts.ImportDeclaration | undefined)?.moduleSpecifier ? undefined : token.text;
}

export function tokensOf(file: ts.SourceFile): Token[] {
  const tokens = [...nodesOf(file, file)].filter(ts.isToken);
  return tokens.map((token) => ({
    start: token.getStart(file),
    end: token.end,
    value: textOf(token),
    isKey: ts.isIdentifier(token),
  }));
}

export function commentsOf(file: ts.SourceFile): Comment[] {
  const lineOf = (offset: number): number => file.getLineAndCharacterOfPosition(offset).line;
  /** By line, all that starts on it. */
  const subjects = new Map<number, Range>();
  const found = new Map<number, Range & { line: number }>();
  for (const node of nodesOf(file, file)) {
    const start = node.getStart(file);
    const subject = subjects.get(lineOf(start)) ?? { start, end: start };
    subjects.set(lineOf(start), { ...subject, end: Math.max(subject.end, node.end) });
    for (const { pos, end } of ts.getLeadingCommentRanges(file.text, node.pos) ?? [])
      found.set(pos, { start: pos, end, line: lineOf(start) });
    for (const { pos, end } of (node.pos > 0 && ts.getTrailingCommentRanges(file.text, node.pos)) || [])
      found.set(pos, { start: pos, end, line: lineOf(pos) });
  }
  return [...found.values()].map(({ line, ...range }) => ({ ...range, subject: subjects.get(line) ?? range }));
}
