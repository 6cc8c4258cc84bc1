// One file of values may be given to several charts, each of which reads only its own keys.
import { addTo, ensure } from "@kubekinds/cluster/internal";
import { valueAt } from "@kubekinds/runtime/internal";
import type { Path } from "@kubekinds/yaml/internal";
import type { Origin } from "../../../documents/input-text.js";
import { documentOf, lineOfOrigin } from "../../known-objects.js";
import type { SourceFiles } from "../../source-files.js";
import type { Setter } from "./release-values.js";

type Reader = (path: Readonly<Path>) => boolean;

/** By the place where the layer is written. */
const readers: WeakMap<SourceFiles, Map<string, Reader[]>> = new WeakMap();

function placeOf(setter: Setter | undefined, sources: SourceFiles): string | undefined {
  const origin = setter?.chart ? undefined : setter?.originOf?.([]);
  return origin && JSON.stringify(lineOfOrigin(origin, sources));
}

/** Notes that a release reads all of its layers but what lies at or below these paths. */
export function noteReads(setters: readonly Setter[], unread: readonly Path[], sources: SourceFiles): void {
  const keys = new Set(unread.map((path) => JSON.stringify(path)));
  const isRead: Reader = (path) => !path.some((_, index) => keys.has(JSON.stringify(path.slice(0, index + 1))));
  const byPlace = ensure(readers, sources, () => new Map());
  for (const setter of setters) {
    const place = placeOf(setter, sources);
    if (place) addTo(byPlace, place, (path: Path) => valueAt(setter.values, path) !== undefined && isRead(path));
  }
}

/** Whether the layer is neither a chart's own nor written in the object that names the chart, at `release`. */
export function mayBeShared(setter: Setter | undefined, release: Origin | undefined): boolean {
  return !setter?.chart && documentOf(setter?.originOf?.([])) !== documentOf(release);
}

/** Sure only once every release is rendered. */
export function isReadByAny(setter: Setter | undefined, path: Readonly<Path>, sources: SourceFiles): boolean {
  const others = readers.get(sources)?.get(placeOf(setter, sources) ?? "");
  return !!others?.some((reads) => reads(path));
}
