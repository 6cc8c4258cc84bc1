// The validator of a rare type: one call, with a table of its fields. See `struct` in the runtime.
import { _, type Code } from "ajv/dist/core.js";
import { InputError } from "../../../input-error.js";
import { joined } from "../code.js";
import type { Site } from "../site.js";
import { fieldCheck } from "./field.js";
import { mayBeInherited, presenceHelper } from "./presence.js";

function table(entries: [name: string, value: Code][]): Code {
  const members = entries.map(([name, value]) => _`${name}: ${value}`);
  return _`{ ${joined(members, ", ")} }`;
}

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
  const fields = table(
    Object.entries(properties).map(([name, field]) => [
      name,
      scope.asValidator(fieldCheck(field, subschema(field), scope)),
    ]),
  );
  const demands = table(required.map((name) => [name, scope.runtime(presenceHelper(properties[name]))]));
  return site.call("struct", fields, required.length > 0 || rule ? demands : undefined, rule);
}
