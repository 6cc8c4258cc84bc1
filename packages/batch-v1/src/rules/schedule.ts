// A CronJob's schedule, in the dialect that the server reads.
import { parseGoDuration, type RuleContext } from "@kubekinds/runtime/internal";

type Field = readonly [title: string, least: number, most: number, names?: readonly string[]];

const FIELDS: readonly Field[] = [
  ["minute", 0, 59],
  ["hour", 0, 23],
  ["day of the month", 1, 31],
  ["month", 1, 12, ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]],
  ["day of the week", 0, 6, ["sun", "mon", "tue", "wed", "thu", "fri", "sat"]],
];
const MACRO = /^@(yearly|annually|monthly|weekly|daily|midnight|hourly)$/;
/** White space as Go knows it. */
const WORD = /(?:[^\s\x85]|\ufeff)+/g;
/** The server's parser (`getRange` in robfig/cron) ignores a dash and what follows it after a wildcard. */
const ITEM = /^(?:[*?](?:-[^/]*)?|([^-/]+)(?:-([^-/]+))?)(?:\/(\+?\d+))?$/;
/** A step is a 64-bit integer. */
const TOO_LARGE = 2 ** 63;

function isInterval(schedule: string): boolean {
  return schedule.startsWith("@every ") && parseGoDuration(schedule.slice("@every ".length)) !== undefined;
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

/** What is wrong with the schedule, as words that complete "it must …". */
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
