import * as runtime from "@kubekinds/crd-runtime";
import fc from "fast-check";
import { RE2JS } from "re2js";
import { describe, expect, test } from "vitest";
import { compilePattern } from "./index.js";

const write = (pattern) => compilePattern(pattern, (name) => `runtime.${name}`);
const build = (pattern) => new Function("runtime", `return ${write(pattern)}`)(runtime);
const isNative = (pattern) => !write(pattern).includes("runtime.");

describe("compilePattern", () => {
  test.each([
    ["^a.$", "a\r", true],
    ["^a.$", "a\n", false],
    ["^.$", "🌍", true],
    ["\\s", "\v", false],
    ["\\s", "\u00a0", false],
    ["(?m)^b$", "a\nb\nc", true],
    ["(?m)^b", "a\rb", false],
    ["^(?i:k)s$", "\u212as", true],
    ["^(?i:k)s$", "kS", false],
    ["^[[:alpha:]]\\pN\\z", "a٣", true],
    ["\\Q.*\\E", "ab", false],
    ["a{,2}", "a", false],
    ["\\B", "a🌍a", false],
    ["/[/]*/", "///", true],
    ["", "", true],
  ])("gives %j on %j RE2's answer", (pattern, text, expected) => {
    expect(build(pattern).test(text)).toBe(expected);
  });

  test.each([
    "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMG]i|[mkMG]|[eE][+-]?[0-9]+)?$",
    "^[a-z]([-a-z]*[a-z])?(\\.[a-z]([-a-z]*[a-z])?)*$",
    "^([0-9]{1,5}(h|m|s|ms)){1,4}$",
    "[a-z]+:",
    "^(?i)(abort|warn)?$",
  ])("writes %j as a literal", (pattern) => {
    expect(isNative(pattern)).toBe(true);
  });

  test.each([
    ["exponential", "^(a+)+$"],
    ["exponential", "^(a|ab|b)*$"],
    ["exponential in empty matches", `^${"(a?|b?)".repeat(30)}c`],
    ["a loop over nothing", "^(a*)*$"],
    ["quadratic", "^.*:.*$"],
    ["quadratic from every start", "a[a-z]*!"],
    ["too large to prove", "^[ab]*a[ab]{40}$"],
  ])("leaves a pattern that is %s to the linear matcher", (_, pattern) => {
    expect(isNative(pattern)).toBe(false);
    expect(build(pattern).test(`${"a".repeat(100_000)}\n`)).toBe(false);
  });

  test.each(["(a", "a(?=b)", "(a)\\1", "a{1001}", "[b-a]"])("refuses %j", (pattern) => {
    expect(() => write(pattern)).toThrow("is not a valid RE2 pattern");
  });

  test("agrees with RE2 on random patterns", () => {
    const atom = fc.constantFrom(..."ab.^$k🌍-/", "\\b", "\\B", "\\s", "\\W", "[^a]", "[\\]^-]", "\\n", "\\*");
    const { pattern } = fc.letrec((tie) => ({
      pattern: fc.oneof(
        { maxDepth: 3 },
        atom,
        fc.array(tie("pattern"), { maxLength: 3 }).map((parts) => parts.join("")),
        fc.tuple(tie("pattern"), tie("pattern")).map((parts) => parts.join("|")),
        fc
          .tuple(
            fc.constantFrom("", "?i:", "?m:", "?s:"),
            tie("pattern"),
            fc.constantFrom(..."*+?", "", "{2}", "{1,2}?"),
          )
          .map(([flags, body, count]) => `(${flags}${body})${count}`),
      ),
    }));
    const texts = fc.array(fc.string({ unit: fc.constantFrom(..."aabK\u212a🌍\n\r -]*"), maxLength: 4 }), {
      minLength: 10,
    });
    fc.assert(
      fc.property(pattern, texts, (source, samples) => {
        const [ours, theirs] = [build(source), RE2JS.compile(source)];
        expect(samples.map((text) => ours.test(text))).toEqual(samples.map((text) => theirs.test(text)));
      }),
      { seed: 5, numRuns: 1000 },
    );
  });
});
