import { dereference, type Library } from "../model/library.js";
import type { ApiPackage, Schema } from "../model/schema.js";

/** The package being lowered. */
export interface Context {
  owner: ApiPackage;
  library: Library;
  /**
   * The server prunes, defaults and validates its objects by their CRD. Otherwise it decodes them into Go structs, where
   * null and the zero value both mean unset, and validates them with code.
   */
  isCustom: boolean;
}

/** The schema that says what a value is, past any references. */
export function resolved(schema: Schema, { owner, library }: Context): Schema {
  return dereference(schema, owner, library).schema;
}
