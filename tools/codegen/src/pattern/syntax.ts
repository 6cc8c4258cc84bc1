// Reads an RE2 pattern into a small tree. re2js does the parsing, and this is the only module that knows the form of its
// nodes, which is why its version is pinned.
import { RE2Set } from "re2js";

/** Code points, from the first to the last inclusive. */
export type Range = [first: number, last: number];

export type Assertion = "line-start" | "line-end" | "start" | "end" | "boundary" | "non-boundary";

export type PatternNode =
  | { kind: "character"; ranges: Range[] }
  | { kind: "assertion"; assertion: Assertion }
  | { kind: "sequence" | "choice"; parts: PatternNode[] }
  | { kind: "repeat"; part: PatternNode; min: number; max: number };

export const LAST_CODE_POINT = 0x10ffff;

interface Re2Node {
  op: number;
  flags: number;
  subs: Re2Node[];
  runes: ArrayLike<number>;
  min: number;
  max: number;
  constructor: { Op: Record<string, number> };
}

const FOLD_CASE = 1;

const ASSERTIONS: Record<string, Assertion> = {
  BEGIN_LINE: "line-start",
  END_LINE: "line-end",
  BEGIN_TEXT: "start",
  END_TEXT: "end",
  WORD_BOUNDARY: "boundary",
  NO_WORD_BOUNDARY: "non-boundary",
};

function parseWithRe2(pattern: string): Re2Node {
  const set = new RE2Set();
  set.add(pattern);
  return set.regexps[0];
}

function rangesOf({ runes }: Re2Node): Range[] {
  return Array.from({ length: runes.length / 2 }, (_, index) => [runes[2 * index], runes[2 * index + 1]] as Range);
}

/** In a class of two or more, the parser spells out every case of a letter. */
function allCases(point: number): Range[] {
  if (point >= LAST_CODE_POINT - 1) return [[point, point]];
  return rangesOf(parseWithRe2(`(?i)[\\x{${point.toString(16)}}\\x{10ffff}]`)).slice(0, -1);
}

function convert(node: Re2Node): PatternNode {
  const { Op } = node.constructor;
  const name = Object.keys(Op).find((key) => Op[key] === node.op) ?? "";
  const parts = node.subs.map(convert);
  const character = (...ranges: Range[]): PatternNode => ({ kind: "character", ranges });
  const repeat = (min: number, max: number): PatternNode => ({
    kind: "repeat",
    part: parts[0] as PatternNode,
    min,
    max,
  });
  switch (name) {
    case "NO_MATCH":
      return character();
    case "CHAR_CLASS":
      return character(...rangesOf(node));
    case "ANY_CHAR":
      return character([0, LAST_CODE_POINT]);
    case "ANY_CHAR_NOT_NL":
      return character([0, 9], [11, LAST_CODE_POINT]);
    case "LITERAL": {
      const one = (point: number): PatternNode =>
        node.flags & FOLD_CASE ? character(...allCases(point)) : character([point, point]);
      return { kind: "sequence", parts: Array.from(node.runes, one) };
    }
    case "EMPTY_MATCH":
    case "CAPTURE":
    case "CONCAT":
      return { kind: "sequence", parts };
    case "ALTERNATE":
      return { kind: "choice", parts };
    case "STAR":
      return repeat(0, Number.POSITIVE_INFINITY);
    case "PLUS":
      return repeat(1, Number.POSITIVE_INFINITY);
    case "QUEST":
      return repeat(0, 1);
    case "REPEAT":
      return repeat(node.min, node.max < 0 ? Number.POSITIVE_INFINITY : node.max);
  }
  const assertion = ASSERTIONS[name];
  if (!assertion) throw new Error(`unexpected ${name}`);
  return { kind: "assertion", assertion };
}

/** Groups and the choice between greedy and lazy are dropped: neither changes whether there is a match. */
export function parsePattern(pattern: string): PatternNode {
  try {
    return convert(parseWithRe2(pattern));
  } catch (error) {
    const cause = (error as Error).message.replace(/^error parsing regexp: /, "");
    throw new Error(`${JSON.stringify(pattern)} is not a valid RE2 pattern: ${cause}`);
  }
}
