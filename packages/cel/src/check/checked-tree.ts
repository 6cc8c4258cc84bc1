import type { LiteralValue, SyntaxNode } from "../syntax/tree.js";
import type { Environment } from "./environment.js";
import type { Overload } from "./signatures.js";
import type { CelType } from "./types.js";

/**
 * A syntax node with its type. A `name` is now a variable, a field has lost its backquotes, and there are three more
 * kinds:
 *
 * | Kind    | `name`         | `operands`                                   |
 * | ------- | -------------- | -------------------------------------------- |
 * | `type`  | Such as `int`  |                                              |
 * | `has`   | The field      | What might have it                           |
 * | `macro` | Such as `.all` | Its target, then the expressions in its body |
 */
export interface CheckedNode {
  kind: SyntaxNode["kind"] | "type" | "has" | "macro";
  name: string;
  operands: CheckedNode[];
  type: CelType;
  value?: LiteralValue;
  /** Of a call: those that its operands may turn out to suit. */
  overloads?: Overload[];
  /** Of a macro: the names that it declares for its body. */
  variables?: string[];
}

export interface CheckContext extends Environment {
  depth: number;
  /** Inside a call of `format`, the one place where a literal may always mix types. */
  isInFormat?: boolean;
  check: (node: SyntaxNode, context: CheckContext) => CheckedNode;
}
