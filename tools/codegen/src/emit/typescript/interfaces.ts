// Writes an interface for each named type. openapi-typescript turns each schema into a TypeScript type, and references
// reach it as ready-made names so that they stay named and can point into other packages.
import type { GlobalContext, SchemaObject } from "openapi-typescript";
// The package's index also loads a linter for OpenAPI, which would double the time that a package takes to build.
import transformSchemaObject from "openapi-typescript/dist/transform/schema-object.mjs";
import ts from "typescript";
import { resolveRef } from "../../model/library.js";
import type { NamedType, Schema } from "../../model/schema.js";
import { literal } from "../literal.js";
import { type EmitTarget, GENERATED_NOTICE, namespaceOf } from "../target.js";
import { fieldComment, typeComment } from "./jsdoc.js";

const READY_MADE = "x-type-name";

const CONTEXT = {
  defaultNonNullable: false,
  emptyObjectsUnknown: true,
  discriminators: { objects: {}, refsHandled: [] },
  injectFooter: [],
  transform: (schema: SchemaObject) => {
    const name = (schema as Record<string, unknown>)[READY_MADE];
    return typeof name === "string" ? ts.factory.createTypeReferenceNode(name) : undefined;
  },
} as unknown as GlobalContext;

class InterfaceWriter {
  readonly imports = new Set<string>();
  readonly #printer = ts.createPrinter({ newLine: ts.NewLineKind.LineFeed });
  readonly #file = ts.createSourceFile("types.ts", "", ts.ScriptTarget.Latest);

  constructor(readonly target: EmitTarget) {}

  #reference(ref: string): string {
    const { apiPackage, library, specifier } = this.target;
    const { owner, name, type } = resolveRef(ref, apiPackage, library);
    const namespace = owner === apiPackage ? "" : namespaceOf(owner.name);
    if (namespace) this.imports.add(`import type * as ${namespace} from ${literal(specifier(owner.name, "types"))};`);
    const typeName = `${namespace && `${namespace}.`}I${name}`;
    if (!type.kind) return typeName;
    this.imports.add('import type { KindFields } from "@kubekinds/runtime";');
    return `KindFields<${typeName}>`;
  }

  /** Only what decides the type: bounds and a CRD's alternatives do not. */
  #openApi(schema: Schema): object {
    const { $ref, type, format, items, additionalProperties, nullable } = schema;
    const named = (name: string): object => ({ type: "string", [READY_MADE]: name });
    const alternatives = this.target.apiPackage.decoding === "go" ? (schema.anyOf ?? schema.oneOf) : undefined;
    if (nullable) return { anyOf: [this.#openApi({ ...schema, nullable: false }), { type: "null" }] };
    if ($ref) return named(this.#reference($ref));
    if (schema.enum?.every((value) => /^(string|number|boolean)$/.test(typeof value))) return { enum: schema.enum };
    if (type === "array") return { type, items: this.#openApi(items ?? {}) };
    if (type === "object") return { type, additionalProperties: this.#openApi(additionalProperties ?? {}) };
    if (type) return { type };
    if (format === "int-or-string" || format === "quantity") return { anyOf: [{ type: "number" }, { type: "string" }] };
    return alternatives ? { anyOf: alternatives.map((part) => this.#openApi(part)) } : named("unknown");
  }

  #type(schema: Schema): string {
    const node = transformSchemaObject(this.#openApi(schema) as SchemaObject, { path: "#", ctx: CONTEXT });
    return this.#printer.printNode(ts.EmitHint.Unspecified, node, this.#file).replace(/\n */g, " ");
  }

  #member(type: NamedType, name: string, field: Schema): string {
    const fixed = name === "apiVersion" || name === "kind" ? type.kind?.[name] : undefined;
    // A CRD's default fills in a required field.
    const isRequired = fixed || (type.required?.includes(name) && field.default === undefined);
    const key = /^[A-Za-z_$][\w$]*$/.test(name) ? name : literal(name);
    return `${fieldComment(field)}  ${key}${isRequired ? "" : "?"}: ${fixed ? literal(fixed) : this.#type(field)};\n`;
  }

  declaration(name: string, type: NamedType): string {
    const comment = typeComment(type, this.target.apiPackage, this.target.library);
    if (!type.properties) return `${comment}export type I${name} = ${this.#type(type)};\n`;
    const members = Object.entries(type.properties).map(([fieldName, field]) => this.#member(type, fieldName, field));
    if (type["x-kubernetes-preserve-unknown-fields"] || type.additionalProperties)
      members.push("  [key: string]: unknown;\n");
    return `${comment}export interface I${name} {\n${members.join("")}}\n`;
  }
}

export function emitInterfaces(target: EmitTarget): string {
  const writer = new InterfaceWriter(target);
  const declarations = Object.entries(target.apiPackage.types).map(([name, type]) => writer.declaration(name, type));
  return [`// ${GENERATED_NOTICE}`, ...[...writer.imports].sort(), "", ...declarations].join("\n");
}
