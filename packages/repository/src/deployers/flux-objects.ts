import { sep } from "node:path";
import { textAt } from "./loose-data.js";
import type { SourceFiles } from "./source-files.js";

export interface WrittenObject {
  value: unknown;
  /** The file that it is written in. */
  file: string;
}

const SOURCE_OR_SETTINGS = /\.fluxcd\.io\/|\b(?:ConfigMap|Secret)\b/;

function commonDepth(a: string, b: string): number {
  const parts = b.split(sep);
  return a.split(sep).findIndex((part, index) => part !== parts[index] || index === parts.length - 1);
}

export function isFluxKustomization(value: unknown): boolean {
  return (
    textAt(value, "kind") === "Kustomization" && textAt(value, "apiVersion").startsWith("kustomize.toolkit.fluxcd.io/")
  );
}

/** The Flux objects, ConfigMaps and Secrets among the inputs, which Flux Kustomizations refer to by name. */
export class FluxObjects {
  readonly #byKind: Map<string, WrittenObject[]> = new Map();

  constructor(sources: SourceFiles) {
    const texts = sources.given.map((file) => ({ file, text: sources.input(file).text }));
    if (!texts.some(({ text }) => text.includes("kustomize.toolkit.fluxcd.io/"))) return;
    for (const { file } of texts.filter(({ text }) => SOURCE_OR_SETTINGS.test(text))) {
      for (const manifest of sources.manifests(file)) {
        const kind = manifest.reference.kind ?? "";
        this.#byKind.set(kind, this.#byKind.get(kind) ?? []);
        this.#byKind.get(kind)?.push({ value: manifest.read(), file });
      }
    }
  }

  ofKind(kind: string): readonly WrittenObject[] {
    return this.#byKind.get(kind) ?? [];
  }

  /**
   * A repository has the same names once for each cluster, so the object nearest to the cluster's own folder is taken.
   * Undefined if several are equally near.
   */
  nearest(kind: string, isWanted: (value: unknown) => boolean, clusterFile: string): unknown {
    const ranked = this.ofKind(kind)
      .filter(({ value }) => isWanted(value))
      .map(({ value, file }) => ({ value, depth: commonDepth(file, clusterFile) }))
      .sort((a, b) => b.depth - a.depth);
    return ranked[0]?.depth === ranked[1]?.depth ? undefined : ranked[0]?.value;
  }
}
