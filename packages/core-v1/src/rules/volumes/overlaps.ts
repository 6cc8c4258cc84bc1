// Two files of one volume cannot have the same path, and one's path cannot be a folder of the other's.
import {
  ClusterTrustBundleProjection,
  duplicate,
  type PathSegment,
  type RuleContext,
  type Wire,
} from "@kubekinds/runtime/internal";
import type { IProjectedVolumeSource, IVolumeProjection } from "../../../generated/types.js";
import { CERTIFICATE_FILES } from "./files.js";

type File = [name: string, field: PathSegment[]];
type Items = readonly { path?: string | null }[];

/** Up to this many names are quicker to compare pair by pair than to sort. */
const FEW = 8;

function mayOverlap(names: (string | null | undefined)[]): boolean {
  if (names.length > FEW) return true;
  return names.some((name, index) => name && names.some((other, at) => at !== index && other?.startsWith(name)));
}

function warnOfOverlaps(files: File[], context: RuleContext): void {
  if (context.release < 32) return;
  // Sorted, a folder comes right before what lies in it.
  const folders = files.map(([name, field]): File => [name.endsWith("/") ? name : `${name}/`, field]);
  let outer = "";
  for (const [name, field] of folders.sort(([a], [b]) => (a < b ? -1 : +(a > b)))) {
    if (outer.length < 2 || !name.startsWith(outer)) outer = name;
    else context.warn("duplicate", field, `overlaps the file ${context.show(outer.slice(0, -1))}`);
  }
}

function filesOf(items: Items | null | undefined, ...list: PathSegment[]): File[] {
  return items?.map(({ path }, index) => [path ?? "", [...list, index, "path"]]) ?? [];
}

export function separateFiles(items: Items, context: RuleContext): void {
  if (items.length > 1 && mayOverlap(items.map(({ path }) => path))) warnOfOverlaps(filesOf(items), context);
}

function verifyProjectedFiles(sources: Wire<IVolumeProjection>[], context: RuleContext): void {
  const files: File[] = [];
  const names = new Set<string>();
  const add = (file: File): void => {
    const [name, field] = file;
    if (name && names.has(name)) duplicate(name, context, field);
    else files.push(file);
    names.add(name);
  };
  sources.forEach((source, index) => {
    for (const key of ["configMap", "secret", "downwardAPI"] as const)
      filesOf(source[key]?.items, index, key, "items").forEach(add);
    for (const key of CERTIFICATE_FILES) add([source.podCertificate?.[key] ?? "", [index, "podCertificate", key]]);
    if (context.enabled(ClusterTrustBundleProjection))
      add([source.clusterTrustBundle?.path ?? "", [index, "clusterTrustBundle", "path"]]);
    // `validateProjectionSources` leaves a token's path out of its search for duplicates, so a clash is only a warning.
    files.push([source.serviceAccountToken?.path ?? "", [index, "serviceAccountToken", "path"]]);
  });
  warnOfOverlaps(
    files.filter(([name]) => name),
    context,
  );
}

export function checkProjectedVolumeSource({ sources }: Wire<IProjectedVolumeSource>, context: RuleContext): void {
  if (!sources) return;
  const names = [];
  for (const { configMap, secret, downwardAPI, serviceAccountToken } of sources) {
    if (serviceAccountToken) names.push(serviceAccountToken.path);
    for (const { path } of (configMap ?? secret ?? downwardAPI)?.items ?? []) names.push(path);
  }
  if (mayOverlap(names) || sources.some((source) => source.podCertificate || source.clusterTrustBundle))
    context.within("sources", sources, verifyProjectedFiles);
}
