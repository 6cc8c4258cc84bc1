// What a field's own schema and description suggest about its values.
import type { Site } from "../schema/site.js";
import { BYTES, FAMILIES, type Family, PERCENTAGES, QUANTITIES, TIMES } from "./vocabulary.js";

export interface Hints {
  /** Quoted and capitalised words, which is how descriptions name the values of fields that have no enum. */
  words: string[];
  numbers: number[];
  families: Family[];
}

const WORD = /["'`]([\w./*:-]{1,60})["'`]|(?<=[a-z,:*-] )([A-Z][A-Za-z\d]+)\b/g;
const cache = new Map<string, Hints>();

function familiesOf({ name, shape }: Site): Family[] {
  if (shape.type === "quantity") return [QUANTITIES];
  if (shape.schema.format === "date-time") return [TIMES];
  if (shape.schema.format === "byte") return [BYTES];
  const named = FAMILIES.filter(({ names }) => names.test(name) || names.test(shape.schema.format ?? ""));
  return shape.type === "int-or-string" ? [...named, PERCENTAGES, QUANTITIES] : named;
}

export function hintsOf(site: Site): Hints {
  let hints = cache.get(site.field);
  if (!hints) {
    const { minimum, maximum, minLength, maxLength, minItems, maxItems, maxProperties } = site.shape.schema;
    const bounds = [minimum, maximum, minLength, maxLength, minItems, maxItems, maxProperties];
    const mentioned = (site.description.match(/(?<![\w./])\d{1,10}\b(?!\.\d)/g) ?? []).map(Number);
    hints = {
      words: [...new Set([...site.description.matchAll(WORD)].map(([, quoted, bare]) => quoted ?? bare ?? ""))],
      numbers: [...new Set([...bounds.filter((bound) => bound !== undefined).map(Number), ...mentioned])],
      families: familiesOf(site),
    };
    cache.set(site.field, hints);
  }
  return hints;
}
