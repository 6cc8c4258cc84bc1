// The Flux objects, ConfigMaps and Secrets among the inputs, which Flux Kustomizations refer to by name.
import { sep } from "node:path";
import { mapAt, matchesAt, textAt } from "@kubekinds/cluster/internal";
import { valueAt } from "@kubekinds/runtime/internal";
import type { SourceFiles } from "../source-files.js";

interface WrittenObject {
  value: unknown;
  /** The file that it is written in. */
  file: string;
}

const SOURCE_OR_SETTINGS = /\.fluxcd\.io\/|\b(?:ConfigMap|Secret)\b/;

export const nameOf = (object: unknown): string | undefined => textAt(object, "metadata", "name");

function commonDepth(a: string, b: string): number {
  const parts = b.split(sep);
  return a.split(sep).findIndex((part, index) => part !== parts[index] || index === parts.length - 1);
}

export class FluxObjects {
  readonly #byKind: Map<string, WrittenObject[]> = new Map();
  /** The names that any Kustomization of the repository takes from a ConfigMap or a Secret. */
  readonly #variableNames: Set<string>;

  constructor(sources: SourceFiles) {
    const texts = sources.given.map((file) => ({ file, text: sources.input(file).text }));
    const hasFlux = texts.some(({ text }) => text.includes("kustomize.toolkit.fluxcd.io/"));
    for (const { file } of texts.filter(({ text }) => hasFlux && SOURCE_OR_SETTINGS.test(text))) {
      for (const manifest of sources.manifests(file)) {
        const kind = manifest.reference.kind ?? "";
        this.#byKind.set(kind, this.#byKind.get(kind) ?? []);
        this.#byKind.get(kind)?.push({ value: manifest.read(), file });
      }
    }
    const references = this.ofKind("Kustomization").flatMap(({ value }) =>
      matchesAt(value, "spec.postBuild.substituteFrom.*"),
    );
    const used = new Set(references.map(({ value }) => `${textAt(value, "kind")} ${textAt(value, "name")}`));
    const holders = ["ConfigMap", "Secret"].flatMap((kind) =>
      this.ofKind(kind).filter(({ value }) => used.has(`${kind} ${nameOf(value)}`)),
    );
    this.#variableNames = new Set(
      holders.flatMap(({ value }) => Object.keys({ ...mapAt(value, "data"), ...mapAt(value, "stringData") })),
    );
  }

  ofKind(kind: string): readonly WrittenObject[] {
    return this.#byKind.get(kind) ?? [];
  }

  /**
   * A repository has the same names once for each cluster, so the object nearest to the cluster's own folder is taken.
   * Undefined if several are equally near.
   */
  nearest(kind: string, isWanted: (value: unknown) => boolean, entryFile: string): unknown {
    const ranked = this.ofKind(kind)
      .filter(({ value }) => isWanted(value))
      .map(({ value, file }) => ({ value, depth: commonDepth(file, entryFile) }))
      .sort((a, b) => b.depth - a.depth);
    return ranked[0]?.depth === ranked[1]?.depth ? undefined : ranked[0]?.value;
  }

  /** Those of a Kustomization's postBuild. A Secret's values are never read, so that no report can show one. */
  variablesOf(spec: unknown, entryFile: string): Record<string, string> | undefined {
    if (!valueAt(spec, ["postBuild"])) return undefined;
    const tables = matchesAt(spec, "postBuild.substituteFrom.*")
      .filter(({ value }) => textAt(value, "kind") === "ConfigMap")
      .map(({ value }) => this.nearest("ConfigMap", (other) => nameOf(other) === textAt(value, "name"), entryFile))
      .map((configMap) => mapAt(configMap, "data"));
    const entries = [...tables, mapAt(spec, "postBuild", "substitute")].flatMap((table) => Object.entries(table));
    // A value that is encrypted, or that holds a variable itself, is not known here.
    const isKnown = (value: unknown): boolean => typeof value === "string" && !/^ENC\[|\$\{/.test(value);
    return Object.fromEntries(
      [...new Map(entries)].flatMap(([name, value]) => (isKnown(value) ? [[name, value.replaceAll("\n", "")]] : [])),
    );
  }

  /** The first of the repository's variables that the text uses. */
  findVariable(text: string): string | undefined {
    for (const [, name = ""] of text.matchAll(/(?<!\$)\$\{(\w+)/g)) if (this.#variableNames.has(name)) return name;
  }
}
