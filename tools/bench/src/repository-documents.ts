// Picks manifests, as their authors wrote them, from checked-out repositories.
import { loadYaml } from "@kubekinds/yaml";
import { documentsIn } from "./objects.js";

interface Manifest {
  apiVersion?: string;
  kind?: string;
  metadata?: { name?: string };
  spec?: { group?: string; names?: { kind?: string } };
}

export interface RealDocument {
  text: string;
  /** The API group, or `v1`. */
  group: string;
  kind: string;
  /** Of a CRD, the `group/kind` that it defines. */
  defines: string | undefined;
}

function documentOf(text: string): RealDocument[] {
  try {
    const { apiVersion, kind, metadata, spec } = loadYaml(text)[0] as Manifest;
    if (!apiVersion || !kind || typeof metadata?.name !== "string") return [];
    const defines = kind === "CustomResourceDefinition" ? `${spec?.group}/${spec?.names?.kind}` : undefined;
    return [{ text, group: apiVersion.split("/")[0] ?? "", kind, defines }];
  } catch {
    // Templates, and YAML that is no manifest.
    return [];
  }
}

export function repositoryDocuments(folder: string): RealDocument[] {
  return documentsIn(folder).flatMap(documentOf);
}

/** At even steps, so that every repository has its share. */
export function spread<Item>(items: readonly Item[], amount: number): Item[] {
  if (items.length < amount) throw new Error(`the repositories have only ${items.length} of the ${amount} needed`);
  return Array.from({ length: amount }, (_, index) => items[Math.floor((index * items.length) / amount)] as Item);
}

/** Up to ten objects each of `amount` kinds whose CRDs are there too. */
export function customResources(all: RealDocument[], amount: number): { crds: string[]; objects: string[] } {
  const objects = new Map<string | undefined, string[]>();
  for (const { group, kind, text } of all) {
    const type = `${group}/${kind}`;
    objects.set(type, [...(objects.get(type) ?? []), text].slice(0, 10));
  }
  const crds = new Map(all.filter(({ defines }) => objects.has(defines)).map(({ defines, text }) => [defines, text]));
  const chosen = spread([...crds], amount);
  return { crds: chosen.map(([, text]) => text), objects: chosen.flatMap(([type]) => objects.get(type) ?? []) };
}
