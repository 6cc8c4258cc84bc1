// Writes one package as a Python module: a model for each type with fields, and an alias for each other type.
import { naming } from "../../input-error.js";
import { inOrderOfUse, lowerPackage } from "../../lower/index.js";
import type { LoweredSchema, LoweredType } from "../../lower/schema.js";
import { atSchemaLevel } from "../../lower/schema-level.js";
import { type Library, minorOf } from "../../model/library.js";
import type { ApiPackage } from "../../model/schema.js";
import { type Field, fieldsOf } from "../fields.js";
import { Annotations, isResource, validationMarker } from "./annotations.js";
import { className, fieldNames, IMPORTED_NAMES } from "./names.js";
import { docstring, pythonLiteral } from "./text.js";

function documentation(schema: LoweredSchema, advice?: string): string[] {
  const { description, since, until } = schema;
  return docstring([
    description,
    schema.default === undefined ? undefined : `The API server's default is ${pythonLiteral(schema.default)}.`,
    since && `Since Kubernetes ${since}.`,
    until && `Gone in Kubernetes 1.${minorOf(until) + 1}.`,
    advice && `Deprecated: ${advice}`,
  ]);
}

/** A Secret, or a list of them. */
function holdsSecrets(type: LoweredType, types: Annotations): boolean {
  const item = type.kind?.listOf && type.properties?.items?.items?.$ref;
  const { properties = {} } = item ? types.resolve(item).type : type;
  return Object.values(properties).some(({ constraint }) => constraint?.secret);
}

function fieldLines({ name, schema, required }: Field, pythonName: string, types: Annotations): string[] {
  const { fixed } = schema;
  const type = fixed ? types.of({ type: "string", enum: [fixed] }) : types.of(schema, !required);
  const settings = [name !== pythonName && `alias=${pythonLiteral(name)}`, schema.constraint?.secret && "repr=False"];
  const marker = settings.some(Boolean) && `${types.use("Field")}(${settings.filter(Boolean).join(", ")})`;
  const fallback = fixed ? ` = ${pythonLiteral(fixed)}` : required ? "" : " = None";
  return [`${pythonName}: ${types.annotated(type, marker)}${fallback}`, ...documentation(schema)];
}

function modelLines(type: LoweredType, docs: string[], types: Annotations): string[] {
  const others = type.additionalProperties;
  const fields = fieldsOf(type).map((field) =>
    isResource(type) ? field : { ...field, schema: { ...field.schema, fixed: undefined } },
  );
  const names = fieldNames(fields);
  const bases = [
    isResource(type) ? "_kube.Resource" : "_kube.Model",
    others && 'extra="allow"',
    holdsSecrets(type, types) && "hide_input_in_errors=True",
  ];
  const validation = validationMarker(type);
  const otherType = others && types.of(others);
  const body = [
    docs,
    validation ? [`__validation__ = ${validation}`] : [],
    otherType && otherType !== "Any"
      ? [`__pydantic_extra__: dict[str, ${otherType}] = ${types.use("Field")}(init=False)`]
      : [],
    ...fields.map((field) => fieldLines(field, names.get(field.name) as string, types)),
  ].flatMap((lines) => (lines.length > 0 ? ["", ...lines] : []));
  return [
    `class ${className(type.title)}(${bases.filter(Boolean).join(", ")}):`,
    ...(body.length > 0 ? body.slice(1) : ["pass"]).map((line) => line && `    ${line}`),
  ];
}

function declaration(type: LoweredType, types: Annotations): string {
  const docs = documentation(type, type.kind?.facts.advice);
  if (type.decodeAs === "struct") return modelLines(type, docs, types).join("\n");
  // In a string, the value may name what is declared later, or the alias itself.
  const name = className(type.title);
  return [`${name} = ${types.use("TypeAliasType")}("${name}", ${pythonLiteral(types.of(type))})`, ...docs].join("\n");
}

export interface Surroundings {
  library: Library;
  /** The name of each package's module. */
  modules: ReadonlyMap<string, string>;
  /** Whether one package refers to another, directly or not. */
  reaches: (from: string, to: string) => boolean;
}

export function writeModule(owner: ApiPackage, { library, modules, reaches }: Surroundings): string {
  const types = new Annotations(owner, library, modules);
  // Pydantic knows a field only once it knows the field's type.
  const declarations = inOrderOfUse(lowerPackage(owner, library)).map(({ name, type }) =>
    naming(`${owner.name} ${name}`, () => declaration(atSchemaLevel(type), types)),
  );
  const imports = Object.entries(IMPORTED_NAMES).flatMap(([module, names]) => {
    const used = names.filter((name) => types.names.has(name));
    return used.length > 0 ? `from ${module} import ${used.join(", ")}` : [];
  });
  const neighbours = (areCyclic: boolean): string[] =>
    [...types.packages]
      .filter((name) => reaches(name, owner.name) === areCyclic)
      .map((name) => `from . import ${modules.get(name)} as _${modules.get(name)}`)
      .sort();
  const head = [
    ...docstring([`The models of ${owner.name}.`]),
    "\nfrom __future__ import annotations\n",
    ...imports,
    "\nfrom . import _kube",
    ...neighbours(false),
  ];
  // Pydantic waits for a name that is not defined yet, but not for a class that a half-loaded module lacks.
  const tail = neighbours(true).join("\n");
  return `${[head.join("\n"), ...declarations, tail].filter(Boolean).join("\n\n\n")}\n`;
}
