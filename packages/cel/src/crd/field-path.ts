// The small JSONPath of a rule's `fieldPath` and of `selectableFields`: `.spec.size`, or `.labels['example.com/tier']`.
import { unescapeMark } from "../syntax/tokens.js";

const STEP = /\.([^.[\]]+)|\['((?:[^'\\]|\\[abfnrtv'\\])*)'\]/gy;

/** The names along a path, or undefined if it is malformed. */
export function parseFieldPath(path: string, allowsBrackets: boolean): string[] | undefined {
  const steps = [...path.matchAll(STEP)];
  if (steps.map(([text]) => text).join("") !== path || (!allowsBrackets && path.includes("["))) return undefined;
  return steps.map(([, name, quoted = ""]) => name ?? quoted.replace(/\\(.)/g, (_, mark) => unescapeMark(mark)));
}
