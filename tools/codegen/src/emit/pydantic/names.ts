// Python's names for modules, classes and fields. The three never meet: an imported module starts with an underscore,
// a class with a capital, and a field with a small letter.
import type { ApiPackage } from "../../model/schema.js";
import type { Field } from "../fields.js";
import { UniqueNames } from "../unique-names.js";

const LONGEST_NAME = 200;

const KEYWORDS: string[] = (
  "and as assert async await break class continue def del elif else except finally for from global if import in is " +
  "lambda nonlocal not or pass raise return try while with yield"
).split(" ");

/** A field would hide these from the annotations of its class. */
const BUILT_IN_TYPES: string[] = ["bool", "dict", "float", "int", "list", "str"];

const MODEL_MEMBERS: string[] = [
  ..."construct copy from_orm json mro parse_file parse_obj parse_raw register schema schema_json".split(" "),
  ..."update_forward_refs validate".split(" "),
  ...(
    "computed_fields config construct copy dump dump_json extra fields fields_set json_schema parametrized_name " +
    "post_init rebuild validate validate_json validate_strings"
  )
    .split(" ")
    .map((name) => `model_${name}`),
];

/** What a module imports by name, and from where. */
export const IMPORTED_NAMES: Record<string, string[]> = {
  typing: ["Annotated", "Any", "Literal"],
  pydantic: ["Field"],
  typing_extensions: ["TypeAliasType"],
};

/** `podIPs` is `pod_ips`, and `$ref` is `ref`. `prefix` goes before a name that would not start with a letter. */
export function snakeCase(text: string, prefix: string): string {
  const words = text.slice(0, LONGEST_NAME).match(/[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])\d*|[A-Z]?[a-z0-9]+/g) ?? [];
  const name = words.join("_").toLowerCase();
  return /^[a-z]/.test(name) ? name : [prefix, ...words].join("_").toLowerCase();
}

/** By the manifest's names. Where two fields would share a name, the one that is already spelt so keeps it. */
export function fieldNames(fields: readonly Field[]): Map<string, string> {
  const names = new UniqueNames([...KEYWORDS, ...BUILT_IN_TYPES, ...MODEL_MEMBERS]);
  const wanted = fields.map((field) => ({ ...field, snake: snakeCase(field.name, "field") }));
  const rank = ({ name, snake, schema }: (typeof wanted)[number]): number =>
    schema.fixed ? 0 : name === snake ? 1 : 2;
  return new Map(wanted.sort((a, b) => rank(a) - rank(b)).map(({ name, snake }) => [name, names.claim(snake)]));
}

/** By package name. */
export function moduleNames(packages: readonly ApiPackage[]): Map<string, string> {
  const names = new UniqueNames([...KEYWORDS, "kube", "parse"]);
  return new Map(packages.map(({ name }) => [name, names.claim(snakeCase(name, "api"))]));
}

const RESERVED_CLASSES: Set<string> = new Set(["False", "None", "True", ...Object.values(IMPORTED_NAMES).flat()]);

/** A type's name has only letters and digits, so no other ends in an underscore. */
export function className(typeName: string): string {
  return RESERVED_CLASSES.has(typeName) ? `${typeName}_` : typeName;
}
