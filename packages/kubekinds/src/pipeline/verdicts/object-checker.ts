import type { Issue, Kind } from "@kubekinds/runtime";
import { type Fields, isObject } from "@kubekinds/runtime/internal";
import { type Check, indexEntry, isPlainList } from "../../check/checker.js";
import { loadChecker } from "../../check/load-checker.js";
import type { CheckOptions } from "../../check/options.js";
import { isTemplate, objectsOfTemplate } from "../../check/template-parameters.js";
import { SUPPLY_CRD } from "../../check/unknown-kind.js";
import type { Subject } from "../objects/subject.js";
import type { PipelineOptions } from "../options.js";
import { namedOnly } from "./kind-source.js";
import type { Checked } from "./object-set.js";

function loadCheckerFor(object: unknown, options: CheckOptions): Promise<Check> {
  return loadChecker([object], { changes: options.previous != null || !!options.apply });
}

async function checkObject(object: unknown, options: CheckOptions): Promise<Issue[]> {
  return (await loadCheckerFor(object, options))(object, options);
}

/** Checks one object at a time, and loads each kind when the first object of it turns up. */
export class ObjectChecker {
  readonly #options: PipelineOptions;
  readonly #optionsByType: Map<string, CheckOptions> = new Map();
  /** By options, which are one object for all the plain objects of a kind. */
  readonly #checks: WeakMap<CheckOptions, Check> = new WeakMap();

  constructor(options: PipelineOptions) {
    this.#options = options;
  }

  async check(object: unknown, subject: Subject): Promise<Checked> {
    const { apiVersion, kind } = subject.identity;
    const type = `${apiVersion} ${kind}`;
    let options = this.#optionsByType.get(type);
    if (!options) {
      const kinds = apiVersion && kind ? await this.#findKinds(apiVersion, kind) : undefined;
      options = { ...this.#options.check, ...(kinds && { kinds: [...kinds, ...(this.#options.check?.kinds ?? [])] }) };
      this.#optionsByType.set(type, options);
    }
    if (isObject(object) && isTemplate(object)) options = await this.#withKindsInside(object, options);
    const { input, source } = subject;
    const previous = input.kustomize?.patch ? undefined : await this.#options.previous?.(object, subject);
    if (previous !== undefined) options = { ...options, previous };
    if (input.kustomize?.patch) options = { ...options, partial: true, apply: undefined };
    const given = this.#options.variables;
    const variables =
      (given || input.variables) && source?.text.includes("$") ? { ...input.variables, ...given } : undefined;
    const checked =
      variables || (isObject(object) && "sops" in object)
        ? await (await import("../gitops/check-resolved.js")).checkResolved(object, variables, options, checkObject)
        : { issues: (this.#checks.get(options) ?? (await this.#loadCheck(object, options)))(object, options), options };
    const [first] = checked.issues;
    if (first?.code === "unknown-kind" && first.message.endsWith(SUPPLY_CRD) && apiVersion && kind) {
      const advice = (await this.#options.howToAdd?.(apiVersion, kind, options.kinds ?? [])) ?? SUPPLY_CRD;
      first.message = first.message.slice(0, -SUPPLY_CRD.length) + advice;
    }
    return checked;
  }

  async #loadCheck(object: unknown, options: CheckOptions): Promise<Check> {
    const check = await loadCheckerFor(object, options);
    // What a List needs depends on its items.
    if (isObject(object) && indexEntry(object) && !isPlainList(object)) this.#checks.set(options, check);
    return check;
  }

  async #withKindsInside(template: Fields, options: CheckOptions): Promise<CheckOptions> {
    const types = new Map(objectsOfTemplate(template).map(([, each]) => [`${each.apiVersion} ${each.kind}`, each]));
    const kinds = [...(options.kinds ?? [])];
    for (const { apiVersion, kind } of types.values())
      if (typeof apiVersion === "string" && typeof kind === "string")
        kinds.push(...((await this.#findKinds(apiVersion, kind)) ?? []));
    return { ...options, kinds };
  }

  async #findKinds(apiVersion: string, kind: string): Promise<readonly Kind[] | undefined> {
    const { kindSources = [] } = this.#options;
    for (const source of kindSources) {
      const kinds = await source.find(apiVersion, kind);
      if (kinds) return kinds;
    }
    if (indexEntry({ apiVersion, kind })) return undefined;
    const [group = ""] = apiVersion.split("/");
    return kindSources.flatMap((source) => source.listGroup?.(group) ?? []).map(namedOnly);
  }
}
