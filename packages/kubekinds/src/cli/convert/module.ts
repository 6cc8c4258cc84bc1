import { isObject } from "@kubekinds/runtime/internal";
import { literal, stringLiteral } from "./literal.js";

export interface KubernetesObject extends Record<string, unknown> {
  apiVersion: string;
  kind: string;
}

export interface ClassExport {
  /** Such as `@kubekinds/apps-v1`. */
  from: string;
  name: string;
}

export interface Converted {
  manifest: KubernetesObject;
  /** Absent for a kind that no package has, which stays a plain object. */
  source: ClassExport | undefined;
}

function pascalCase(text: string): string {
  const words = text.match(/[A-Za-z\d]+/g) ?? [];
  return words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("");
}

/** Hands out each name once, with a number after any repeat. */
class Names {
  readonly #uses: Map<string, number> = new Map();

  take(wanted: string): string {
    const uses = (this.#uses.get(wanted) ?? 0) + 1;
    this.#uses.set(wanted, uses);
    return uses === 1 ? wanted : `${wanted}_${uses}`;
  }
}

/** Such as `webDeployment`. An inner capital keeps it from being a reserved word, and its start from being a class. */
function variableName({ kind, metadata }: KubernetesObject): string {
  const own = isObject(metadata) ? (metadata.name ?? metadata.generateName) : undefined;
  const name = pascalCase(typeof own === "string" ? own : "");
  const start = /^[A-Z]/.test(name) ? name.charAt(0).toLowerCase() + name.slice(1) : `the${name}`;
  const end = pascalCase(kind);
  return start + (/^[A-Z]/.test(end) ? end : `Object${end}`);
}

/** A module with a constant for each object, and all of them in order as its default export. */
export function printModule(objects: Converted[]): string {
  const names = new Names();
  const imports = new Map<string, Map<string, string>>();
  const importedName = ({ from, name }: ClassExport): string => {
    const locals = imports.get(from) ?? new Map<string, string>();
    const local = locals.get(name) ?? names.take(name);
    imports.set(from, locals.set(name, local));
    return local;
  };
  const variables: string[] = [];
  const statements = objects.map(({ manifest, source }) => {
    const variable = names.take(variableName(manifest));
    variables.push(variable);
    const { apiVersion: _apiVersion, kind: _kind, ...fields } = manifest;
    const expression = source ? `new ${importedName(source)}(${literal(fields)})` : literal(manifest);
    return `export const ${variable} = ${expression};\n`;
  });
  const importLines = [...imports.keys()].sort().map((from) => {
    const specifiers = [...(imports.get(from) ?? [])].map(([name, local]) =>
      name === local ? name : `${name} as ${local}`,
    );
    return `import { ${specifiers.sort().join(", ")} } from ${stringLiteral(from)};\n`;
  });
  const line = variables.join(", ");
  const list = line.length < 80 ? line : `\n${variables.map((variable) => `  ${variable},\n`).join("")}`;
  return [importLines.join(""), ...statements, `export default [${list}];\n`].filter(Boolean).join("\n");
}
