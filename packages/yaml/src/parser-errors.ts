import { YAMLException } from "js-yaml";
import { MAX_MERGED_KEYS, TOO_DEEP } from "./limits.js";
import type { Problem } from "./problem.js";

/** Reasons that would puzzle, or that quote the text, which may be a password that starts with `*` or `!`. */
const REWORDED: readonly [RegExp, Problem["code"], string][] = [
  [/^nesting exceeded/, "limit", TOO_DEEP],
  [/^merge keys exceeded/, "limit", `<< copies more than ${MAX_MERGED_KEYS} keys in this document`],
  [/^abnormal merge/, "limit", "<< merges more than 100 mappings at once"],
  [/^cannot merge/, "syntax", "<< takes a mapping or a list of mappings"],
  [/^unidentified alias/, "syntax", "no anchor earlier in this document has this name; quote text that starts with *"],
  [/^name of an alias/, "syntax", "a bare * starts an alias; quote it"],
  [/\btag\b/, "syntax", "the value does not fit its tag, or the tag is malformed; quote text that starts with !"],
  [/^tab characters/, "syntax", "a tab is used for indentation; YAML allows only spaces"],
  [/^bad indentation of a mapping/, "syntax", 'bad indentation, or a value that needs quotes (such as one with ": ")'],
  [
    /^end of the stream or a document/,
    "syntax",
    'this does not continue what is above it; check the indentation, and that each key ends in ": "',
  ],
  [/^can not read (?:a block|an implicit) mapping/, "syntax", 'a key here or just above does not end in ": "'],
  [/^null byte/, "syntax", "the text holds a NUL character; if it is UTF-16, save it as UTF-8"],
];

/** What pasting leaves behind. The parser stumbles on it only a line or two later, for some other reason. */
const LEFTOVERS: readonly [RegExp, string][] = [
  [/^```/m, "this is a Markdown code fence; remove it"],
  [/^(?:<{7}|={7}|>{7})/m, "this is a marker of a merge conflict; resolve it"],
  [/(?<=^ *|[,{[] +)\/[/*]/m, "JSON has no comments, and those of YAML start with #"],
  [/(?<=^ *|[:-])\u00a0/m, "this is a no-break space (U+00A0); replace it with a plain space"],
];

function leftoverBefore(text: string, offset: number): Problem | undefined {
  let start = offset;
  for (let lines = 0; lines < 3 && start > 0; lines++) start = Math.max(0, text.lastIndexOf("\n", start - 1));
  start = Math.max(start, offset - 1000);
  const nearby = text.slice(start, offset + 8);
  for (const [pattern, message] of LEFTOVERS) {
    const index = nearby.search(pattern);
    if (index !== -1) return { code: "syntax", message, offset: start + index };
  }
  return undefined;
}

export function problemFrom(error: unknown, text: string): Problem {
  if (!(error instanceof YAMLException)) throw error;
  const [, code = "syntax", message = error.reason] = REWORDED.find(([reason]) => reason.test(error.reason)) ?? [];
  const offset = error.mark.position;
  return (code === "syntax" && leftoverBefore(text, offset)) || { code, message, offset };
}
