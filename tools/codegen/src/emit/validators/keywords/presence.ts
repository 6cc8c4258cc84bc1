import { ownValue } from "@kubekinds/runtime/internal";
import { _, type Code, type Name } from "ajv/dist/core.js";
import type { LoweredSchema } from "../../../lower/schema.js";
import { call, REPORT } from "../code.js";
import type { Site } from "../site.js";

/** An instance of a class has two methods besides what every object inherits. */
export function mayBeInherited(name: string): boolean {
  return name in Object.prototype || name === "validate" || name === "toJSON";
}

/** The helper that demands a required field of a built-in type. */
export function presenceHelper(field: LoweredSchema | undefined): string {
  return field?.nonEmpty ? "requireFilled" : "requirePresent";
}

/** Statements that fill in defaults and demand required fields, once `object` has been entered. */
export function presenceChecks({ schema, scope, data }: Site, object: Name = data): Code[] {
  const { properties = {}, required = [], ratcheting, decodeAs } = schema;
  const fillIn = Object.entries(properties).flatMap(([name, field]) =>
    field.default === undefined
      ? []
      : call(scope.runtime("defaultField"), object, REPORT, name, scope.data(field.default), field.nullable),
  );
  const demand = (name: string): Code => {
    const field = ownValue(properties, name);
    // Only a struct knows which of its own fields are nullable. Elsewhere, a null that has outlived pruning counts as set.
    if (ratcheting)
      return call(
        scope.runtime("requireField"),
        object,
        REPORT,
        name,
        decodeAs !== "struct" || !field || field.nullable,
      );
    const value = mayBeInherited(name) ? call(scope.runtime("ownValue"), object, name) : _`${object}[${name}]`;
    return call(scope.runtime(presenceHelper(field)), value, REPORT, name);
  };
  return [...fillIn, ...required.map(demand)];
}
