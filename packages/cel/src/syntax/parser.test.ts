import fc from "fast-check";
import { expect, test } from "vitest";
import { attempt, CelError } from "../cel-error.js";
import { parse } from "./parser.js";

function outline({ kind, name, operands, value }) {
  if (kind === "literal") return typeof value === "string" ? JSON.stringify(value) : `${value}`;
  const head = kind === "call" || kind === "name" ? name : kind + name;
  return kind === "name" ? head : `(${[head, ...operands.map(outline)].join(" ")})`;
}

test.each([
  ["1 + 2 * 3 - 4", "(- (+ 1 (* 2 3)) 4)"],
  ["a || b && c || d", "(|| a (&& b c) d)"],
  ["a ? b : c ? d : e", "(?: a b (?: c d e))"],
  ["1 < 2 == a in b", "(in (== (< 1 2) a) b)"],
  ["!!a && !!!b", "(&& a (! b))"],
  ["-1 - -a", "(- -1 (- a))"],
  ["-9223372036854775808", "-9223372036854775808"],
  ["a.b.?c[?0].f(1)", "(.f ([?] (.?c (.b a)) 0) 1)"],
  [".a.if.`b-c`", "(.`b-c` (.if a))"],
  ["[1, ?a,] + [,]", "(+ (list 1 (? a)) (list))"],
  ["{1: 2, ?3: a}", "(map 1 2 3 (? a))"],
  ["Object.spec{a: 1}", '(objectObject.spec "a" 1)'],
  ["a // b\n", "a"],
])("%j is %s", (source, expected) => expect(outline(parse(source))).toBe(expected));

test.each([
  ["0x1Fu", "uint", 31n],
  [".5e1", "double", 5],
  [String.raw`'\x41\101\u00e9\U0001F30D\n\?'`, "string", "AAé🌍\n?"],
  [String.raw`r'\d'`, "string", "\\d"],
  ['"""a"\r\nb"""', "string", 'a"\nb'],
  [String.raw`b'é\xff\001'`, "bytes", [0xc3, 0xa9, 0xff, 1]],
])("%s is a %s", (source, name, value) => expect(parse(source)).toMatchObject({ name, value }));

test.each([
  ["", "ends too soon"],
  ["a b", "out of place"],
  ["a.in", "out of place"],
  ["namespace", "out of place"],
  ["`a`", "out of place"],
  ["f(1,)", "out of place"],
  ["'a", "not closed"],
  [String.raw`'\d'`, "unknown escape"],
  [String.raw`b'\u00e9'`, "unknown escape"],
  ["9223372036854775808", "64 bits"],
  ["1e999", "64 bits"],
  [`${"[".repeat(251)}`, "nests"],
  [" ".repeat(100_001), "longer than"],
])("%# is refused", (source, reason) => expect(() => parse(source)).toThrow(reason));

test("any text gives a tree or a CelError", () => {
  const piece = fc.constantFrom(..."()[]{}.,:?!-+<=&|'\"`\\ a1", "'''", "in", "0x", "1e", "r", "b", "\n");
  const settles = (source) => {
    const result = attempt(() => parse(source));
    expect(result instanceof CelError || Array.isArray(result.operands)).toBe(true);
  };
  fc.assert(fc.property(fc.string({ unit: piece, maxLength: 8 }), settles), { seed: 5, numRuns: 5000 });
});
