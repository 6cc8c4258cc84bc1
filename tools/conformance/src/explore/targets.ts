// Decides which field to edit next, and keeps count of those reached.
import type { Json } from "../json.js";
import type { Kind } from "../schema/kinds.js";
import type { Site } from "../schema/site.js";
import type { Random } from "./random.js";

/** A field together with the field that holds it, since an init container's `ports` may have other rules than a container's. */
export interface Target {
  uses: { kind: Kind; site: Site }[];
  weight: number;
  tries: number;
  /** The different things that the server has said. A field with many has rules, and deserves more tries. */
  answers: Set<string>;
}

export interface Coverage {
  fields: number;
  /** Fields that no case has set. */
  unreached: string[];
  /** Fields that no accepted case has set. */
  neverAccepted: string[];
}

const TOURNAMENT_SIZE = 12;

/** A create drops the status and the fields that the server keeps itself, so few rules apply there. */
const MOSTLY_IGNORED = /^status(\.|$)|(^|\.)managedFields(\.|$)/;

/** These choose the URL, so the server never judges them. */
const isRouting = ({ name, parent }: Site): boolean => !parent?.parent && (name === "apiVersion" || name === "kind");

export class Targets {
  readonly #targets: Target[];
  readonly #fields = new Set<string>();
  readonly #reached = new Set<string>();
  readonly #accepted = new Set<string>();

  /** `focus` keeps to the sites whose dotted path it matches. */
  constructor(
    private readonly random: Random,
    kinds: Kind[],
    focus: RegExp | undefined,
  ) {
    const targets = new Map<string, Target>();
    const usesOfField = new Map<string, number>();
    for (const kind of kinds) {
      for (const site of kind.root.descendants()) {
        if (isRouting(site) || (focus && !focus.test(site.dottedPath))) continue;
        if (!site.isElement) this.#fields.add(site.field);
        const key = `${site.parent?.field} ${site.field}`;
        if (!targets.has(key)) usesOfField.set(site.field, (usesOfField.get(site.field) ?? 0) + 1);
        const target: Target = targets.get(key) ?? { uses: [], weight: 0, tries: 0, answers: new Set() };
        target.uses.push({ kind, site });
        targets.set(key, target);
      }
    }
    for (const target of targets.values()) {
      for (const { site } of target.uses) {
        const sharing = site.name === "name" ? 1 : (usesOfField.get(site.field) ?? 1);
        target.weight = Math.max(target.weight, (MOSTLY_IGNORED.test(site.dottedPath) ? 0.15 : 1) / Math.sqrt(sharing));
      }
    }
    this.#targets = [...targets.values()];
  }

  next(): Target | undefined {
    let best: Target | undefined;
    for (let round = 0; round < TOURNAMENT_SIZE; round++) {
      const target = this.random.pick(this.#targets);
      if (target && (!best || this.#priority(target) > this.#priority(best))) best = target;
    }
    if (best) best.tries++;
    return best;
  }

  /** Notes the fields of `part`, which is the value at `site`. */
  record(site: Site, part: Json, accepted: boolean): void {
    site.walk(part, ({ field }, _, value) => {
      if (value === null) return;
      this.#reached.add(field);
      if (accepted) this.#accepted.add(field);
    });
  }

  coverage(): Coverage {
    const lacking = (seen: Set<string>): string[] => [...this.#fields].filter((field) => !seen.has(field));
    return { fields: this.#fields.size, unreached: lacking(this.#reached), neverAccepted: lacking(this.#accepted) };
  }

  #priority({ uses, weight, tries, answers }: Target): number {
    const field = uses[0]?.site.field ?? "";
    const novelty = this.#accepted.has(field) ? 0 : this.#reached.has(field) ? 1 : 5;
    return (weight * (1 + answers.size) + novelty) / (1 + tries);
  }
}
