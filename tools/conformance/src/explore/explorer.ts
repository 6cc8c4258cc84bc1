// The search. It judges the examples, then edits accepted objects one field at a time. What the server accepts joins
// the pool, and what it refuses is sometimes repaired until it does, so later cases reach deeper.

import { hash } from "node:crypto";
import { causeOf } from "../compare/causes.js";
import type { Judge, Judgement } from "../compare/judge.js";
import { type JsonObject, serialize, valueAt } from "../json.js";
import type { Example } from "../manifests.js";
import type { Kind } from "../schema/kinds.js";
import { UsageError } from "../usage-error.js";
import { type Edit, edit } from "./edit.js";
import { plausible, type Source } from "./plausible.js";
import { type Place, Pool } from "./pool.js";
import { Random } from "./random.js";
import { repair } from "./repair.js";
import { type Coverage, Targets } from "./targets.js";

export interface Plan {
  seed: string;
  /** The kinds to explore. */
  kinds: Kind[];
  /** Examples of other kinds are not explored, but their values are reused. */
  examples: Example[];
  focus?: RegExp | undefined;
}

/** A judged create, and the edit that led to it unless it is an example. */
export interface Case extends Judgement {
  kind: Kind;
  edit?: Edit;
}

const MAX_POOLED_SIZE = 8000;
const MAX_REPAIRS = 5;
const MAX_ATTEMPTS_AT_FIRST_OBJECT = 60;
/** The search ends after this many edits in a row that repeat an earlier case, as happens with a small schema. */
const MAX_REPEATS = 5000;

export class Explorer {
  readonly source: Source;
  readonly #targets: Targets;
  readonly #seen = new Set<string>();

  constructor(
    private readonly plan: Plan,
    private readonly judge: Judge,
  ) {
    const random = new Random(plan.seed);
    this.source = { random, pool: new Pool(random) };
    this.#targets = new Targets(random, plan.kinds, plan.focus);
  }

  coverage(): Coverage {
    return this.#targets.coverage();
  }

  /** No two cases are the same object. */
  async *cases(): AsyncGenerator<Case> {
    const { random, pool } = this.source;
    yield* this.#examples();
    for (const kind of this.plan.kinds) yield* this.#firstObject(kind);
    for (let repeats = 0; repeats < MAX_REPEATS; repeats++) {
      const target = this.#targets.next();
      if (!target) throw new UsageError("No field matches.");
      const use = random.pick(target.uses);
      const change = use && edit(this.source, use.site);
      const judgement = change && (await this.#try(use.kind, change));
      if (!use || !change || !judgement) continue;
      repeats = 0;
      target.answers.add(causeOf(judgement.server));
      const isWorthRepair = !pool.has(change.site) || random.chance(change.site.shape.schema.enum ? 0.5 : 0.15);
      this.#addToPool(use.kind, change, judgement);
      yield { ...judgement, edit: change };
      if (isWorthRepair) yield* this.#repairs(use.kind, change, judgement);
    }
  }

  async *#examples(): AsyncGenerator<Case> {
    const { pool } = this.source;
    for (const { kind, manifest: whole } of this.plan.examples) {
      pool.learn(kind.root, whole);
      if (!this.plan.kinds.includes(kind)) continue;
      // An older server refuses an example with newer fields, but may take the rest of it.
      for (const manifest of [whole, kind.root.prune(whole) as JsonObject]) {
        const judgement = await this.#try(kind, { manifest, path: [] });
        if (judgement?.server.verdict === "accept") pool.addExample(kind.root, manifest);
        if (judgement) yield judgement;
      }
    }
  }

  /** Looks for a first accepted object of a kind that has no valid example. */
  async *#firstObject(kind: Kind): AsyncGenerator<Case> {
    const { apiVersion, root } = kind;
    const spec = root.child("spec");
    for (let attempt = 0; attempt < MAX_ATTEMPTS_AT_FIRST_OBJECT && !this.source.pool.has(root); attempt++) {
      const manifest: JsonObject = { apiVersion, kind: kind.kind, metadata: { name: "example" } };
      if (spec && attempt > 0) manifest.spec = plausible(this.source, spec);
      const change = { manifest, path: [], site: root, original: manifest };
      const judgement = await this.#try(kind, change);
      if (!judgement) continue;
      this.#addToPool(kind, change, judgement);
      yield judgement;
      yield* this.#repairs(kind, change, judgement);
    }
  }

  async *#repairs(kind: Kind, change: Edit, refusal: Judgement): AsyncGenerator<Case> {
    let last = refusal;
    for (let step = 0; step < MAX_REPAIRS && last.server.stage === "rule"; step++) {
      const manifest = repair(this.source, kind.root, last, change.path);
      const judgement = manifest && (await this.#try(kind, { manifest, path: change.path }));
      if (!judgement) continue;
      this.#addToPool(kind, change, judgement);
      yield { ...judgement, edit: { ...change, manifest: judgement.manifest } };
      last = judgement;
    }
  }

  async #try(kind: Kind, { manifest, path }: Place): Promise<Case | undefined> {
    const digest = hash("sha1", serialize(manifest), "base64");
    if (this.#seen.has(digest) || manifest.apiVersion !== kind.apiVersion || manifest.kind !== kind.kind)
      return undefined;
    this.#seen.add(digest);
    const judgement = await this.judge(manifest, path);
    this.#targets.record(kind.root, manifest, judgement.server.verdict === "accept");
    return { ...judgement, kind };
  }

  #addToPool(kind: Kind, { site, path }: Edit, { manifest, server, outcome }: Judgement): void {
    const { pool, random } = this.source;
    // Every edit of an object that we wrongly refuse would show the same disagreement, and hide any other.
    if (server.verdict !== "accept" || (outcome !== "agreed" && pool.has(kind.root))) return;
    const isFirst = !pool.has(site);
    if (isFirst) pool.learn(site, valueAt(manifest, path) ?? null);
    // The server does not validate a field that it drops, so edits below such a field would find nothing.
    const isKept = valueAt(manifest, path) === undefined || valueAt(server.stored, path) !== undefined;
    const isQuiet = server.warnings.every((warning) =>
      warning.startsWith(`${kind.apiVersion} ${kind.kind} is deprecated`),
    );
    const isPlain = isQuiet && serialize(manifest).length <= MAX_POOLED_SIZE;
    if (isKept && isPlain) pool.add(kind.root, { manifest, path: [] });
    else if (isFirst || (isPlain && random.chance(0.3))) pool.add(site, { manifest, path });
  }
}
