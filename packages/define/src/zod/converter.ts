// Reads a Zod schema as a CRD's. Zod's own `toJSONSchema` will not do, since it leaves out what it cannot say.
import { mapValues, type Schema } from "@kubekinds/codegen/internal/compile";
import { canonical, describeType, formatField, toPlain } from "@kubekinds/runtime/internal";
import { mayLackOf, type StructDefinition } from "@kubekinds/runtime/zod";
import * as z from "zod";
import { ANY_VALUE, Place } from "../faults.js";
import { checksOf, withChecks, withMeta } from "./annotations.js";
import { numberSchema } from "./numbers.js";
import { asOwnStruct, parsedText, withMerging } from "./own-schemas.js";
import { patternDemands } from "./patterns.js";
import { restrict, withoutNotes } from "./restrict.js";
import { enumOf, NULL, unionOf } from "./unions.js";

type Source = z.core.$ZodType;

const MAX_DEPTH = 100;
/** A CRD of this many schemas is already too large to store. */
const MAX_SCHEMAS = 200_000;

const CHANGES_VALUE = "changes its value, and the server stores a value as it is; do that where the object is read";

/** What to say of each type that a CRD lacks. */
const WAYS_OUT: Record<string, string> = {
  pipe: `is a transform or a pipe, and the server runs no JavaScript; state the input's schema, and convert where the object is read`,
  transform: CHANGES_VALUE,
  catch: "replaces a wrong value, which the server can only refuse; use .default()",
  custom: "is checked by JavaScript, which the server cannot run; use a plain schema with rule()",
  bigint: "is a bigint; use z.int()",
  date: "is a Date, which JSON lacks; use z.iso.datetime()",
  map: "is a Map, which JSON lacks; use z.record()",
  set: "is a Set, which JSON lacks; use z.array().check(listSet())",
  tuple: "is a tuple, and a CRD has one schema for all items; use z.object(), or z.array().length()",
  intersection: "is an intersection; join objects with .extend(), and chain the checks of anything else",
};

/** `z.json()` holds itself, but a CRD can say the same. */
function isJson(schema: z.core.$ZodLazy): boolean {
  const { options = [] } = (schema._zod.innerType?._zod?.def ?? {}) as Partial<z.core.$ZodUnionDef>;
  const forms = options.map((option) => {
    const { type, checks, element, valueType } = (option?._zod?.def ?? {}) as z.core.$ZodArrayDef &
      Partial<Pick<z.core.$ZodRecordDef, "valueType">>;
    return checks?.length || (element ?? valueType ?? schema) !== schema ? "" : type;
  });
  return forms.join() === "string,number,boolean,null,array,record";
}

/** `z.never().optional()` says that an object does not have a field, which another form of its union has. */
function isBarred(field: Source): boolean {
  const { type, innerType } = (field?._zod?.def ?? {}) as Partial<z.core.$ZodOptionalDef>;
  return type === "optional" && ["never", "undefined"].includes(innerType?._zod.def.type ?? "");
}

export class Converter {
  /** The schemas being read, from the outermost. */
  readonly #open: Set<Source> = new Set();
  readonly #defaults: [field: Source, value: unknown, Place][] = [];
  #count = 0;

  /** The schema of a field, a list's items or a record's values. */
  part(source: Source, place: Place): Schema {
    const schema = this.#convert(source, place);
    return schema === NULL
      ? place.refuse("can only be null; use .nullable() on the type that it has otherwise")
      : schema;
  }

  /** An object with these fields. Those in `mayLack` are not required, whatever their schemas say. */
  fields(shape: z.core.$ZodShape, place: Place, mayLack?: ReadonlySet<string>): Schema {
    const required: string[] = [];
    const properties = mapValues(shape, (source, name) => {
      const faults = place.faults.length;
      const schema = this.part(source, place.at(name));
      if (place.faults.length > faults) return schema;
      if (source._zod.optin === undefined && !mayLack?.has(name)) required.push(name);
      const fallback = source._zod.optin && this.#defaultOf(source, place.at(name));
      return fallback === undefined ? schema : { ...schema, default: fallback };
    });
    const hasFields = Object.keys(shape).length > 0;
    return { type: "object", ...(required.length > 0 && { required }), ...(hasFields && { properties }) };
  }

  /** Call it last: Zod hides whether a default is a function, so it is asked again once some time has passed. */
  refuseChangingDefaults(): void {
    for (const [source, value, place] of this.#defaults) {
      if (canonical(toPlain(parseField(source).data?.field)) === canonical(value)) continue;
      place.refuse(
        "has a default that differs each time, and a CRD's is fixed; use .optional(), and set it in the controller",
      );
    }
  }

