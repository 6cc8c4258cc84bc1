// Writes one package as a Python module: a model for each type with fields, and an alias for each other type.
import { naming } from "../../input-error.js";
import { adviceOf, spanOf } from "../../lower/kind-facts.js";
import { dereference, type Library, minorOf, splitRef, type Target } from "../../model/library.js";
import type { ApiPackage, Schema } from "../../model/schema.js";
import { visitSchemas } from "../../model/visit.js";
import { type Field, type Struct, shapeOf } from "../shapes/shape.js";
import { Annotations, demandsMarker, isResource } from "./annotations.js";
import { className, fieldNames, IMPORTED_NAMES } from "./names.js";
import { docstring, pythonLiteral } from "./text.js";

function documentation(schema: Schema, advice?: string): string[] {
  const { description, since, until } = schema;
  return docstring([
    description,
    schema.default === undefined ? undefined : `The API server's default is ${pythonLiteral(schema.default)}.`,
    since && `Since Kubernetes ${since}.`,
    until && `Gone in Kubernetes 1.${minorOf(until) + 1}.`,
    advice && `Deprecated: ${advice}`,
  ]);
}

/** Each type after those that it refers to, as far as cycles allow: Pydantic knows a field once it knows its type. */
function inOrderOfUse({ types }: ApiPackage): Set<string> {
  const [entered, done] = [new Set<string>(), new Set<string>()];
  const pending = Object.keys(types).reverse();
  for (let name = pending.at(-1); name !== undefined; name = pending.at(-1)) {
    if (entered.has(name)) {
      done.add(name);
      pending.pop();
      continue;
    }
    entered.add(name);
    visitSchemas(types[name] as Schema, ({ $ref }) => {
      if ($ref?.startsWith("#") && !entered.has(splitRef($ref)[1])) pending.push(splitRef($ref)[1]);
    });
  }
  return done;
}

/** A Secret, or a list of them. */
function holdsSecrets({ type, owner }: Target, library: Library): boolean {
  const item = type.kind?.listOf && type.properties?.items?.items;
  const { properties = {} } = item ? dereference(item, owner, library).schema : type;
  return Object.values(properties).some(({ constraint }) => constraint?.secret);
}

function fieldLines({ name, value, required, fixed, schema }: Field, pythonName: string, types: Annotations): string[] {
  const type = fixed ? types.of({ sort: "enum", values: [fixed] }) : types.of(value, !required);
  const settings = [name !== pythonName && `alias=${pythonLiteral(name)}`, schema.constraint?.secret && "repr=False"];
  const marker = settings.some(Boolean) && `${types.use("Field")}(${settings.filter(Boolean).join(", ")})`;
  const fallback = fixed ? ` = ${pythonLiteral(fixed)}` : required ? "" : " = None";
  return [`${pythonName}: ${types.annotated(type, marker)}${fallback}`, ...documentation(schema)];
}

function modelLines(target: Target, shape: Struct, docs: string[], library: Library, types: Annotations): string[] {
  const { others } = shape;
  const fields = isResource(target) ? shape.fields : shape.fields.map((field) => ({ ...field, fixed: undefined }));
  const names = fieldNames(fields);
  const bases = [
    isResource(target) ? "_kube.Resource" : "_kube.Model",
    others && 'extra="allow"',
    holdsSecrets(target, library) && "hide_input_in_errors=True",
  ];
  const demands = demandsMarker(shape.demands);
  const otherType = others && types.of(others);
  const body = [
    docs,
    demands ? [`__demands__ = ${demands}`] : [],
    otherType && otherType !== "Any"
      ? [`__pydantic_extra__: dict[str, ${otherType}] = ${types.use("Field")}(init=False)`]
      : [],
    ...fields.map((field) => fieldLines(field, names.get(field.name) as string, types)),
  ].flatMap((lines) => (lines.length > 0 ? ["", ...lines] : []));
  return [
    `class ${className(target.name)}(${bases.filter(Boolean).join(", ")}):`,
    ...(body.length > 0 ? body.slice(1) : ["pass"]).map((line) => line && `    ${line}`),
  ];
}

function declaration(target: Target, library: Library, types: Annotations): string {
  const { owner, type } = target;
  const shape = shapeOf(target, library);
  const docs = documentation({ ...type, ...spanOf(type, owner, library) }, adviceOf(type));
  if (shape.sort === "struct") return modelLines(target, shape, docs, library, types).join("\n");
  // In a string, the value may name what is declared later, or the alias itself.
  const name = className(target.name);
  return [`${name} = ${types.use("TypeAliasType")}("${name}", ${pythonLiteral(types.of(shape))})`, ...docs].join("\n");
}

export interface Surroundings {
  library: Library;
  /** The name of each package's module. */
  modules: ReadonlyMap<string, string>;
  /** Whether one package refers to another, directly or not. */
  reaches: (from: string, to: string) => boolean;
}

export function writeModule(owner: ApiPackage, { library, modules, reaches }: Surroundings): string {
  const types = new Annotations(owner, modules);
  const declarations = [...inOrderOfUse(owner)].map((name) =>
    naming(`${owner.name} ${name}`, () =>
      declaration({ owner, name, type: owner.types[name] as Schema }, library, types),
    ),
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
