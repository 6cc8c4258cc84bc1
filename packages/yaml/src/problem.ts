export type Path = (string | number)[];

/** A fault in the text of a document. */
export interface Problem {
  code: "syntax" | "duplicate" | "limit";
  /** Never quotes a value, because the document may be a Secret. */
  message: string;
  /** From the start of the document's own text. */
  offset: number;
  /** The key that is repeated. */
  path?: Path;
  /** The key had the same value before, so nothing is lost. */
  isSameValue?: boolean;
}

/** Characters in one text. */
export const MAX_TEXT_LENGTH: number = 128 * 1024 * 1024;

/** Lists and mappings inside one another. The largest CRDs reach about 50. */
export const MAX_DEPTH: number = 200;

export const TOO_DEEP: string = `lists and mappings are nested more than ${MAX_DEPTH} deep`;

export const STRAY_MARK = "this is a byte order mark (U+FEFF), as when files are joined; remove it";

/** What pasting leaves behind. The parser stumbles on it only a line or two later, for some other reason. */
const LEFTOVERS: readonly [RegExp, string][] = [
  [/^```/m, "this is a Markdown code fence; remove it"],
  [/^(?:<{7}|={7}|>{7})/m, "this is a marker of a merge conflict; resolve it"],
  [/(?<=^ *|[,{[] +)\/[/*]/m, "JSON has no comments, and those of YAML start with #"],
  [/(?<=^ *|[:-])\u00a0/m, "this is a no-break space (U+00A0); replace it with a plain space"],
  [/^\uFEFF/m, STRAY_MARK],
];

/** The likelier cause of a syntax error, if there is one just before it, and not before `from`. */
export function leftoverBefore(text: string, offset: number, from: number): Problem | undefined {
  let start = offset;
  for (let lines = 0; lines < 3 && start > 0; lines++) start = Math.max(0, text.lastIndexOf("\n", start - 1));
  start = Math.max(start, offset - 1000, from);
  const nearby = text.slice(start, offset + 8);
  for (const [pattern, message] of LEFTOVERS) {
    const index = nearby.search(pattern);
    if (index !== -1) return { code: "syntax", message, offset: start + index };
  }
  return undefined;
}
