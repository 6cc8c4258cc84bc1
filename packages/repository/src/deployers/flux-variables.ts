// The variables of a Flux Kustomization's postBuild.
import { isObject } from "@kubekinds/runtime/internal";
import type { FluxObjects } from "./flux-objects.js";
import { fieldAt, textAt, valuesAt } from "./loose-data.js";

/** A Secret's values are never read, so that no report can show one. They stay unknown, like those of the cluster. */
export function variablesOf(
  spec: unknown,
  objects: FluxObjects,
  clusterFile: string,
): Record<string, string> | undefined {
  if (!fieldAt(spec, "postBuild")) return undefined;
  const configMaps = valuesAt(spec, "postBuild.substituteFrom.*")
    .filter(({ value }) => textAt(value, "kind") === "ConfigMap")
    .map(({ value }) =>
      objects.nearest("ConfigMap", (other) => textAt(other, "metadata.name") === textAt(value, "name"), clusterFile),
    );
  const tables = [...configMaps.map((configMap) => fieldAt(configMap, "data")), fieldAt(spec, "postBuild.substitute")];
  const entries = tables.filter(isObject).flatMap((table) => Object.entries(table));
  // A value that is encrypted, or that holds a variable itself, is not known here.
  const isKnown = (value: unknown): value is string => typeof value === "string" && !/^ENC\[|\$\{/.test(value);
  return Object.fromEntries(
    [...new Map(entries)].flatMap(([name, value]) => (isKnown(value) ? [[name, value.replaceAll("\n", "")]] : [])),
  );
}

/** The names that any Kustomization of the repository takes from a ConfigMap or a Secret. */
export function sharedVariableNames(objects: FluxObjects): Set<string> {
  const references = objects
    .ofKind("Kustomization")
    .flatMap(({ value }) => valuesAt(value, "spec.postBuild.substituteFrom.*"));
  const used = new Set(references.map(({ value }) => `${textAt(value, "kind")} ${textAt(value, "name")}`));
  const holders = ["ConfigMap", "Secret"].flatMap((kind) =>
    objects.ofKind(kind).filter(({ value }) => used.has(`${kind} ${textAt(value, "metadata.name")}`)),
  );
  const tables = holders.flatMap(({ value }) => [fieldAt(value, "data"), fieldAt(value, "stringData")]);
  return new Set(tables.filter(isObject).flatMap(Object.keys));
}

/** The first of the names that the text uses as a variable. */
export function findVariable(text: string, names: ReadonlySet<string>): string | undefined {
  for (const [, name = ""] of text.matchAll(/(?<!\$)\$\{(\w+)/g)) if (names.has(name)) return name;
}
