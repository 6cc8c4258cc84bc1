// A CRD is structural: it declares one type for each place, and its alternatives may only restrict values. So a union
// becomes what its forms declare together, and under `anyOf` what each of them demands.
import {
  mapJunctors,
  mapValues,
  type Schema,
  unlessEmpty,
  withoutUndefined,
} from "@kubekinds/codegen/internal/compile";
import { canonical, ownValue } from "@kubekinds/runtime/internal";
import type { Place } from "../faults.js";
import { exactIntegers } from "./numbers.js";
import { escapeText } from "./patterns.js";
import { restrict, splitKeywords, withoutNotes } from "./restrict.js";

/** What the forms have in common, and for each form what it demands beyond that. */
type United = [common: Schema, demands: Schema[]];

const SPELLINGS: Record<string, string> = {
  "x-kubernetes-validations": "rules",
  "x-kubernetes-preserve-unknown-fields": "treatment of unknown fields",
  additionalProperties: "record values",
  nullable: "use of .nullable()",
};

function typeOf({ type, format }: Schema): string {
  return type ?? (format === "int-or-string" ? "integer or string" : "any value");
}

function areAlike(values: unknown[]): boolean {
  return new Set(values.map(canonical)).size <= 1;
}

function uniteFields(forms: Schema[], place: Place): United {
  const names = [...new Set(forms.flatMap((form) => Object.keys(form.properties ?? {})))];
  const fieldsNamed = (name: string): Schema[] => forms.flatMap((form) => ownValue(form.properties, name) ?? []);
  const united = mapValues(Object.fromEntries(names.map((name) => [name, fieldsNamed(name)])), (fields, name) => {
    if (fields.length < forms.length && fields.some((field) => field.default !== undefined))
      place
        .at(name)
        .refuse("has a default in only some forms of a union, and the server would give it to all; use .optional()");
    else if (fields.length < forms.length && forms[0]?.["x-kubernetes-preserve-unknown-fields"])
      place.at(name).refuse("is in only some forms of a union that keeps unknown fields; use z.object() for the forms");
    return unite(fields, place.at(name));
  });
  const demands = forms.map((form): Schema => {
    const properties = mapValues(united, ([, ofFields], name) => {
      const field = ownValue(form.properties, name);
      // No value passes this, since to the server null fits no enum.
      if (!field) return { enum: [null] };
      return unlessEmpty(ofFields[fieldsNamed(name).indexOf(field)] ?? {});
    });
    return withoutUndefined({ properties: unlessEmpty(properties) as Schema["properties"] });
  });
  return [names.length > 0 ? { properties: mapValues(united, ([common]) => common) } : {}, demands];
}

function asNumber(form: Schema): Schema {
  if (form.type !== "integer") return form;
  const { enum: values, format: _format, ...rest } = form;
  return restrict({ ...rest, type: "number" }, values ? exactIntegers(values) : { multipleOf: 1 });
}

function unite(given: Schema[], place: Place): United {
  const forms = given.some(({ type }) => type === "number") ? given.map(asNumber) : given;
  const [first = {}] = forms;
  const nothingMore = forms.map(() => ({}));
  if (areAlike(forms.map(withoutNotes))) return [first, nothingMore];
  const types = [...new Set(forms.map(typeOf))];
  if (types.length > 1) {
    const message = `has forms of the types ${types.join(" and ")}, but a CRD has one type for each place; give each type a field of its own, or use z.unknown()`;
    return [place.refuse(message), nothingMore];
  }
  const [fields, ofFields] = uniteFields(forms, place);
  const [items, ofItems] = first.items
    ? unite(
        forms.map((form) => form.items as Schema),
        place.entry,
      )
    : [];
  const declared = forms.map((form) => {
    const { properties: _properties, items: _items, ...declarations } = splitKeywords(withoutNotes(form))[1];
    return declarations as Record<string, unknown>;
  });
  const differing = Object.keys(Object.assign({}, ...declared)).find(
    (keyword) => !areAlike(declared.map((form) => form[keyword])),
  );
  if (differing) {
    const subject = SPELLINGS[differing] ?? differing;
    place.refuse(
      `has forms that differ in their ${subject}, which a CRD states once; make them alike, or state it on the union`,
    );
  }
  const common: Schema = { ...splitKeywords(first)[1], ...fields, items };
  const required = first.required?.filter((name) => forms.every((form) => form.required?.includes(name)));
  if (required?.length) common.required = required;
  for (const note of ["description", "title", "example"])
    if (!areAlike(forms.flatMap((form) => Reflect.get(form, note) ?? []))) Reflect.deleteProperty(common, note);
  if (forms.every((form) => form.enum)) common.enum = [...new Set(forms.flatMap((form) => form.enum))];
  // A rule's cost is estimated from these.
  for (const keyword of ["maxLength", "maxItems", "maxProperties"] as const) {
    if (forms.every((form) => form[keyword] !== undefined))
      common[keyword] = Math.max(...forms.map((form) => form[keyword] as number));
  }
  const demands = forms.map((form, index) => {
    const own = { ...splitKeywords(form)[0], ...ofFields[index], items: unlessEmpty(ofItems?.[index] ?? {}) };
    // In a junctor, a format of an integer says nothing, and a null would meet an enum.
    if (form.type === "integer") own.format = undefined;
    return withoutUndefined(form.nullable && own.enum ? { allOf: [withoutUndefined(own)] } : own);
  });
  return [withoutUndefined(common), demands];
}

