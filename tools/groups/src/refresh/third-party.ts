// The snapshots of a third party's project, from its CRDs or its OpenAPI file.
import {
  type ApiPackage,
  InputError,
  type Library,
  linkSharedTypes,
  loadCrds,
  mapValues,
  nameNestedTypes,
  ownerOf,
  partition,
  placesOf,
  splitRef,
} from "@kubekinds/codegen/internal";
import { readData } from "../workspace.js";
import { applyFixup } from "./fixups.js";
import { openshiftFixups } from "./openshift-fixups.js";
import { groupNamesOf, groupOfDefinition, type Project } from "./project.js";
import { definitionsOf, factsOf, readUpstream, type Upstream } from "./upstream.js";

function fromOpenApi(project: Project, upstream: Upstream, library: Library): ApiPackage[] {
  const groupNames = groupNamesOf(project);
  const groupOf = groupOfDefinition(project);
  const own = Object.entries(definitionsOf(upstream)).filter(([id]) => groupOf(id));
  const isShipped = (ref: string): boolean => library.get(splitRef(ref)[0])?.types[splitRef(ref)[1]] !== undefined;
  const groups = partition(Object.fromEntries(own), isShipped, (id) => [groupOf(id) ?? ownerOf(id)[0], ownerOf(id)[1]]);
  const byName = new Map(groups.map((group) => [group.name, group]));
  for (const fixup of openshiftFixups(groupNames)) applyFixup(byName, fixup);
  return groups;
}

/** `known` has the snapshots whose type names must be kept. */
function fromCrds(project: Project, upstream: Upstream, library: Library, known: Library): ApiPackage[] {
  const groupNames = groupNamesOf(project);
  const chosenNames = readData<Record<string, Record<string, string>>>("type-names");
  return loadCrds(upstream.sources).flatMap((inline) => {
    const name = groupNames.get(inline.name);
    if (!name) return [];
    const earlier = known.get(name);
    const names = new Map([...Object.entries(chosenNames[name] ?? {}), ...(earlier ? placesOf(earlier) : [])]);
    const { decoding, origins, types } = inline;
    const group = { name, decoding, embeddedPods: project.embeddedPods, origins, types };
    return nameNestedTypes(linkSharedTypes(group, library, names), names).apiPackage;
  });
}

/** Marks the types and fields that `next` adds, and keeps the marks of earlier versions. */
function afterVersion(earlier: ApiPackage | undefined, next: ApiPackage, addedIn: string): ApiPackage {
  const types = mapValues(next.types, (type, typeName) => {
    const old = earlier?.types[typeName];
    if (!old) return { ...type, addedIn };
    const properties =
      type.properties &&
      mapValues(type.properties, (field, name) => {
        const oldField = old.properties?.[name];
        return { ...field, addedIn: oldField ? oldField.addedIn : addedIn };
      });
    return { ...type, addedIn: old.addedIn, properties };
  });
  return { ...next, origins: [...(earlier?.origins ?? []), ...next.origins], types };
}

/** `folders` has the files of each version of the project, in the manifest's order. */
export async function refreshProject(
  project: Project,
  folders: readonly string[],
  library: Library,
): Promise<ApiPackage[]> {
  const { title, repository, path, versions } = project;
  if (folders.length !== versions.length)
    throw new InputError(`give one folder for each version of ${title}, in this order: ${versions.join(", ")}`);
  const groups = new Map<string, ApiPackage>();
  for (const [index, version] of versions.entries()) {
    const upstream = await readUpstream(folders[index] as string, `${repository} ${version}, ${path}`);
    const loaded = project.definitions
      ? fromOpenApi(project, upstream, library)
      : fromCrds(project, upstream, library, new Map([...groups, ...library]));
    const label = `${title} ${/\d+\.\d+/.exec(version)?.[0] ?? version}`;
    for (const group of loaded.map((each) => factsOf(each, upstream.origin)))
      groups.set(group.name, index === 0 ? group : afterVersion(groups.get(group.name), group, label));
  }
  const missing = [...groupNamesOf(project)].find(([, name]) => !groups.has(name));
  if (missing) throw new InputError(`the files hold nothing of ${missing[0]}`);
  return [...groups.values()];
}
