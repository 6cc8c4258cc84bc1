// The body of a struct's validator. It loops over the keys that are present, because a manifest sets few of a type's
// fields, and unknown ones then turn up for nothing.
import { _, type Code, Name } from "ajv/dist/core.js";
import { InputError } from "../../../input-error.js";
import type { LoweredSchema } from "../../../lower/schema.js";
import { call, joined, REPORT, VALUE } from "../code.js";
import type { Site } from "../site.js";
import { fieldCheck, mayBeInherited, presenceChecks, presenceHelper } from "./field.js";

/** A table has no place for defaults, for a resource's metadata, or for fields that the type does not name. */
function fitsTable({ properties = {}, additionalProperties, ratcheting }: Site["schema"]): boolean {
  const isPlain = Object.entries(properties).every(
    ([name, field]) => !mayBeInherited(name) && field.default === undefined && !field.objectMeta,
  );
  return isPlain && !additionalProperties && !ratcheting;
}

/** The validator of a rare type: one call, with a table of its fields. See `struct` in the runtime. */
function structTable(site: Site, rule: Code | undefined): Code {
  const { schema, scope, subschema } = site;
  if (!fitsTable(schema)) throw new InputError("is listed as rare, but is no plain built-in struct");
  const { properties = {}, required = [] } = schema;
  const fields = Object.entries(properties)
    .sort(([a], [b]) => Number(required.includes(b)) - Number(required.includes(a)))
    .map(([name, field]) => ({ name, field, check: scope.asValidator(fieldCheck(field, subschema(field), scope)) }));
  const table = fields.map(({ name, check }) => _`${name}: ${check}`);
  const demands = fields.slice(0, required.length).map(({ field }) => scope.runtime(presenceHelper(field)));
  const presence = required.length > 0 || rule ? _`[${joined(demands, ", ")}]` : undefined;
  return site.call("struct", _`{ ${joined(table, ", ")} }`, presence, rule);
}

const KEY = new Name("key");

function otherFieldCheck({ schema, scope, subschema }: Site): Code {
  const others = schema.additionalProperties;
  if (others) return fieldCheck(others, subschema(others), scope);
  const names = Object.keys(schema.properties ?? {});
  const known = names.some((name) => name.includes(" ")) ? scope.data(names) : names.join(" ");
  return call(scope.runtime("unknownField"), VALUE, REPORT, known);
}

/** Fields with the same check share a case. */
function cases({ schema, scope, subschema }: Site): Code[] {
  const byCheck = new Map<string, { labels: Code[]; check: Code }>();
  for (const [name, field] of Object.entries<LoweredSchema>(schema.properties ?? {})) {
    const check = fieldCheck(field, subschema(field), scope);
    const shared = byCheck.get(String(check)) ?? { labels: [], check };
    shared.labels.push(_`case ${name}:`);
    byCheck.set(String(check), shared);
  }
  return [...byCheck.values()].map(({ labels, check }) => _`${joined(labels, " ")} ${check}; break;`);
}

/** Writes the statements, and gives the check that ends them. A type's own rule runs from there, if all was well shaped. */
export function writeStruct(site: Site): Code {
  const { schema, scope, gen, data } = site;
  const rule = schema.rule && !schema.ruleSource ? scope.rule(schema.rule) : undefined;
  if (scope.target.rareTypes?.includes(schema.title as string)) return structTable(site, rule);
  const branches = joined([...cases(site), _`default: ${otherFieldCheck(site)};`], "\n");
  gen.if(_`!${site.call("enter")}`, () => gen.return(_`false`));
  gen.forIn(KEY, data, (key) => {
    gen.code(_`var ${VALUE} = ${data}[${key}]`);
    gen.code(_`switch (${scope.runtime("at")}(${REPORT}, ${key})) {\n${branches}\n}`);
  });
  if (schema.properties?.metadata?.objectMeta)
    gen.code(call(scope.runtime("requireMetadata"), _`${data}.metadata`, REPORT));
  for (const statement of presenceChecks(site)) gen.code(statement);
  return site.call("leave", rule);
}