  #defaultOf(source: Source, place: Place): unknown {
    const first = parseField(source);
    const value = toPlain(first.data?.field);
    if (value === null) place.refuse("has the default null, which the server reads as no default; use .nullish()");
    // Zod gives a `.default()` unchecked. So does the server inside a map, and it fills in the defaults within.
    const { data, error } = value == null ? first : parseField(source, { field: value });
    // A rule that does not compile is reported as that, later.
    for (const { path, message } of error?.issues.filter((issue) => !("params" in issue && issue.params?.unchecked)) ??
      []) {
      const within = formatField(path.slice(1) as string[]);
      place.refuse(`has a default that does not fit its schema${within && ` at ${within}`}: ${message}`);
    }
    if (data && canonical(data.field) !== canonical(value))
      place.refuse("has a default that its own schema would change, as by filling in fields; use .prefault()");
    if (value !== undefined) this.#defaults.push([source, value, place]);
    return value;
  }

  #convert(source: Source, place: Place): Schema {
    if (!source?._zod)
      return place.refuse(`is ${describeType(source)}, but must be a schema of Zod 4, such as z.object({ … })`);
    if (this.#count++ >= MAX_SCHEMAS)
      return this.#count > MAX_SCHEMAS + 1 ? ANY_VALUE : place.refuse(`is past the limit of ${MAX_SCHEMAS} schemas`);
    if (this.#open.has(source) || this.#open.size >= MAX_DEPTH)
      return place.refuse(
        `holds itself or is over ${MAX_DEPTH} schemas deep; spell out the levels that you need, or use z.unknown()`,
      );
    this.#open.add(source);
    const faults = place.faults.length;
    const structure = withMerging(parsedText(source) ?? this.#structure(source, place), source);
    this.#open.delete(source);
    // The checks of a type that is refused would only add false faults.
    if (place.faults.length > faults && !structure.type) return structure;
    const schema = withChecks(withMeta(structure, source), source, place);
    return structure === NULL ? NULL : schema;
  }

  #structure(source: Source, place: Place): Schema {
    const { def, traits } = (source as z.core.$ZodTypes)._zod;
    if ("coerce" in def && def.coerce) return place.refuse(CHANGES_VALUE);
    switch (def.type) {
      case "string":
      case "boolean":
        return { type: def.type };
      case "number":
        return numberSchema(checksOf(source), traits.has("KubernetesInt64"), place);
      case "template_literal":
        return { type: "string", ...patternDemands(source._zod.pattern as RegExp, place) };
      case "enum":
      case "literal":
        return enumOf([...(source._zod.values ?? []), ...(traits.has("KubernetesEnum") ? [""] : [])], place);
      case "null":
        return NULL;
      case "any":
      case "unknown":
        return { ...ANY_VALUE, nullable: true };
      case "nullable":
        return { ...this.part(def.innerType, place), nullable: true };
      case "optional":
      case "nonoptional":
      case "default":
      case "prefault":
      case "readonly":
        return this.#convert(def.innerType, place);
      case "lazy": {
        const lazy = source as z.core.$ZodLazy;
        return isJson(lazy) ? { ...ANY_VALUE, nullable: true } : this.#convert(lazy._zod.innerType, place);
      }
      case "array":
        return { type: "array", items: this.part(def.element, place.entry) };
      case "object":
        return this.#object(def, place);
      case "record":
        return this.#record(def, place);
      case "union":
        return this.#union(def, traits.has("$ZodXor"), place);
      default:
        return place.refuse(WAYS_OUT[def.type] ?? `is of the type "${def.type}", which JSON lacks; leave it out`);
    }
  }

  #union({ options }: z.core.$ZodUnionDef, isExclusive: boolean, place: Place): Schema {
    const faults = place.faults.length;
    const present = options.filter((option) => option?._zod?.def.type !== "undefined");
    const forms = present.map((option) => this.#convert(option, place));
    return place.faults.length > faults ? ANY_VALUE : unionOf(forms, isExclusive ? "oneOf" : "anyOf", place);
  }

  #object(definition: z.core.$ZodObjectDef, place: Place): Schema {
    const { shape, catchall } = definition;
    const struct = "original" in definition ? (definition as StructDefinition) : undefined;
    const barred = Object.keys(shape).filter((name) => isBarred(shape[name] as Source));
    const kept = Object.fromEntries(Object.entries(shape).filter(([name]) => !barred.includes(name)));
    const fields = this.fields(kept, place, struct && mayLackOf(struct));
    const isClosed = !catchall || catchall._zod.def.type === "never";
    const open = (): Schema =>
      barred.reduce(
        (all, name) => restrict(all, { not: { required: [name] } }),
        this.#withOthers(fields, catchall as Source, place),
      );
    const schema = isClosed ? fields : open();
    return struct ? asOwnStruct(schema, struct, place) : schema;
  }

  #withOthers(fields: Schema, others: Source, place: Place): Schema {
    const values = this.part(others, place.entry);
    if (canonical(values) === canonical({ ...ANY_VALUE, nullable: true })) return { ...fields, ...ANY_VALUE };
    if (!fields.properties) return { ...fields, additionalProperties: values };
    return place.refuse("has both fields and a catchall, and a CRD may have only one; move the others to a z.record()");
  }

  #record({ keyType, valueType, partial, mode }: z.core.$ZodRecordDef, place: Place): Schema {
    const ofKeys = new Place();
    const { enum: listed, type, ...more } = withoutNotes(this.part(keyType, ofKeys));
    const names = listed && keyType._zod.values;
    if (ofKeys.faults.length > 0 || Object.keys(more).length > 0 || !(names || (!listed && type === "string")))
      return place.refuse(
        `restricts its keys, which a CRD does only in CEL; use z.string() for them, and rule("self.all(key, …)")`,
      );
    if (names) {
      const shape: z.core.$ZodShape = Object.fromEntries([...names].map((name) => [name, valueType]));
      const takesAnything = ["any", "unknown"].includes(valueType._zod.def.type);
      // Zod looks only at the keys that a partial record has, so those that it lacks get no default.
      const schema: Schema = partial
        ? { type: "object", properties: mapValues(shape, (value, name) => this.part(value, place.at(name))) }
        : this.fields(shape, place, new Set(takesAnything ? Object.keys(shape) : []));
      return { ...schema, ...(mode === "loose" && ANY_VALUE) };
    }
    return this.#withOthers({ type: "object" }, valueType, place);
  }
}

/** What Zod makes of a field of an object, which by default lacks it. */
function parseField(field: Source, object: object = {}): z.ZodSafeParseResult<{ field: unknown }> {
  return z.object({ field }).safeParse(object, { jitless: true });
}
