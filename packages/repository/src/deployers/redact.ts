// Kustomize and helm quote what they fail on, cut short or escaped, so their messages are masked word by word.
import { MASKED } from "../documents/secrets/mask.js";

/** The programs' own words. That one of them is in a message says nothing about a value that has it too. */
const OWN_WORDS = `add alias allowed already anchor and api apply are args associated b64enc been block bool but call calling
can cannot character chart charts colon config content context converting could data decoding default define defined
did directory doc document does end error evaluate evaluating executing execution exist expected fail failed field file
find following for found from function got has helm include index indent integer interface into invalid iterate json key
kind kustomization kustomize line list load map mapping match matches metadata missing must name namespace nil nindent
node not null number object of operation over parse patch path pattern pointer printf properties property quote range
referenced replace required resource resources root scalar schema secret source spec start stream string target template
that the this token toyaml tpl type unable unexpected unknown unmarshal value values version want was while with wrong yaml`;

/** A word that shares this many characters in a row with a secret one may be a part of it, or hold it. */
const RUN = 6;

/** Line numbers and the like are too short to be anyone's secret. */
const WORD = /\d{4,}(?![\p{L}\d])|(?!\d+\b)[\p{L}\d]{3,}/gu;
/** A generated password may have no word at all, but only a letter or two between its signs. */
const JUMBLE = /[\p{L}\d]+(?:[^\p{L}\d\s"'`<>()[\]{}]+[\p{L}\d]+)+/gu;

function wordsIn(text: string): string[] {
  const plain = text.toLowerCase().replace(/\\[nrt]/g, " ");
  return [...(plain.match(WORD) ?? []), ...(plain.replace(WORD, " ").match(JUMBLE) ?? [])];
}

function runsOf(word: string): string[] {
  return Array.from({ length: Math.max(1, word.length - RUN + 1) }, (_, start) => word.slice(start, start + RUN));
}

/** The texts and numbers in a value, without its keys. */
export function scalarsIn(value: unknown): string[] {
  if (value == null) return [];
  return typeof value === "object" ? Object.values(value).flatMap(scalarsIn) : [String(value)];
}

/** The message on one line, with nothing of the `secrets` in it but the words that the `harmless` texts have too. */
export function redact(message: string, secrets: readonly string[], harmless: readonly string[]): string {
  const shown = new Set([OWN_WORDS, ...harmless].flatMap(wordsIn));
  const forms = secrets.flatMap((text) => [text, text.replaceAll("\\", "\\ "), Buffer.from(text).toString("base64")]);
  const hidden = new Set(forms.flatMap(wordsIn).flatMap(runsOf));
  const isHidden = (word: string): boolean => !shown.has(word) && runsOf(word).some((run) => hidden.has(run));
  return message
    .replace(/\[\d+(?: \d+)+\]/g, MASKED) // Go prints a text's bytes like this.
    .replace(/[^\s"'`<>()[\]{}]+/g, (part) => (wordsIn(part).some(isHidden) ? MASKED : part))
    .replace(/\s+/g, " ")
    .replace(new RegExp(`${MASKED}(?:[^\\p{L}\\d]*${MASKED})+`, "gu"), MASKED);
}
