import {
  mapSchemas,
  mapValues,
  type Schema,
  VALUE_KEYWORD,
  withoutUndefined,
} from "@kubekinds/codegen/internal/compile";
import { canonical, ownValue } from "@kubekinds/runtime/internal";

export const RULES = "x-kubernetes-validations";

/** What a schema demands of the value itself, and what it declares: its type, its parts and its default. */
export function splitKeywords(schema: Schema): [demands: Schema, declarations: Schema] {
  const entries = Object.entries(withoutUndefined(schema));
  // The format of an int-or-string is the model's way to spell its type.
  const isDemand = ([keyword, value]: [string, unknown]): boolean =>
    VALUE_KEYWORD.test(keyword) && value !== "int-or-string";
  return [
    Object.fromEntries(entries.filter(isDemand)),
    Object.fromEntries(entries.filter((entry) => !isDemand(entry))),
  ];
}

/** Without what is only for readers, at any depth. */
export function withoutNotes(root: Schema): Schema {
  return mapSchemas(root, (schema) =>
    withoutUndefined({ ...schema, description: undefined, title: undefined, example: undefined }),
  );
}

function joined<Item>(first: Item[] = [], second: Item[] = []): Item[] | undefined {
  return first.length + second.length > 0 ? [...new Set([...first, ...second])] : undefined;
}

/** Of two limits on a size, only the tighter is kept, since the cost of a rule is estimated from it. */
function withTighterSizes(schema: Schema, demands: Schema): [Schema, Schema] {
  const [own, added] = [{ ...schema }, { ...demands }] as [Record<string, number>, Record<string, number>];
  for (const [keyword, size] of Object.entries(added)) {
    const end = /^(min|max)(?:Length|Items|Properties)$/.exec(keyword)?.[1];
    if (!end) continue;
    own[keyword] = (end === "min" ? Math.max : Math.min)(own[keyword] ?? size, size);
    delete added[keyword];
  }
  return [own, added];
}

/** A schema that demands what both do. A keyword that is taken already goes under `allOf`. */
export function restrict(schema: Schema, added: Schema): Schema {
  const { required, allOf, properties, items, additionalProperties: values, [RULES]: rules, ...keywords } = added;
  const [demands, declarations] = splitKeywords(keywords);
  const [own, rest] = withTighterSizes(schema, demands);
  const isTaken = Object.entries(rest).some(
    ([keyword, value]) => keyword in own && canonical(own[keyword as keyof Schema]) !== canonical(value),
  );
  const part = (ownPart: Schema | undefined, addedPart: Schema | undefined): Schema | undefined =>
    ownPart && addedPart ? restrict(ownPart, addedPart) : ownPart;
  return withoutUndefined({
    ...own,
    ...declarations,
    ...(!isTaken && rest),
    required: joined(own.required, required),
    allOf: joined(joined(own.allOf, allOf), isTaken ? [rest] : []),
    properties:
      own.properties && mapValues(own.properties, (field, name) => part(field, ownValue(properties, name)) as Schema),
    items: part(own.items, items),
    additionalProperties: part(own.additionalProperties, values),
    [RULES]: joined(own[RULES], rules),
  });
}
