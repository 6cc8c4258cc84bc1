/** An int or uint is a bigint, a double is a number, and bytes are a list of numbers. */
export type LiteralValue = null | boolean | bigint | number | string | number[];

/**
 * | Kind        | `name`                                     | `operands`                              |
 * | ----------- | ------------------------------------------ | --------------------------------------- |
 * | `literal`   | Its type                                   |                                         |
 * | `name`      | The identifier                             |                                         |
 * | `.`, `.?`   | The field, with its backquotes if any      | What it is selected from                |
 * | `call`      | A function, an operator, or `.` and method | The arguments, after a method's target  |
 * | `list`      |                                            | The items                               |
 * | `map`       |                                            | A key, its value, the next key...       |
 * | `object`    | Its type                                   | A field's name, its value, the next...  |
 *
 * Besides the usual signs, the operators are `?:`, `[]`, `[?]`, and `?` around an optional entry of a literal. A chain
 * of `&&` or of `||` is one call.
 */
export interface SyntaxNode {
  kind: "literal" | "name" | "." | ".?" | "call" | "list" | "map" | "object";
  name: string;
  operands: SyntaxNode[];
  value?: LiteralValue;
}

/** `a.b.c` as text, if the node is no more than that. */
export function qualifiedName(node: SyntaxNode): string | undefined {
  let [rest, fields] = [node, ""];
  for (; rest.kind === "."; rest = rest.operands[0] as SyntaxNode) fields = `.${rest.name}${fields}`;
  return rest.kind === "name" ? rest.name + fields : undefined;
}

export function mentions(root: SyntaxNode, name: string): boolean {
  const pending = [root];
  for (const node of pending) {
    if (node.kind === "name" && node.name === name) return true;
    for (const operand of node.operands) pending.push(operand);
  }
  return false;
}
