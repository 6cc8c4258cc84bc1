// `properties`, `items` and their like where they only add to a structural schema: under allOf, anyOf, oneOf and not, and
// in what a CRD demands beyond a shared type. They know no unknown fields, and pass a value of another type.
import { _, type Code } from "ajv/dist/core.js";
import type { LoweredSchema } from "../../../lower/schema.js";
import { type Check, call, isTrivial, joined, REPORT, VALUE } from "../code.js";
import type { Keyword, Site } from "../site.js";
import { presenceChecks } from "./field.js";

/** The server applies only `enum` to a null. The helpers skip the validator for one, so they get the enum as well. */
function membersOf(part: LoweredSchema, { scope }: Site): Code | undefined {
  return part.enum && scope.data(part.enum);
}

function fieldsCheck(site: Site): Check {
  const { schema, scope } = site;
  if (schema.decodeAs === "struct") return undefined;
  const statements = [
    ...Object.entries(schema.properties ?? {}).flatMap(([name, field]) => {
      const check = site.subschema(field);
      if (isTrivial(check)) return [];
      return call(scope.runtime("field"), VALUE, REPORT, name, scope.asValidator(check), membersOf(field, site));
    }),
    ...presenceChecks(site, VALUE),
    ...(schema.absent ? [call(scope.runtime("absentFields"), VALUE, REPORT, scope.data(schema.absent))] : []),
  ];
  if (statements.length === 0) return undefined;
  return site.call("someFields", scope.constant(_`(${VALUE}, ${REPORT}) => { ${joined(statements, "; ")}; }`));
}

function entriesKeyword(keyword: "items" | "additionalProperties", helper: string): Keyword {
  const check = (site: Site): Check[] => {
    const { schema, scope } = site;
    const entry = schema[keyword];
    if (schema.decodeAs || !entry) return [];
    return [
      !!schema.uniqueBy?.length && site.call("pairedBy", scope.data(schema.uniqueBy)),
      site.call(helper, scope.asValidator(site.subschema(entry)), membersOf(entry, site)),
    ];
  };
  return { keywords: [keyword], check };
}

export const NESTED_KEYWORDS: readonly Keyword[] = [
  { keywords: ["properties", "required", "absent"], check: fieldsCheck },
  entriesKeyword("items", "everyItem"),
  entriesKeyword("additionalProperties", "everyValue"),
];
