// Writes a Python package that needs only Pydantic: a module for each of the given packages and of those that they
// refer to, a copy of data/pydantic as `_kube`, and `parse` for any kind among them.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { textPatterns } from "@kubekinds/runtime/internal";
import { type Library, referencedPackages, type Selection } from "../../model/library.js";
import type { ApiPackage } from "../../model/schema.js";
import { GENERATED_NOTICE, type OutputFile } from "../target.js";
import { isResource } from "./annotations.js";
import { writeModule } from "./module.js";
import { className, moduleNames, snakeCase } from "./names.js";
import { pythonLiteral } from "./text.js";

/** Returns a function that gives the names of some packages, and of all that they refer to. */
function closureIn(library: Library): (starts: string[]) => Set<string> {
  const referenced = new Map([...library].map(([name, apiPackage]) => [name, referencedPackages(apiPackage)]));
  return (starts) => {
    const names = new Set(starts);
    for (const name of names) for (const next of referenced.get(name) ?? []) names.add(next);
    return names;
  };
}

function supportFiles(): OutputFile[] {
  const folder = join(createRequire(import.meta.url).resolve("@kubekinds/codegen/package.json"), "../data/pydantic");
  const patterns = Object.entries(textPatterns()).map(
    ([format, pattern]) => `${snakeCase(format, "").toUpperCase()} = ${pythonLiteral(pattern)}\n`,
  );
  return [
    ...readdirSync(folder)
      .filter((name) => name.endsWith(".py"))
      .map((name) => ({
        path: `_kube/${name}`,
        // Git may have checked the file out with CRLF.
        contents: readFileSync(join(folder, name), "utf8").replaceAll("\r\n", "\n"),
      })),
    { path: "_kube/patterns.py", contents: patterns.join("") },
  ];
}

function writeEntry(packages: readonly ApiPackage[], modules: ReadonlyMap<string, string>): string {
  const kinds = new Map<string, string[]>();
  for (const owner of packages) {
    for (const [name, type] of Object.entries(owner.types)) {
      if (!type.kind || !isResource(type)) continue;
      const rows = kinds.get(type.kind.apiVersion) ?? [];
      rows.push(`        ${pythonLiteral(type.kind.kind)}: "${modules.get(owner.name)}.${className(name)}",\n`);
      kinds.set(type.kind.apiVersion, rows);
    }
  }
  return `"""Pydantic models of Kubernetes objects, in a module for each API group and version."""

from . import _kube

_KINDS: dict[str, dict[str, str]] = {
${[...kinds].map(([apiVersion, rows]) => `    ${pythonLiteral(apiVersion)}: {\n${rows.join("")}    },\n`).join("")}}


def parse(manifest: object) -> _kube.Resource:
    """Validates a manifest as the model of its apiVersion and kind. Raises a ValueError, as ValidationError is."""
    return _kube.load_kind(manifest, _KINDS, __name__).model_validate(manifest)
`;
}

export function emitPydantic({ packages: chosen, library }: Selection): OutputFile[] {
  const closure = closureIn(library);
  const packages = [...closure(chosen.map(({ name }) => name))].sort().flatMap((name) => library.get(name) ?? []);
  const reaches = (from: string, to: string): boolean => closure([from]).has(to);
  const modules = moduleNames(packages);
  const sources = [
    { path: "__init__.py", contents: writeEntry(packages, modules) },
    ...supportFiles(),
    ...packages.map((owner) => ({
      path: `${modules.get(owner.name)}.py`,
      contents: writeModule(owner, { library, modules, reaches }),
    })),
  ];
  return [
    ...sources.map(({ path, contents }) => ({ path, contents: `# ${GENERATED_NOTICE}\n${contents}` })),
    { path: "py.typed", contents: "" },
  ];
}