function ofOneType(forms: Schema[], junctor: "anyOf" | "oneOf", place: Place): Schema {
  const [common, demands] = unite(forms, place);
  const saysMore = demands.some((form) => Object.keys(form).some((keyword) => keyword !== "enum"));
  const passesAll = demands.some((form) => !unlessEmpty(form));
  const isNeeded = junctor === "oneOf" ? forms.length > 1 : saysMore && !passesAll;
  return isNeeded ? restrict(common, { [junctor]: demands }) : common;
}

/** Each keyword passes the values of other types, but for `enum` and `format`. */
function forItsOwnType({ type, enum: values, format, anyOf, ...schema }: Schema, place: Place): Schema {
  const [demands, { description: _description, ...declarations }] = splitKeywords(schema);
  if (unlessEmpty(declarations) || demands.not || demands.oneOf || (format && type === "string"))
    place.refuse(
      "is an integer or a string with a format, a rule or a lookahead of its own; state it on the union with rule()",
    );
  if (anyOf) return restrict(demands, { anyOf: anyOf.map((form) => forItsOwnType({ ...form, type }, place)) });
  if (!values) return demands;
  if (type === "integer") return restrict(demands, exactIntegers(values));
  return restrict(demands, { pattern: `^(?:${(values as string[]).map(escapeText).join("|")})$` });
}

const KEYWORDS_FOR: Record<string, RegExp> = { integer: /imum$|^multipleOf$/, string: /^pattern$|Length$/ };

/** What an int-or-string demands of the values of one type. */
function halfOf(schema: Schema, type: "integer" | "string"): Schema {
  const other = KEYWORDS_FOR[type === "integer" ? "string" : "integer"] as RegExp;
  const own = Object.entries(schema).filter(([keyword]) => keyword !== "format" && !other.test(keyword));
  return { ...Object.fromEntries(own), ...mapJunctors(schema, (part) => halfOf(part, type)) };
}

function halvesOf(form: Schema): Schema[] {
  return form.format === "int-or-string"
    ? (["integer", "string"] as const).map((type) => ({ ...halfOf(form, type), type }))
    : [form];
}

/** The schema of a value that may have any of the forms or, under `oneOf`, exactly one. */
export function unionOf(given: Schema[], junctor: "anyOf" | "oneOf", place: Place): Schema {
  const forms = given.filter((form) => form !== NULL).flatMap(({ nullable: _nullable, ...form }) => halvesOf(form));
  const nullables = given.filter((form) => form.nullable).length;
  const nullable = (junctor === "oneOf" ? nullables === 1 : nullables > 0) || undefined;
  if (forms.length === 0) return nullable ? NULL : place.refuse("has no value that JSON can hold; leave it out");
  const [integers, strings] = ["integer", "string"].map((type) => forms.filter((form) => form.type === type)) as [
    Schema[],
    Schema[],
  ];
  if (integers.length === 0 || strings.length === 0 || integers.length + strings.length < forms.length)
    return withoutUndefined({ ...ofOneType(forms, junctor, place), nullable });
  const halves = [integers, strings].map((half) => forItsOwnType(ofOneType(half, junctor, place), place));
  return halves.reduce(restrict, { format: "int-or-string", nullable });
}

/** Stands for `z.null()`, which a CRD can state only as a part of a union. */
export const NULL: Schema = { nullable: true };

/** The schema of an enum or a literal. */
export function enumOf(values: unknown[], place: Place): Schema {
  const defined = values.filter((value) => value !== undefined);
  const forms = ["string", "integer", "number", "boolean"].flatMap((type): Schema | [] => {
    const members = defined.filter((value) => (Number.isInteger(value) ? "integer" : typeof value) === type);
    return members.length > 0 ? { type: type as Schema["type"], enum: members } : [];
  });
  if (defined.some((value) => typeof value === "bigint")) return place.refuse("has a bigint; use a number");
  return unionOf(defined.includes(null) ? [...forms, NULL] : forms, "anyOf", place);
}
