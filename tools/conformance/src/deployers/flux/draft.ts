import { toYaml } from "@kubekinds/yaml";
import type { Random } from "../../explore/random.js";
import type { Json, JsonObject } from "../../json.js";

const MISTAKES = [
  "a stray YAML file",
  "a broken YAML file",
  "an ignored resource",
  "an ignored path",
  "a misspelt path",
  "a missing component",
  "a missing resource",
  "a patch of nothing",
  "a JSON patch below nothing",
  "a malformed variable",
  "a variable set nowhere",
  "a bad name of a variable",
  "no variables",
  "a value that breaks the YAML",
  "a number for a text",
  "a variable in commonMetadata",
  "no namespace",
  "SOPS with no decryption",
  "a name too long",
  "a chart in a kustomization",
  "a misspelt field of a kustomization",
  "an object twice",
  "settings of tools beside manifests",
  "a misspelt chart",
  "a missing values file",
  "a missing key of values",
  "a value of the wrong type",
  "a post-renderer below nothing",
  "values that are no YAML",
  "a value that the schema refuses",
  "values for a targetPath with a comma or a brace",
] as const;

export type Mistake = (typeof MISTAKES)[number];

/** Leaves out the fields that are undefined. */
export const fields = (all: Record<string, Json | undefined>): JsonObject =>
  Object.fromEntries(Object.entries(all).filter((entry): entry is [string, Json] => entry[1] !== undefined));

export function object(
  apiVersion: string,
  kind: string,
  name: string,
  namespace: string | undefined,
  rest: JsonObject,
): JsonObject {
  return { apiVersion, kind, metadata: fields({ name, namespace }), ...rest };
}

/** A repository in the making. */
export class Draft {
  readonly files: Record<string, string> = {};
  /** Lines for the .sourceignore at the top, or for the source's `ignore`. */
  readonly ignored: string[] = [];
  readonly mistake: Mistake | undefined;
  #isMade = false;

  constructor(readonly random: Random) {
    this.mistake = random.chance(0.25) ? random.pick(MISTAKES) : undefined;
  }

  /** True once, for the mistake that was drawn. */
  makes(mistake: Mistake): boolean {
    if (this.#isMade || this.mistake !== mistake) return false;
    this.#isMade = true;
    return true;
  }

  /** Whether the mistake that is yet to be made is among these, so that what it needs must be there. */
  needs(pattern: RegExp): boolean {
    return !this.#isMade && pattern.test(this.mistake ?? "");
  }

  pick<T>(...items: T[]): T {
    return this.random.pick(items) as T;
  }

  maybe<T>(probability: number, make: () => T): T | undefined {
    return this.random.chance(probability) ? make() : undefined;
  }

  some<T>(probability: number, items: readonly T[]): T[] {
    return items.filter(() => this.random.chance(probability));
  }

  /** In one of the ways in which people save YAML. */
  write(path: string, ...documents: Json[]): void {
    const text = `${this.pick("", "", "---\n", "# A comment\n")}${toYaml(documents)}`;
    this.files[path] = this.random.chance(0.05) ? text.replaceAll("\n", "\r\n") : text;
  }
}
