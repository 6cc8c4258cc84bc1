// Writes a package's zod.ts. Each schema is declared by its interface, and built on first use: so declarations are
// small, order and recursion do not matter, and a bundler keeps only what is reached.

import { naming } from "../../input-error.js";
import { lowerPackage } from "../../lower/index.js";
import { mergeFacts } from "../../lower/merging.js";
import type { LoweredSchema, LoweredType } from "../../lower/schema.js";
import { atSchemaLevel } from "../../lower/schema-level.js";
import { unlessEmpty } from "../../model/visit.js";
import { asDocumented, type Field, fieldsOf } from "../fields.js";
import { bareKey, Expression, literal } from "../literal.js";
import { type EmitTarget, GENERATED_NOTICE } from "../target.js";
import { valueValidationOf } from "../value-validation.js";
import { ZodValues } from "./values.js";

/** A schema's description ends up in bundles, so it is only the first sentence. The interface has the rest. */
function summaryOf({ description = "" }: LoweredSchema): string | undefined {
  return description.trim().split(/\n[ \t]*\n|\sMore info:|(?<=[a-z)]{2}\.)\s(?=[A-Z])/, 1)[0] || undefined;
}

function described(code: string, schema: LoweredSchema): string {
  const summary = summaryOf(schema);
  return summary ? `kube.described(${code}, ${literal(summary)})` : code;
}

/** `isOptional` is what the interface says, and `required` what the server does. */
function fieldSchema({ schema, required }: Field, isOptional: boolean, values: ZodValues): string {
  if (schema.fixed) return values.zod(`literal(${literal(schema.fixed)})`);
  const keepsNull = schema.onNull === "keep";
  const value = keepsNull && schema.acceptsNull ? `kube.nullable(${values.of(schema)})` : values.of(schema);
  // Another type's schema is shared, and has that type's description.
  if (!isOptional) return schema.$ref ? value : described(value, schema);
  if (keepsNull && !schema.acceptsNull) return described(values.zod(`optional(${value})`), schema);
  return described(`kube.${required ? "required" : "optional"}(${value})`, schema);
}

function structArguments(type: LoweredType, values: ZodValues): string {
  const fields = fieldsOf(type);
  const inInterface = new Set(asDocumented(type).required);
  const lines = fields.map(
    (field) => `  ${bareKey(field.name)}: ${fieldSchema(field, !inInterface.has(field.name), values)},\n`,
  );
  const mayLack = fields.filter(({ name, required, schema }) => inInterface.has(name) && !required && !schema.fixed);
  const validation = valueValidationOf(type);
  const others = type.additionalProperties;
  const options = unlessEmpty({
    description: summaryOf(type),
    others: others ? new Expression(`() => kube.nullable(${values.of(others)})`) : undefined,
    validation:
      validation && new Expression(`(): kube.ValueValidation => (${literal(values.validation(validation), bareKey)})`),
    mayLack: mayLack.length > 0 ? mayLack.map(({ name }) => name) : undefined,
    atomic: mergeFacts(type, false).ofValue.atomic || undefined,
  });
  return `() => ({\n${lines.join("")}})${options ? `, ${literal(options, bareKey)}` : ""}`;
}

function declaration(type: LoweredType, values: ZodValues): string {
  const { title, decodeAs, aliases = [] } = type;
  const data = `<types.I${title}>`;
  if (decodeAs === "struct") {
    return [
      `export const I${title}Schema: kube.ObjectSchema${data} = /*#__PURE__*/ kube.struct${data}(${structArguments(type, values)});\n`,
      ...aliases.map((alias) => `export { I${title}Schema as I${alias}Schema };\n`),
    ].join("");
  }
  // A type with parts can refer to one that is declared further down.
  const hasParts = !decodeAs || decodeAs === "list" || decodeAs === "map" || decodeAs === "union";
  const schema = type.$ref ? values.of(type) : described(values.of(type), type);
  return `export const I${title}Schema: kube.ValueSchema${data} = /*#__PURE__*/ kube.${hasParts ? "lazyValue" : "value"}${data}(() => ${schema});\n`;
}

/** A package's zod.ts, which stands beside its types.ts. */
export function emitZod(target: EmitTarget): string {
  const values = new ZodValues(target);
  const declarations = lowerPackage(target.apiPackage, target.library).map(({ owner, name, type }) =>
    naming(`${owner.name} ${name}`, () => declaration(atSchemaLevel(type), values)),
  );
  return [
    `// ${GENERATED_NOTICE}`,
    'import * as kube from "@kubekinds/runtime/zod";',
    ...[...values.imports]
      .map(([namespace, specifier]) => `import * as ${namespace} from ${literal(specifier)};`)
      .sort(),
    'import type * as types from "./types.js";\n',
    ...declarations,
  ].join("\n");
}
