// The validator of a rare type: one call, with a table of its fields. See `struct` in the runtime.
import { _, type Code } from "ajv/dist/core.js";
import { InputError } from "../../../input-error.js";
import { joined } from "../code.js";
import type { Site } from "../site.js";
import { fieldCheck, mayBeInherited, presenceHelper } from "./field.js";

/** A table has no place for defaults, for a resource's metadata, or for fields that the type does not name. */
function fitsTable({ properties = {}, additionalProperties, ratcheting }: Site["schema"]): boolean {
  const isPlain = Object.entries(properties).every(
    ([name, field]) => !mayBeInherited(name) && field.default === undefined && !field.objectMeta,
  );
  return isPlain && !additionalProperties && !ratcheting;
}

export function structTable(site: Site, rule: Code | undefined): Code {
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
