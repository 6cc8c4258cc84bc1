// The values of a release, and which of its layers or charts set each.
import { type Fields, isObject, ownValue, setOwn, valueAt } from "@kubekinds/runtime/internal";
import type { Path } from "@kubekinds/yaml/internal";
import type { Origin } from "../../../documents/input-text.js";
import type { Manifest } from "../../../documents/manifest.js";
import { documentsIn, type SourceFiles } from "../../source-files.js";
import { type Chart, chartsOf, type ReleaseSources } from "./chart.js";
import type { ValuesLayer } from "./layers.js";
import { manifestOfValues } from "./origins.js";
import { assignmentsIn } from "./set-flag.js";

/** One document of values, or one assignment. */
export interface Setter {
  values: Fields;
  /** Set if these are a chart's defaults. */
  chart?: Chart | undefined;
  isSecret?: boolean | undefined;
  /** An assignment to an item keeps the rest of the list. */
  patchesLists?: boolean;
  /** Undefined for a file of someone else's. */
  originOf?: ((path: Path) => Origin | undefined) | undefined;
}

function merge(under: unknown, over: unknown, patchesLists: boolean = false): unknown {
  const areLists = patchesLists && Array.isArray(under) && Array.isArray(over);
  if (!areLists && !(isObject(under) && isObject(over))) return over;
  const merged = areLists ? [...under] : { ...(under as Fields) };
  for (const [key, value] of Object.entries(over as Fields))
    setOwn(merged, key, merge(ownValue(under as Fields, key), value, patchesLists));
  return merged;
}

function mergeAll(setters: readonly Setter[]): Fields {
  return setters.reduce((all, { values, patchesLists }) => merge(all, values, patchesLists) as Fields, {});
}

/** A copy of `root` with another value at a path, or with none. */
export function withValue(root: unknown, [key, ...rest]: Readonly<Path>, value: unknown): unknown {
  if (key === undefined) return value;
  const copy = typeof key === "number" ? (Array.isArray(root) ? root.slice() : []) : { ...(isObject(root) && root) };
  const inner = withValue(valueAt(copy, [key]), rest, value);
  if (inner === undefined) delete (copy as Fields)[key];
  else setOwn(copy, key, inner);
  return copy;
}

export function entriesOf(value: unknown): [string | number, unknown][] {
  return Array.isArray(value) ? [...value.entries()] : isObject(value) ? Object.entries(value) : [];
}

export class ReleaseValues {
  readonly charts: [Chart, ...Chart[]];
  /** Later ones go over earlier ones. */
  readonly setters: Setter[];
  /** What the templates see, but that globals are not copied down and null removes nothing. */
  readonly merged: Fields;
  /** Without the charts' defaults. */
  readonly given: Fields;

  constructor(
    readonly release: ReleaseSources,
    private readonly sources: SourceFiles,
  ) {
    this.charts = chartsOf(release.texts);
    const defaults = this.charts.toReversed().flatMap((chart) => this.#defaultsOf(chart));
    const layers = release.layers.flatMap((layer) => this.#settersOf(layer));
    this.setters = [...defaults, ...layers];
    this.given = mergeAll(layers);
    this.merged = merge(mergeAll(defaults), this.given) as Fields;
  }

  /** The last that sets the value, or anything inside it. */
  setterOf(path: Readonly<Path>): Setter | undefined {
    return this.setters.findLast(({ values }) => valueAt(values, path) !== undefined);
  }

  originOf(path: Path, atKey?: boolean): Origin | undefined {
    const setter = this.setterOf(path);
    const origin = setter?.originOf?.(path);
    const inFile = origin && "file" in origin && origin.path && this.#inFile(origin.file, origin.path);
    return origin && { ...(inFile || origin), value: setter?.isSecret ? "secret" : "plain", atKey };
  }

  /** The layers of a release that differs from this one in these values. An undefined one is removed. */
  layersWith(edits: readonly { path: Path; value: unknown }[]): ValuesLayer[] {
    let values: unknown = this.given;
    for (const { path, value } of edits) {
      // A list replaces its default as a whole.
      const index = path.findIndex((key) => typeof key === "number");
      const list = index > 0 && path.slice(0, index);
      if (list && !valueAt(values, list)) values = withValue(values, list, valueAt(this.merged, list));
      const isDefault = !list && this.setters.some((each) => each.chart && valueAt(each.values, path) !== undefined);
      values = withValue(values, path, value === undefined && isDefault ? null : value);
    }
    const unknown = this.release.layers.filter((layer) => "unknown" in layer);
    return [{ values: values as Fields, originOf: () => undefined }, ...unknown];
  }

  #inFile(name: string, path: Path): Origin | undefined {
    const setters = this.#settersIn(this.sources.pathOf(name), []);
    return setters.findLast(({ values }) => valueAt(values, path) !== undefined)?.originOf?.(path);
  }

  #settersIn(file: string, scope: Path): Setter[] {
    const input = this.sources.input(file);
    return documentsIn(input.text).flatMap((document) => {
      if (!isObject(document.value)) return [];
      const manifest: Manifest = manifestOfValues(input, document);
      const values = withValue({}, scope, document.value) as Fields;
      if (this.sources.isRemote(file)) return { values };
      return { values, originOf: (path) => ({ manifest, path: path.slice(scope.length) }) };
    });
  }

  #defaultsOf(chart: Chart): Setter[] {
    const path = `${chart.folder}values.yaml`;
    const file = this.release.texts.has(path) && this.release.fileOf(path);
    if (file) return this.#settersIn(file, chart.scope).map((setter) => ({ ...setter, chart }));
    return documentsIn(this.release.texts.get(path) ?? "").flatMap(({ value }) =>
      isObject(value) ? { chart, values: withValue({}, chart.scope, value) as Fields } : [],
    );
  }

  #settersOf(layer: ValuesLayer): Setter[] {
    if ("file" in layer) return this.#settersIn(layer.file, []);
    if ("values" in layer) return [layer];
    if ("unknown" in layer) return [];
    return assignmentsIn(layer.argument, layer.flag).map(({ path, value }) => ({
      values: withValue({}, path, value) as Fields,
      isSecret: layer.isSecret,
      patchesLists: typeof path.find((key) => typeof key === "number") === "number",
      originOf: () => layer.origin,
    }));
  }
}
