import type { Kind } from "@kubekinds/runtime";
import { loadKind } from "../check/load-checker.js";
import type { KindSource } from "../pipeline/verdicts/kind-source.js";
import { ensure } from "./identity-map.js";

/** The kinds of a run, which are loaded as they turn up. */
export class KindLoader {
  readonly #sources: readonly KindSource[];
  readonly #loaded: Map<string, Map<string, Kind | undefined>> = new Map();

  constructor(sources: readonly KindSource[]) {
    this.#sources = sources;
  }

  /** Undefined too for a kind that has not been loaded. */
  get(apiVersion: string, kind: string): Kind | undefined {
    return this.#loaded.get(apiVersion)?.get(kind);
  }

  /** `found` is what the sources have already answered, which spares asking them again. */
  async load(apiVersion: string, kind: string, found?: readonly Kind[]): Promise<Kind | undefined> {
    const loaded = ensure(this.#loaded, apiVersion, () => new Map<string, Kind | undefined>());
    if (!loaded.has(kind)) {
      let kinds = found;
      for (const source of this.#sources) kinds ??= await source.find(apiVersion, kind);
      loaded.set(kind, await loadKind({ apiVersion, kind }, kinds));
    }
    return loaded.get(kind);
  }
}
