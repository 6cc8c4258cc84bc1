import type { Coverage } from "../explore/targets.js";
import { differences, type Json, serialize, valueAt } from "../json.js";
import type { Judgement } from "./judge.js";
import type { Tally } from "./tally.js";

const MAX_LINE = 330;
const MAX_LINES = 4;

/** Long runs of one character are counted, and control characters are escaped. */
function printable(text: string): string {
  return text
    .replace(/(.)\1{19,}/gu, (run, character) => `<${character}×${[...run].length}>`)
    .replace(/\p{Cc}/gu, (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

function lines(label: string, texts: string[]): string[] {
  const shown = texts.slice(0, MAX_LINES).map(printable);
  if (texts.length > MAX_LINES) shown.push(`and ${texts.length - MAX_LINES} more`);
  const clip = (text: string): string =>
    text.length > MAX_LINE ? `${text.slice(0, 200)} … ${text.slice(-120)}` : text;
  return shown.map((text) => `  ${label} ${clip(text)}`);
}

/** One line of YAML, with the middle of a long list left out. */
export function flowYaml(value: Json): string {
  if (Array.isArray(value)) {
    const items = value.map(flowYaml);
    return `[${(items.length > 8 ? [...items.slice(0, 2), `<${items.length} in all>`] : items).join(", ")}]`;
  }
  if (typeof value === "object" && value !== null) {
    const entries = Object.entries(value).map(([key, child]) => `${flowYaml(key)}: ${flowYaml(child)}`);
    return `{${(entries.length > 16 ? [...entries.slice(0, 2), `<${entries.length} in all>`] : entries).join(", ")}}`;
  }
  const isPlain = typeof value === "string" && /^(?!(?:true|false|null|yes|no|on|off|y|n)$)[a-z][\w./-]*$/i.test(value);
  return printable(isPlain ? value : serialize(value));
}

export function describeVerdicts({ server, issues }: Judgement): string[] {
  const causes = server.causes.map(({ field, message }) => (field ? `${field}: ${message}` : message));
  const status = server.status === 422 ? "" : `(${server.status}) `;
  const ours = issues
    .toSorted((a, b) => a.severity.localeCompare(b.severity))
    .map(({ severity, source, field, code, message }) => {
      const notes = [severity === "warning" ? "warning " : "", source === "controller" ? "(controller) " : ""];
      return `${notes.join("")}${field} [${code}] ${message}`;
    });
  const theirs = server.verdict === "accept" ? ["accepts"] : causes.map((cause) => status + cause);
  return [
    ...lines("server:", theirs),
    ...lines("server: warning", server.warnings),
    ...lines("ours:  ", ours.length > 0 ? ours : ["accepts"]),
  ];
}

/** Where two values differ, one line each. */
export function describeDifferences(label: string, from: Json | undefined, to: Json | undefined): string[] {
  const show = (value: Json | undefined): string => (value === undefined ? "(absent)" : flowYaml(value));
  const changes = differences(from, to).map(
    (path) => `${path.join(".")}: ${show(valueAt(from, path))} -> ${show(valueAt(to, path))}`,
  );
  return lines(label, changes);
}

export function share(part: number, whole: number): string {
  return `${part}/${whole}${whole > 0 ? ` (${((100 * part) / whole).toFixed(2)}%)` : ""}`;
}

export function describeFigures(tally: Tally, { fields, unreached, neverAccepted }: Coverage): string[] {
  const { agreed, missed, "falsely refused": refused, "set apart": apart } = tally.outcomes;
  const { alike, compared } = tally.storedForms;
  const exemptions = tally.groups().filter(({ type }) => type === "set apart");
  return [
    `verdicts agree     ${share(agreed, tally.cases - apart)}`,
    ...[...tally.modes].map(([mode, counts]) => `  ${mode.padEnd(17)}${share(counts.agreed, counts.compared)}`).sort(),
    ...(compared > 0 ? [`stored forms agree ${share(alike, compared)}`] : []),
    `falsely refused    ${share(refused, tally.accepted)}`,
    `refusals caught    ${share(tally.caught, tally.caught + missed)}, at the right field ${share(tally.located, tally.caught)}`,
    `warnings given     ${share(tally.warnedAlike, tally.warned)}, and ${tally.overWarned} cases with one of our own`,
    `fields reached     ${share(fields - unreached.length, fields)}, in an accepted object ${share(fields - neverAccepted.length, fields)}`,
    `set apart          ${[apart, ...exemptions.map(({ cause, count }) => `${cause} ${count}`)].join(", ")}`,
  ];
}
