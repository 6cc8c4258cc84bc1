// The body of a struct's validator. It loops over the keys that are present, because a manifest sets few of a type's
// fields, and unknown ones then turn up for nothing.
import { _, type Code, Name } from "ajv/dist/core.js";
import type { LoweredSchema } from "../../../lower/schema.js";
import { call, joined, REPORT, VALUE } from "../code.js";
import type { Site } from "../site.js";
import { fieldCheck, presenceChecks } from "./field.js";
import { structTable } from "./struct-table.js";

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
