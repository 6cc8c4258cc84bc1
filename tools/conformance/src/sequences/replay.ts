// Sends a recorded sequence to another side, and judges each step.
import { listAt, textAt, valueAt } from "../json.js";
import { Pairs } from "./chance.js";
import { causeSet, compareEvents, compareReplies, type Difference } from "./compare.js";
import type { Side } from "./our-side.js";
import { nameOf } from "./pending.js";
import { isSuccess, mayWrite, type Outcome, type Recording, type Step, type WatchEvent } from "./recording.js";

export interface Judged {
  step: Step;
  ours: Outcome;
  reply: Difference | undefined;
  /** Not compared after a reply that differs, since they would show the same fault again. */
  events: { count: number; difference: Difference | undefined }[];
  /** For a refusal with causes: whether all have the same reason and field. */
  hasSameCauses: boolean | undefined;
}

/** The second in which the server took the request. If it may be one of several, what it wrote tells which. */
function timeOf({ request, reply, events, seconds: [first, last] }: Step): Date {
  const manager = /fieldManager=([\w-]+)/.exec(request.path)?.[1] ?? request.userAgent.split("/")[0];
  const secondOf = (time: string): number => Date.parse(time) / 1000;
  const written = [reply.body, ...events.map(({ object }) => object)].flatMap((object) => {
    if (request.method !== "DELETE") {
      const entries = listAt(object, "metadata", "managedFields").filter((entry) => entry.manager === manager);
      return entries.map((entry) => secondOf(textAt(entry, "time")));
    }
    const grace = Number(valueAt(object, ["metadata", "deletionGracePeriodSeconds"]) ?? 0);
    return secondOf(textAt(object, "metadata", "deletionTimestamp")) - grace;
  });
  return new Date((written.find((second) => first < second && second <= last) ?? first) * 1000);
}

/** Controllers work on several objects at once, so only the order of each object's own events is fixed. */
function byObject(real: WatchEvent[], ours: WatchEvent[], pairs: Pairs): [WatchEvent[], WatchEvent[]][] {
  const runs = new Map<string, [WatchEvent[], WatchEvent[]]>();
  for (const side of [0, 1] as const) {
    for (const event of side === 0 ? real : ours) {
      const key = `${event.watch} ${side === 0 ? pairs.translate(nameOf(event.object)) : nameOf(event.object)}`;
      const run = runs.get(key) ?? [[], []];
      run[side].push(event);
      runs.set(key, run);
    }
  }
  return [...runs.values()];
}

/** Ends at the first step after which the two sides hold different objects, so that one fault counts once. */
export async function replay({ steps }: Recording, side: Side): Promise<Judged[]> {
  const judged: Judged[] = [];
  const known = new Pairs();
  let slack = 0;
  for (const step of steps) {
    const { request, reply: real, seconds } = step;
    known.keep(request.body);
    const body = request.body === undefined ? undefined : known.translate(request.body);
    const ours = await side.play({ ...request, path: known.translatePath(request.path), body }, timeOf(step));
    if (request.method !== "GET") slack = Math.max(slack, seconds[1] - seconds[0]);
    const pairs = request.method === "GET" || mayWrite(request) ? known : new Pairs(known);
    const comparison = { request, pairs, slack };
    const reply = compareReplies(real, ours.reply, comparison);
    const runs = reply ? [] : byObject(step.events, ours.events, pairs);
    const events = runs.map(([theirs, own]) => ({
      count: Math.max(theirs.length, own.length),
      difference: compareEvents(theirs, own, comparison),
    }));
    const hasSameCauses = causeSet(real) ? pairs.translate(causeSet(real)) === causeSet(ours.reply) : undefined;
    judged.push({ step, ours, reply, events, hasSameCauses });
    const hasWritten = mayWrite(request) && (isSuccess(real) || isSuccess(ours.reply) || step.events.length > 0);
    if ((reply && hasWritten) || events.some(({ difference }) => difference?.isLasting)) break;
  }
  side.close();
  return judged;
}
