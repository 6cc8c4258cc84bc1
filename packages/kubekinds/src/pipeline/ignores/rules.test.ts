import fc from "fast-check";
import { expect, test } from "vitest";
import { RuleIgnores } from "./rules.js";

const word = (...letters) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 4 });
const pattern = word("a", "b", "*", "*");
const rules = fc.array(fc.record({ name: pattern, namespace: pattern, field: pattern }, { requiredKeys: [] }));
const fits = (glob, ...texts) =>
  glob === undefined || texts.some((text) => new RegExp(`^${glob.replaceAll("*", ".*")}$`).test(text));

test("rules that share a tree match as each would alone", () => {
  const path = fc.array(fc.constantFrom("a", "ab", "b"), { maxLength: 2 });
  fc.assert(
    fc.property(rules, word("a", "b", "*"), word("a", "b"), path, (given, name, namespace, segments) => {
      const ignores = new RuleIgnores(given.map((rule, line) => ({ ...rule, place: { file: "", line } })));
      const fields = segments.map((_, index) => segments.slice(0, index + 1).join("."));
      const unused = [...given.entries()]
        .filter(
          ([, rule]) => !(fits(rule.name, name) && fits(rule.namespace, namespace) && fits(rule.field, ...fields)),
        )
        .map(([line]) => line);
      const accepted = ignores.accepts({ issue: { code: "range", path: segments }, resource: { name, namespace } });
      expect([...ignores.unused()].map(({ line }) => line)).toEqual(unused);
      expect(accepted).toBe(unused.length < given.length);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
