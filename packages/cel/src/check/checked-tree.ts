// What the parts of the checker hand one another.
import { CelError } from "../cel-error.js";
import type { LiteralValue, SyntaxNode } from "../syntax/tree.js";
import type { Overload } from "./signatures.js";
import type { CelType, Scope } from "./types.js";

/** What an expression may use where it stands. */
export interface Environment {
  scope: Scope;
  /** The minor version that is to accept the expression as a new one. Infinity for one that is stored already. */
  release: number;
  /** Libraries that this place has in every release. */
  libraries?: readonly ("bindings" | "jsonpatch" | "semver")[];
  /**
   * Also takes what CEL can run and the API server refuses: literals that mix types, comparisons of unlike types,
   * malformed constants, and field names in backquotes.
   */
  isLenient?: boolean;
  /** Whether a regular expression is well-formed. Without it, only lookarounds are found. */
  isPattern?: (text: string) => boolean;
}

export function hasLibrary({ libraries = [] }: Environment, library: string): boolean {
  return (libraries as string[]).includes(library);
}

export function requireRelease(what: string, since: number, { release }: Environment): void {
  if (!(release >= since))
    throw new CelError(since ? `${what} needs Kubernetes 1.${since}` : `there is no ${what} here`);
}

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
