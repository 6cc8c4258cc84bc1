// Spells a lowered schema as an expression for a Zod schema. `kube` is @kubekinds/runtime/zod.

import { ownValue } from "@kubekinds/runtime/internal";
import { lowerRef } from "../../lower/index.js";
import { mergeFacts } from "../../lower/merging.js";
import type { LoweredSchema } from "../../lower/schema.js";
import { unlessEmpty } from "../../model/visit.js";
import { formatCheckName } from "../../pattern/formats.js";
import { compilePattern, readingPattern } from "../../pattern/index.js";
import { asDocumented } from "../fields.js";
import { bareKey, Expression, literal } from "../literal.js";
import { portableValidation } from "../portable-patterns.js";
import { type EmitTarget, namespaceOf } from "../target.js";
import { enumMembers, mapNested, type ValueValidation, valueValidationOf } from "../value-validation.js";

type Methods = Partial<Record<keyof ValueValidation, string>>;

const NUMBER_METHODS: Methods = { minimum: "gte", maximum: "lte", exclusiveMinimum: "gt", exclusiveMaximum: "lt" };

/** The keywords that Zod has a method for. Form libraries can read these. */
const METHODS: Partial<Record<string, Methods>> = {
  string: { minLength: "min", maxLength: "max" },
  list: { minItems: "min", maxItems: "max" },
  number: NUMBER_METHODS,
  int32: NUMBER_METHODS,
  int64: NUMBER_METHODS,
};

const ZODS_OWN: unknown[] = ["string", "boolean", "number", "int32"];

/** What Zod has no method for, in a form that Ajv takes: with no `format`, and each keyword beside its type. */
function jsonSchemaKeywords({ type }: LoweredSchema, validation: ValueValidation): object | undefined {
  const { pattern, format, multipleOf, minProperties, maxProperties } = validation;
  if (type === "object") return unlessEmpty({ minProperties, maxProperties });
  if (type === "number" || type === "integer") return unlessEmpty({ multipleOf });
  const ofText = portableValidation({ pattern, format });
  if (type) return type === "string" ? ofText : undefined;
  return ofText && { allOf: [{ anyOf: [{ not: { type: "string" } }, { type: "string", ...ofText }] }] };
}

export class ZodValues {
  /** Specifiers by namespace. */
  readonly imports: Map<string, string> = new Map();

  constructor(readonly target: EmitTarget) {}

  #from(namespace: string, specifier: string, name: string): string {
    this.imports.set(namespace, specifier);
    return `${namespace}.${name}`;
  }

  zod(call: string): string {
    return this.#from("z", "zod", call);
  }

  #formatTest(format: string): string {
    const name = formatCheckName(format) ?? "isDateTime";
    return name === "isDateTime" || name === "isBase64"
      ? this.#from("internal", "@kubekinds/runtime/internal", name)
      : this.#from("crd", "@kubekinds/crd-runtime", name);
  }

  /** With the tests of its patterns and formats. */
  validation(validation: ValueValidation): object {
    const { pattern, format } = validation;
    const use = (name: string): string => this.#from("crd", "@kubekinds/crd-runtime", name);
    return {
      ...mapNested(validation, (part) => this.validation(part)),
      pattern: pattern && [new Expression(readingPattern(pattern, () => compilePattern(pattern, use))), pattern],
      format: format && [new Expression(this.#formatTest(format)), format],
    };
  }

  #reference($ref: string, { relaxation = {} }: LoweredSchema): string {
    const { apiPackage, library, specifier } = this.target;
    const { owner, name, type } = lowerRef($ref, apiPackage, library);
    let code = `I${name}Schema`;
    if (owner !== apiPackage) code = this.#from(namespaceOf(owner.name), specifier(owner.name, "zod"), code);
    if (type.kind) code = `kube.nested(${code})`;
    if (relaxation.decodeOnly) code = `kube.decodeOnly(${code})`;
    return relaxation.preserveUnknownAt
      ? `kube.preserveUnknown(${code}, ${literal(relaxation.preserveUnknownAt)})`
      : code;
  }

  #enum(members: unknown[], schema: LoweredSchema): string {
    if (schema.type !== "string") return this.zod(`literal(${literal(members)})`);
    const documented = asDocumented(schema).enum;
    if (!documented) return `kube.stringIn(${literal(members)})`;
    const hidesEmpty = members.includes("") && !documented.includes("");
    return hidesEmpty ? `kube.enumOrEmpty(${literal(members.filter(Boolean))})` : this.zod(`enum(${literal(members)})`);
  }

  #collection(builder: "list" | "map", entry: LoweredSchema): string {
    const { onNull, zeroValue, default: fallback } = entry;
    const nullEntry = onNull === "zero" ? [zeroValue] : onNull === "default" ? [fallback] : onNull === "prune" && [];
    if (nullEntry) return `kube.${builder}(${this.of(entry)}, ${literal(nullEntry)})`;
    return `kube.${builder}(${entry.acceptsNull ? `kube.nullable(${this.of(entry)})` : this.of(entry)})`;
  }

  #structure(schema: LoweredSchema): string {
    const { $ref, decodeAs, items, additionalProperties, union = [] } = schema;
    if ($ref) return this.#reference($ref, schema);
    if (decodeAs === "list") return this.#collection("list", items as LoweredSchema);
    if (decodeAs === "map") return this.#collection("map", additionalProperties as LoweredSchema);
    if (decodeAs === "union") return `kube.union([${union.map((form) => this.of(form)).join(", ")}])`;
    return ZODS_OWN.includes(decodeAs) ? this.zod(`${decodeAs}()`) : `kube.${decodeAs}()`;
  }

  #merged(code: string, schema: LoweredSchema): string {
    const { keys, atomic } = mergeFacts(schema, false).ofValue;
    const { apiPackage, library } = this.target;
    const $ref = keys && schema.items?.$ref;
    const fields = $ref ? lowerRef($ref, apiPackage, library).type.properties : undefined;
    const defaults = (keys ?? []).map((key) => {
      const field = ownValue(fields, key);
      return [key, field?.default ?? field?.serverDefault];
    });
    const merging = unlessEmpty({ keys, defaults: unlessEmpty(Object.fromEntries(defaults)), atomic });
    return merging ? `kube.merged(${code}, ${literal(merging, bareKey)})` : code;
  }

  /** For a value that is not null. */
  of(schema: LoweredSchema): string {
    const members = enumMembers(schema);
    let code = members ? this.#enum(members, schema) : this.#merged(this.#structure(schema), schema);

    const rest: Record<string, unknown> = { ...valueValidationOf(schema) };
    for (const [keyword, method] of Object.entries((!members && METHODS[schema.decodeAs ?? ""]) || {})) {
      if (rest[keyword] !== undefined) code += `.${method}(${literal(rest[keyword])})`;
      rest[keyword] = undefined;
    }
    const validation = unlessEmpty(rest);
    if (!validation) return code;
    const args = [this.validation(validation), jsonSchemaKeywords(schema, validation)].filter(Boolean);
    return `kube.validated(${code}, ${args.map((part) => literal(part, bareKey)).join(", ")})`;
  }
}
