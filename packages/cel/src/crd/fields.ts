import { ownValue } from "@kubekinds/runtime/internal";
import { isReservedWord, unescapeMark } from "../syntax/tokens.js";

// How a CRD's rules spell its fields (Escape in k8s.io/apiserver/pkg/cel): `a-b` is `a__dash__b`, and `if` is `__if__`.

const WORDS: Record<string, string> = { __: "underscores", ".": "dot", "-": "dash", "/": "slash" };
const SIGNS: Record<string, string> = { underscores: "__", dot: ".", dash: "-", slash: "/" };

export function escapeField(name: string): string {
  return isReservedWord(name) ? `__${name}__` : name.replace(/__|[./-]/g, (sign) => `__${WORDS[sign]}__`);
}

/** The name in JSON of a field as a rule spells it. */
export function unescapeField(spelling: string): string {
  const word = /^__(\w+)__$/.exec(spelling)?.[1];
  if (word && isReservedWord(word)) return word;
  return spelling.replace(/__([a-z]+)__/g, (escaped, name: string) => ownValue(SIGNS, name) ?? escaped);
}

/** The small JSONPath of a rule's `fieldPath` and of `selectableFields`: `.spec.size`, or `.labels['example.com/tier']`. */
const STEP = /\.([^.[\]]+)|\['((?:[^'\\]|\\[abfnrtv'\\])*)'\]/gy;

/** The names along a path, or undefined if it is malformed. */
export function parseFieldPath(path: string, allowsBrackets: boolean): string[] | undefined {
  const steps = [...path.matchAll(STEP)];
  if (steps.map(([text]) => text).join("") !== path || (!allowsBrackets && path.includes("["))) return undefined;
  return steps.map(([, name, quoted = ""]) => name ?? quoted.replace(/\\(.)/g, (_, mark) => unescapeMark(mark)));
}
