// Writes a pattern as a JavaScript literal. Every class is spelt out, because `.`, `\s` and case differ from RE2's.
import { type Assertion, LAST_CODE_POINT, type PatternNode, type Range } from "./syntax.js";

const ASSERTIONS: Record<Assertion, string> = {
  start: "^",
  end: "$",
  "line-start": "(?<=^|\\n)",
  "line-end": "(?=\\n|$)",
  boundary: "\\b",
  // V8 would find a non-boundary between the halves of a surrogate pair, where it can read no character either way.
  "non-boundary": "\\B(?:^|(?<=[^]))",
};

function writePoint(point: number, special: string): string {
  if (point < 0x20 || point > 0x7e) return `\\u{${point.toString(16)}}`;
  const character = String.fromCodePoint(point);
  return special.includes(character) ? `\\${character}` : character;
}

function complement(ranges: Range[]): Range[] {
  const gaps = ranges.map(([first], index): Range => [(ranges[index - 1]?.[1] ?? -1) + 1, first - 1]);
  return gaps.filter(([first, last]) => first <= last);
}

function writeClass(ranges: Range[]): string {
  const [only] = ranges;
  if (ranges.length === 1 && only && only[0] === only[1]) return writePoint(only[0], "\\^$.*+?()[]{}|/");
  const negated = ranges.at(-1)?.[1] === LAST_CODE_POINT;
  const members = (negated ? complement(ranges) : ranges).map((range) =>
    [...new Set(range)].map((point) => writePoint(point, "\\^[]-/")).join("-"),
  );
  return `[${negated ? "^" : ""}${members.join("")}]`;
}

function writeCount(min: number, max: number): string {
  if (max === Number.POSITIVE_INFINITY) return ["*", "+"][min] ?? `{${min},}`;
  if (min === max) return `{${min}}`;
  return max === 1 ? "?" : `{${min},${max}}`;
}

function writeAtom(node: PatternNode): string {
  if (node.kind === "sequence" && node.parts.length === 1) return writeAtom(node.parts[0] as PatternNode);
  return node.kind === "character" || node.kind === "choice" ? write(node) : `(?:${write(node)})`;
}

function write(node: PatternNode): string {
  switch (node.kind) {
    case "character":
      return writeClass(node.ranges);
    case "assertion":
      return ASSERTIONS[node.assertion];
    case "sequence":
      return node.parts.map(write).join("");
    case "choice":
      return `(?:${node.parts.map(write).join("|")})`;
    case "repeat":
      return writeAtom(node.part) + writeCount(node.min, node.max);
  }
}

export function writeNative(pattern: PatternNode): string {
  return `/${write(pattern) || "(?:)"}/u`;
}
