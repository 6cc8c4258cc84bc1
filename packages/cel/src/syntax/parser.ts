// A recursive descent parser for the grammar in CEL's language definition.
import { show } from "@kubekinds/runtime/internal";
import { CelError } from "../cel-error.js";
import { isReservedWord, readLiteral, tokenize } from "./tokens.js";
import { qualifiedName, type SyntaxNode } from "./tree.js";

// These limits are cel-go's.
const MAX_CHARACTERS = 100_000;
const MAX_DEPTH = 250;

const FIELD_NAME = /^(?!(?:true|false|null|in)$)[a-z_]\w*$|^`./i;
/** From the loosest to the tightest. */
const BINARY_OPERATORS = [/^\|\|$/, /^&&$/, /^(?:[<>]=?|[=!]=|in)$/, /^[-+]$/, /^[*/%]$/];

function call(name: string, operands: SyntaxNode[]): SyntaxNode {
  return { kind: "call", name, operands };
}

export function parse(source: string): SyntaxNode {
  if (source.length > MAX_CHARACTERS && [...source].length > MAX_CHARACTERS)
    throw new CelError(`it is longer than ${MAX_CHARACTERS} characters`);
  const tokens = tokenize(source);
  let position = 0;
  let depth = 0;

  function peek(): string {
    return tokens[position] ?? "";
  }

  function accept(token: string): boolean {
    return peek() === token && ++position > 0;
  }

  function unexpected(): never {
    throw new CelError(peek() ? `${show(peek())} is out of place` : "it ends too soon");
  }

  function expect(token: string): void {
    if (!accept(token)) unexpected();
  }

  function fieldName(): string {
    return FIELD_NAME.test(peek()) ? (tokens[position++] as string) : unexpected();
  }

  /** `end` is the token that must follow. */
  function expression(end?: string): SyntaxNode {
    if (++depth > MAX_DEPTH) throw new CelError(`it nests more than ${MAX_DEPTH} deep`);
    let node = binary(0);
    if (accept("?")) {
      const whenTrue = binary(0);
      expect(":");
      node = call("?:", [node, whenTrue, expression()]);
    }
    if (end !== undefined) expect(end);
    depth--;
    return node;
  }

  function binary(level: number): SyntaxNode {
    const signs = BINARY_OPERATORS[level];
    if (!signs) return unary();
    let node = binary(level + 1);
    for (let sign = peek(); signs.test(sign); sign = peek()) {
      position++;
      const right = binary(level + 1);
      if (level < 2 && node.kind === "call" && node.name === sign) node.operands.push(right);
      else node = call(sign, [node, right]);
    }
    return node;
  }

  /** A minus sign is part of an int or a double, which is how the least int can be written. */
  function isAtNegativeNumber(): boolean {
    return peek() === "-" && /^\.?\d[^u]*$/i.test(tokens[position + 1] ?? "");
  }

  function unary(): SyntaxNode {
    const sign = peek() === "-" ? "-" : "!";
    let count = 0;
    while ((count > 0 || !isAtNegativeNumber()) && accept(sign)) count++;
    // cel-go cancels each pair of signs before it looks at types.
    return count % 2 ? call(sign, [member()]) : member();
  }

  function member(): SyntaxNode {
    let node = primary();
    for (;;) {
      if (accept(".")) {
        const kind = accept("?") ? ".?" : ".";
        const name = fieldName();
        node = kind === "." && accept("(") ? call(`.${name}`, callArguments([node])) : { kind, name, operands: [node] };
      } else if (accept("[")) node = call(accept("?") ? "[?]" : "[]", [node, expression("]")]);
      else if (accept("{")) node = aggregate("object", qualifiedName(node) ?? unexpected());
      else return node;
    }
  }

  function primary(): SyntaxNode {
    const isNegative = isAtNegativeNumber() && accept("-");
    const literal = readLiteral(peek(), isNegative);
    if (literal) {
      position++;
      return literal;
    }
    if (accept("(")) return expression(")");
    if (accept("[")) return aggregate("list");
    if (accept("{")) return aggregate("map");
    // A leading dot says that a name is global, as every name in Kubernetes is.
    accept(".");
    if (isReservedWord(peek()) || peek().startsWith("`")) unexpected();
    const name = fieldName();
    return accept("(") ? call(name, callArguments([])) : { kind: "name", name, operands: [] };
  }

  /** What follows the opening bracket. A comma may come last, and even alone. */
  function aggregate(kind: "list" | "map" | "object", name = ""): SyntaxNode {
    const end = kind === "list" ? "]" : "}";
    const operands: SyntaxNode[] = [];
    for (let hasMore = !accept(","); hasMore && peek() !== end; hasMore = accept(",")) {
      const isOptional = accept("?");
      if (kind === "map") operands.push(expression());
      if (kind === "object") operands.push({ kind: "literal", name: "string", operands: [], value: fieldName() });
      if (kind !== "list") expect(":");
      operands.push(isOptional ? call("?", [expression()]) : expression());
    }
    expect(end);
    return { kind, name, operands };
  }

  function callArguments(operands: SyntaxNode[]): SyntaxNode[] {
    if (accept(")")) return operands;
    do operands.push(expression());
    while (accept(","));
    expect(")");
    return operands;
  }

  return expression("");
}
