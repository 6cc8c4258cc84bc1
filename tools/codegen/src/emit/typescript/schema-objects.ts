// Picks from a lowered schema what decides its TypeScript type, in the dialect that openapi-typescript reads. Bounds and
// a CRD's alternatives do not, and neither does what the server enforces against its own documentation.
import { ownValue } from "@kubekinds/runtime/internal";
import { lowerRef } from "../../lower/index.js";
import type { LoweredSchema } from "../../lower/schema.js";
import { asDocumented, fieldsOf } from "../fields.js";
import { literal } from "../literal.js";
import { type EmitTarget, namespaceOf } from "../target.js";
import { enumMembers } from "../value-validation.js";
import { docComment } from "./jsdoc.js";

export interface TypeSchema {
  type?: string | string[];
  const?: string;
  enum?: unknown[];
  properties?: Record<string, TypeSchema>;
  required?: string[];
  additionalProperties?: TypeSchema | boolean;
  items?: TypeSchema;
  anyOf?: TypeSchema[];
  allOf?: TypeSchema[];
  /** The whole type, such as the name of another. */
  "x-type"?: string;
  /** On a field: its real name, and its hover text. */
  "x-field"?: { name: string; comment?: string | undefined };
}

const NUMBER_OR_STRING: TypeSchema = { type: ["number", "string"] };

/** Every object has these, so one that leaves out a field of such a name has the inherited member in its place. */
const INHERITED = /^(constructor|toString|toLocaleString|valueOf|hasOwnProperty|isPrototypeOf|propertyIsEnumerable)$/;

function named(name: string): TypeSchema {
  return { type: "string", "x-type": name };
}

function literalsOf({ enum: values = [], decodeAs }: LoweredSchema): unknown[] | undefined {
  const members = values.filter((value) => value !== null);
  const arePrimitive = members.every((value) => /^(string|number|boolean)$/.test(typeof value));
  return members.length > 0 && arePrimitive && decodeAs !== "list" && decodeAs !== "map" ? members : undefined;
}

/**
 * Fields go by number, because openapi-typescript reads a key as a JSON pointer, which not every name survives. Each is
 * inside an `anyOf`, where the library adds no comment of its own.
 */
function objectOf(fields: [name: string, schema: TypeSchema, required: boolean, comment?: string][]): TypeSchema {
  return {
    type: "object",
    properties: Object.fromEntries(
      fields.map(([name, schema, , comment], index) => [index, { anyOf: [schema], "x-field": { name, comment } }]),
    ),
    required: fields.flatMap(([, , required], index) => (required ? String(index) : [])),
  };
}

export class TypeSchemas {
  readonly imports: Set<string> = new Set();

  constructor(readonly target: EmitTarget) {}

  #fromRuntime(name: string): string {
    this.imports.add(`import type { ${name} } from "@kubekinds/runtime";`);
    return name;
  }

  #reference($ref: string, { alias, narrower }: LoweredSchema): TypeSchema {
    const { apiPackage, library, specifier } = this.target;
    const { owner, name, type } = lowerRef($ref, apiPackage, library);
    const namespace = owner === apiPackage ? "" : namespaceOf(owner.name);
    if (namespace) this.imports.add(`import type * as ${namespace} from ${literal(specifier(owner.name, "types"))};`);
    const typeName = `${namespace && `${namespace}.`}I${alias ?? name}`;
    const reference = named(type.kind ? `${this.#fromRuntime("KindFields")}<${typeName}>` : typeName);
    const enums = narrower && this.#narrowerEnums(narrower, type);
    return enums ? { allOf: [reference, enums] } : reference;
  }

  /** The enums that a CRD adds to the plain strings of a shared type, as far down as there is no list. */
  #narrowerEnums({ properties = {} }: LoweredSchema, shared: LoweredSchema): TypeSchema | undefined {
    const { apiPackage, library } = this.target;
    const fields = Object.entries(properties).flatMap(([name, narrower]): [string, TypeSchema, boolean][] => {
      const field = asDocumented(ownValue(shared.properties, name) ?? {});
      const members = !field.enum && literalsOf(narrower);
      const schema = members
        ? { enum: members }
        : field.$ref && this.#narrowerEnums(narrower, lowerRef(field.$ref, apiPackage, library).type);
      return schema ? [[name, schema, false]] : [];
    });
    return fields.length > 0 ? objectOf(fields) : undefined;
  }

  #struct(struct: LoweredSchema): TypeSchema {
    const fields = fieldsOf(asDocumented(struct)).map(
      ({ name, schema, required }): Parameters<typeof objectOf>[0][0] => {
        const own = schema.fixed ? { const: schema.fixed } : this.of(schema);
        const type = !required && INHERITED.test(name) ? { anyOf: [own, named(`Object["${name}"]`)] } : own;
        return [name, type, required || !!schema.fixed, docComment(schema)];
      },
    );
    return { ...objectOf(fields), additionalProperties: !!struct.additionalProperties };
  }

  #structure(schema: LoweredSchema): TypeSchema {
    const { $ref, type, decodeAs, items, additionalProperties, union = [] } = schema;
    if ($ref) return this.#reference($ref, schema);
    const documented = literalsOf(asDocumented(schema));
    if (documented) return { enum: documented };
    // The server enforces values that its documentation leaves open. An editor offers them, and any string compiles.
    const offered = enumMembers(schema)?.filter(Boolean);
    if (offered?.length && type === "string")
      return { anyOf: [...offered.map((value) => ({ const: String(value) })), named("(string & {})")] };
    switch (decodeAs) {
      case "struct":
        return this.#struct(schema);
      case "list":
        return { type, items: this.of(items as LoweredSchema) } as TypeSchema;
      case "map":
        return { type, additionalProperties: this.of(additionalProperties as LoweredSchema) } as TypeSchema;
      case "union":
        return { anyOf: union.map((form) => this.of(form)) };
      case "scalar":
        return { type: ["string", "number", "boolean"] };
      case "fieldless":
        return named(this.#fromRuntime("Fieldless"));
      case "any":
        return named("unknown");
      default:
        return type ? { type } : NUMBER_OR_STRING;
    }
  }

  of(schema: LoweredSchema): TypeSchema {
    const structure = this.#structure(schema);
    return schema.nullable && schema.decodeAs !== "struct" ? { anyOf: [structure, { type: "null" }] } : structure;
  }
}
