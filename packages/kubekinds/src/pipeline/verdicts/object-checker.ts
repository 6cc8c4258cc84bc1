import type { Kind } from "@kubekinds/runtime";
import { loadChecker } from "../../check/load-checker.js";
import type { CheckOptions } from "../../check/options.js";
import type { Subject } from "../objects/subject.js";
import type { PipelineOptions } from "../options.js";
import type { Checked } from "./object-set.js";

/** Checks one object at a time, and loads each kind when the first object of it turns up. */
export class ObjectChecker {
  readonly #options: PipelineOptions;
  readonly #optionsByType: Map<string, CheckOptions> = new Map();

  constructor(options: PipelineOptions) {
    this.#options = options;
  }

  async check(object: unknown, subject: Subject): Promise<Checked> {
    const { apiVersion, kind } = subject.identity;
    const type = `${apiVersion} ${kind}`;
    let options = this.#optionsByType.get(type);
    if (!options) {
      const kinds = apiVersion && kind ? await this.#findKinds(apiVersion, kind) : undefined;
      options = { ...this.#options.check, ...(kinds && { kinds }) };
      this.#optionsByType.set(type, options);
    }
    const previous = await this.#options.previous?.(object, subject);
    if (previous !== undefined) options = { ...options, previous };
    const check = await loadChecker([object], { changes: options.previous != null || !!options.apply });
    return { issues: check(object, options), options };
  }

  async #findKinds(apiVersion: string, kind: string): Promise<readonly Kind[] | undefined> {
    for (const source of this.#options.kindSources ?? []) {
      const kinds = await source.find(apiVersion, kind);
      if (kinds) return kinds;
    }
    return undefined;
  }
}
