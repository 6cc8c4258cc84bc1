// A CronJob's schedule, in the dialect that the server reads.
import type { RuleContext } from "@kubekinds/runtime/internal";

type Field = readonly [title: string, least: number, most: number, names?: readonly string[]];

const FIELDS: readonly Field[] = [
  ["minute", 0, 59],
  ["hour", 0, 23],
  ["day of the month", 1, 31],
  ["month", 1, 12, ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]],
  ["day of the week", 0, 6, ["sun", "mon", "tue", "wed", "thu", "fri", "sat"]],
];
const MACRO = /^@(yearly|annually|monthly|weekly|daily|midnight|hourly)$/;
const INTERVAL = /^@every [-+]?(0|((\d+(\.\d*)?|\.\d+)([nuµμm]?s|[mh]))+)$/;
/** White space as Go knows it. */
const WORD = /(?:[^\s\x85]|\ufeff)+/g;
/** After a wildcard, the server passes over whatever follows a dash. */
const ITEM = /^(?:[*?](?:-[^/]*)?|([^-/]+)(?:-([^-/]+))?)(?:\/(\+?\d+))?$/;
/** A step, and an interval in nanoseconds, are 64-bit integers. */
const TOO_LARGE = 2 ** 63;
const NANOSECONDS: Record<string, number> = { h: 3.6e12, m: 6e10, s: 1e9, ms: 1e6, ns: 1 };

function isInterval(schedule: string): boolean {
  if (!INTERVAL.test(schedule)) return false;
  let total = 0;
  // What the table lacks is a spelling of microseconds.
  for (const [, count, unit = ""] of schedule.matchAll(/([\d.]+)([^\d.]+)/g))
    total += Number(count) * (NANOSECONDS[unit] ?? 1e3);
  return total < TOO_LARGE;
}

function numberOf(word: string, [, least, , names]: Field): number {
  if (/^\+?\d+$/.test(word)) return Number(word);
  const index = names?.indexOf(word.toLowerCase()) ?? -1;
  return index < 0 ? Number.NaN : least + index;
}

function isItem(item: string, field: Field): boolean {
  if (item === "*" || item === "") return true;
  const match = ITEM.exec(item);
  if (!match) return false;
  const [, from, to = from, step = 1] = match;
  if (Number(step) === 0 || Number(step) >= TOO_LARGE) return false;
  if (!from || !to) return true;
  const first = numberOf(from, field);
  const last = numberOf(to, field);
  return field[1] <= first && first <= last && last <= field[2];
}

function isList(word: string, field: Field): boolean {
  return word.includes(",") ? word.split(",").every((item) => isItem(item, field)) : isItem(word, field);
}

/** Completes "it must …". */
function faultOf(schedule: string): string | undefined {
  if (schedule.includes("TZ")) return "name no time zone; use the timeZone field";
  if (schedule.startsWith("@")) {
    if (MACRO.test(schedule) || isInterval(schedule)) return;
    return 'be @hourly, @daily, @midnight, @weekly, @monthly, @yearly, @annually or such as "@every 1h30m"';
  }
  const words = schedule.match(WORD) ?? [];
  if (words.length !== FIELDS.length)
    return "have five fields: minute, hour, day of the month, month and day of the week";
  for (let index = 0; index < FIELDS.length; index++) {
    const field = FIELDS[index] as Field;
    if (!isList(words[index] as string, field))
      return `have as its ${field[0]} "*", or numbers or rising ranges from ${field[1]} to ${field[2]}, with any "/STEP" above 0`;
  }
}

export function cronSchedule(schedule: string, context: RuleContext): void {
  const expected = faultOf(schedule);
  if (expected) context.invalid("", schedule, expected);
}
