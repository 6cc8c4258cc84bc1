// How a CRD's rules spell its fields (Escape in k8s.io/apiserver/pkg/cel): `a-b` is `a__dash__b`, and `if` is `__if__`.
import { ownValue } from "@kubekinds/runtime/internal";
import { isReservedWord } from "../syntax/tokens.js";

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
