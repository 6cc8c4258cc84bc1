// A plan is a checked expression reduced to calls of the library and a few of JavaScript's own operators. It has
// settled everything that CEL means, so that printing it as code and running it cannot differ.
import type * as library from "../library.js";

export type LibraryName = keyof typeof library;

/** `,` runs its first operand and gives its second. */
export type Operator = "!" | "&&" | "||" | "?:" | "," | "==" | "!=" | "===" | "!==" | "<" | "<=" | ">" | ">=";

export type Step =
  | { kind: "constant"; value: string | number | bigint | boolean | null | undefined }
  /** One of the expression's variables, such as `self`. */
  | { kind: "variable"; name: string }
  /** A macro's variable. Its slot is the number of such variables around it. */
  | { kind: "local"; slot: number }
  | { kind: "function"; name: LibraryName }
  | { kind: "call"; callee: Step; args: Step[] }
  | { kind: "array"; items: Step[] }
  | { kind: "lambda"; slots: number[]; body: Step }
  | { kind: "operator"; sign: Operator; operands: Step[] }
  /** A value that never changes, and need be made only once. */
  | { kind: "once"; value: Step }
  /** `celMatches` with a pattern that is written out, for which printed code may need no RE2 engine. */
  | { kind: "match"; pattern: string; text: Step };

export function constant(value: string | number | bigint | boolean | null | undefined): Step {
  return { kind: "constant", value };
}

export function libraryFunction(name: LibraryName): Step {
  return { kind: "function", name };
}

export function call(name: LibraryName, ...args: Step[]): Step {
  return { kind: "call", callee: libraryFunction(name), args };
}

export function array(items: Step[]): Step {
  return { kind: "array", items };
}

export function lambda(slots: number[], body: Step): Step {
  return { kind: "lambda", slots, body };
}

export function operator(sign: Operator, operands: Step[]): Step {
  return { kind: "operator", sign, operands };
}

export function once(value: Step): Step {
  return { kind: "once", value };
}
