import { causeOf } from "../compare/causes.js";
import { share } from "../compare/report.js";
import { causeSet, type Difference } from "./compare.js";
import { isSuccess, type Recording } from "./recording.js";
import type { Judged } from "./replay.js";

/** Disagreements of one cause, with the one that came earliest in its sequence. */
export interface Group extends Difference {
  count: number;
  kinds: Set<string>;
  verbs: Set<string>;
  sequence: number;
  steps: Judged[];
}

class Count {
  part = 0;
  whole = 0;

  add(isPart: boolean, count = 1): void {
    this.whole += count;
    if (isPart) this.part += count;
  }

  toString(): string {
    return share(this.part, this.whole);
  }
}

/** The causes of differences that are figures of their own, and no disagreement. */
export const MINOR: RegExp = /^(warning|set of causes)/;

export class Figures {
  readonly replies: Count = new Count();
  /** As `replies`, where a refusal must also have all the same causes. */
  readonly exactReplies: Count = new Count();
  readonly successes: Count = new Count();
  readonly events: Count = new Count();
  readonly causes: Count = new Count();
  readonly warnings: Count = new Count();
  readonly finished: Count = new Count();
  readonly verbs: Map<string, Count> = new Map();
  /** Those of which the server stored an object, with their versions. */
  readonly kinds: Set<string> = new Set();
  readonly #groups = new Map<string, Group>();

  add({ index, steps }: Recording, judged: Judged[]): void {
    this.finished.add(judged.length === steps.length);
    for (const [position, { step, ours, reply, events, hasSameCauses }] of judged.entries()) {
      const { request, reply: real } = step;
      const note = (difference?: Difference): void =>
        difference && this.#note(difference, index, judged.slice(0, position + 1));
      this.replies.add(!reply);
      this.exactReplies.add(!reply && hasSameCauses !== false);
      this.successes.add(isSuccess(real));
      this.verbs.set(request.verb, this.verbs.get(request.verb) ?? new Count());
      this.verbs.get(request.verb)?.add(!reply);
      if (step.events.length > 0) this.kinds.add(`${request.apiVersion} ${request.kind}`);
      note(reply);
      for (const { count, difference } of events) this.events.add(!difference, count);
      note(events.find(({ difference }) => difference)?.difference);
      if (reply) continue;
      if (hasSameCauses !== undefined) this.causes.add(hasSameCauses);
      if (hasSameCauses === false) {
        const lines = [`server: ${causeSet(real)}`, `ours:   ${causeSet(ours.reply)}`];
        note({
          cause: `set of causes ${causeSet(real)
            .replace(/\[.*?\]| \S*\./g, " ")
            .slice(0, 60)}`,
          lines,
        });
      }
      const [theirs, own] = [real.warnings[0], ours.reply.warnings[0]];
      const message = theirs ?? own;
      if (message !== undefined) this.warnings.add(!theirs === !own);
      if (message !== undefined && !theirs !== !own) {
        const cause = causeOf({ causes: [{ field: "", message }] });
        note({ cause: `warning ${theirs ? "missed" : "extra"}${cause}`, lines: [message] });
      }
    }
  }

  /** The most frequent first. */
  groups(): Group[] {
    return [...this.#groups.values()].sort((a, b) => b.count - a.count);
  }

  describe(): string[] {
    return [
      `replies agree          ${this.replies}`,
      ...[...this.verbs].map(([verb, count]) => `  ${verb.padEnd(24)}${count}`).sort(),
      `agree in every cause   ${this.exactReplies} of the replies`,
      `watch events agree     ${this.events}`,
      `all causes the same    ${this.causes} of the refusals that agree and have causes`,
      `both sides warn        ${this.warnings} of the replies that agree and have a warning`,
      `the server's 2xx       ${this.successes}`,
      `played to their end    ${this.finished} of the sequences`,
      `kinds written          ${this.kinds.size}, counting each version`,
    ];
  }

  #note(difference: Difference, sequence: number, steps: Judged[]): void {
    const { kind, verb } = (steps.at(-1) as Judged).step.request;
    const first = { ...difference, sequence, steps, count: 0, kinds: new Set<string>(), verbs: new Set<string>() };
    const group = this.#groups.get(difference.cause) ?? first;
    if (steps.length < group.steps.length) Object.assign(group, difference, { sequence, steps });
    group.count++;
    group.kinds.add(kind);
    group.verbs.add(verb);
    this.#groups.set(difference.cause, group);
  }
}
