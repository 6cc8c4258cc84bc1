// Puts what the Go structs say into the snapshots that OpenAPI gave. The notation is that of the generator's go-fields.ts.
import { basename } from "node:path";
import {
  type ApiPackage,
  goFieldText,
  InputError,
  type Library,
  ownerOf,
  releasesOf,
} from "@kubekinds/codegen/internal";
import { fieldsOf, type GoSource, readGoSource } from "./go-source.js";
import { inOrderOfRelease } from "./kubernetes.js";
import { groupOfDefinition, type Project } from "./project.js";

interface Version {
  source: GoSource;
  release?: string;
}

/** OpenAPI calls `k8s.io/api/core/v1.Pod` `io.k8s.api.core.v1.Pod`. */
function definitionName(goName: string): string {
  const [host = "", ...path] = goName.split("/");
  return [...host.split(".").reverse(), ...path].join(".");
}

/** By type, its line. `groupOf` gives the snapshot that holds a definition. */
export function goTypesOf(
  { name, types }: ApiPackage,
  versions: readonly Version[],
  groupOf: (id: string) => string | undefined,
): Record<string, string> {
  const words = new Map<string, string[]>();
  const latest = new Map<string, string>();
  for (const { source, release } of versions) {
    for (const goName of source.keys()) {
      const id = definitionName(goName);
      const typeName = id.slice(id.lastIndexOf(".") + 1);
      const properties = types[typeName]?.properties;
      if (!properties || groupOf(id) !== name) continue;
      for (const [key, field] of fieldsOf(source, goName).filter(([key]) => properties[key])) {
        const [place, word] = [`${typeName}.${key}`, goFieldText(key, field)];
        if (latest.get(place) === word) continue;
        const since = latest.has(place) ? release : undefined;
        words.set(typeName, [...(words.get(typeName) ?? []), goFieldText(key, { ...field, since })]);
        latest.set(place, word);
      }
    }
  }
  return Object.fromEntries([...words].map(([typeName, line]) => [typeName, line.join(" ")]));
}

/** Kubernetes has a folder for each release. A project has one, which also holds the Kubernetes modules that it uses. */
export function refreshGoFacts(
  project: Project | undefined,
  folders: readonly string[],
  library: Library,
): ApiPackage[] {
  const ordered = project ? folders.map((folder) => ({ folder })) : inOrderOfRelease(folders, releasesOf(library));
  const versions = ordered.map(({ folder, ...rest }) => ({ ...rest, source: readGoSource(folder) }));
  // Only meta/v1 of apimachinery has structs that objects hold; its other packages use some of the same names.
  const groupOf = project
    ? groupOfDefinition(project)
    : (id: string) => (/^io\.k8s\.apimachinery\.pkg\.(?!apis\.meta\.v1\.\w+$)/.test(id) ? undefined : ownerOf(id)[0]);
  const groups = [...library.values()].filter(({ name, releases }) =>
    project ? Object.hasOwn(project.packages, name) : releases,
  );
  return groups.map((group) => {
    const types = goTypesOf(group, versions, groupOf);
    if (Object.keys(types).length === 0) throw new InputError(`the folders hold no Go type of ${group.name}`);
    return { ...group, go: { sources: ordered.map(({ folder }) => basename(folder)), types } };
  });
}
