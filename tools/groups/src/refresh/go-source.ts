// Reads the structs of Go modules, as far as their encodings depend on them. gofmt puts each field on a line of its own.
import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { type GoField, InputError } from "@kubekinds/codegen/internal";
import { globSync } from "tinyglobby";

interface Declaration {
  /** The type that it is declared as: `struct`, `[]Item`, `string`, or the name of another. */
  type: string;
  /** Of a struct. */
  lines: string[];
  /** Protobuf wraps such a list in a message, so an empty one outlasts storage as a pointer's zero value does. */
  isNullable: boolean;
  /** Gives a type's name in the same file its import path. */
  qualify: (name: string) => string;
}

/** By import path and name, such as `k8s.io/api/core/v1.Pod`. */
export type GoSource = Map<string, Declaration>;

const IMPORT = /^(?:import |\t)(\w+ )?"([^"]+)"$/gm;
const DECLARATION = /^((?:\/\/.*\n)*)type (\w+) (?:= )?(?:struct \{\n((?:.*\n)*?)\}|(\S+))/gm;
const FIELD = /^\t(?:(\w+) +)?(\*?)([\w.*[\]]+) +`(.*)`/;

export function declarationsOf(text: string, importPath: string): [string, Declaration][] {
  const imports = new Map(
    [...text.matchAll(IMPORT)].map(([, alias, path = ""]) => [alias?.trim() ?? posix.basename(path), path]),
  );
  const qualify = (name: string): string => {
    const [first = "", second] = name.split(".");
    return second ? `${imports.get(first)}.${second}` : `${importPath}.${first}`;
  };
  return [...text.matchAll(DECLARATION)].map(([, comment = "", name = "", body = "", type = "struct"]) => [
    qualify(name),
    {
      type: type.replace("{}", ""),
      lines: body.split("\n"),
      isNullable: comment.includes("+protobuf.nullable=true"),
      qualify,
    },
  ]);
}

/** The folder is a checkout of a module, or holds several. */
export function readGoSource(folder: string): GoSource {
  const modules = globSync(["go.mod", "*/go.mod"], { cwd: folder }).sort();
  if (modules.length === 0) throw new InputError(`${folder} holds no Go module`);
  return new Map(
    modules.flatMap((manifest) => {
      const cwd = join(folder, manifest, "..");
      const modulePath = /^module (\S+)/m.exec(readFileSync(join(folder, manifest), "utf8"))?.[1] ?? "";
      const files = globSync("**/*.go", { cwd, ignore: ["vendor", "**/*{_test,.pb}.go", "**/zz_*"] }).sort();
      return files.flatMap((file) =>
        declarationsOf(readFileSync(join(cwd, file), "utf8"), posix.join(modulePath, posix.dirname(file))),
      );
    }),
  );
}

/** Follows a name to the declaration that is not just another name. */
function resolve(source: GoSource, name: string): Declaration | undefined {
  const declaration = source.get(name);
  const isName = declaration && /^[\w.]+$/.test(declaration.type);
  return (isName && resolve(source, declaration.qualify(declaration.type))) || declaration;
}

/** The fields of a struct by their names in JSON, with those of the structs that it inlines. */
export function fieldsOf(source: GoSource, name: string): [string, GoField][] {
  const { lines = [], qualify = String } = resolve(source, name) ?? {};
  return lines.flatMap((line): [string, GoField][] => {
    const [, goName, star, type = "", tags = ""] = FIELD.exec(line) ?? [];
    const [jsonName, ...options] = /json:"(.*?)"/.exec(tags)?.[1]?.split(",") ?? [];
    const numbers = /protobuf:"\w+,(\d+)/.exec(tags)?.slice(1).map(Number) ?? [];
    if (jsonName === undefined || jsonName === "-" || type.endsWith("TypeMeta")) return [];
    if (!goName && !jsonName)
      return fieldsOf(source, qualify(type)).map(([key, part]) => [
        key,
        { ...part, numbers: [...numbers, ...part.numbers] },
      ]);
    const declaration = /^[\w.]+$/.test(type) ? resolve(source, qualify(type)) : undefined;
    const isOmitted =
      options.includes("omitzero") || (options.includes("omitempty") && (!!star || declaration?.type !== "struct"));
    const pointer = !!star || !!declaration?.isNullable;
    return [[jsonName || (goName as string), { numbers, pointer, written: !isOmitted }]];
  });
}
