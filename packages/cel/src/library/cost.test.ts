import { DYN } from "@kubekinds/cel/internal";
import { CostExceeded, compileProgram } from "@kubekinds/cel/internal/evaluator";
import { expect, test } from "vitest";

const VARIABLES = {
  numbers: Array(1000).fill(1),
  text: "a".repeat(50_000),
  digits: "0".repeat(50_000),
  map: Object.fromEntries(Array.from({ length: 5000 }, (_, index) => [`key${index}`, index])),
};
const scope = (name) => (name in VARIABLES ? DYN : undefined);
const run = (source, budget) => compileProgram(source, { scope, release: 36 }).run(VARIABLES, budget);

const doubled = `['a']${".map(x, [x, x])".repeat(40)}`;
const repeated = (source) => `numbers.all(n, [${source}].size() == 1)`;

// The server charges a few units for each of these, however large its operands are.
test.each([
  `${doubled} == ${doubled}`,
  `${doubled} in [${doubled}]`,
  `sets.contains([${doubled}], [${doubled}])`,
  `optional.of(${doubled}) == optional.of(${doubled})`,
  `'%s'.format([${doubled}])`,
  repeated("map == map"),
  repeated("map.size()"),
  repeated("text.size()"),
  repeated("double(digits)"),
  repeated("quantity('1e99999').add(1)"),
  "text.matches('a{1000}b')",
  "text.findAll('a*b|a')",
  "numbers.all(index, n, !''.matches('a{1000}' + string(index)))",
])("unpriced work is stopped: %#", (source) => {
  // Most of the visits are gone already, to keep the test short.
  expect(run(source, { celVisits: 48_000_000 })).toEqual(new CostExceeded(true));
});

test("unpriced work takes nothing from the server's budget", () => {
  const budget = {};
  expect(run("map == map", budget)).toBe(true);
  expect(budget.celCost).toBe(3);
  expect(budget.celVisits).toBeGreaterThan(5000);
});

test("the server's limit stops an expression, and nothing absorbs that", () => {
  expect(run("numbers.all(a, numbers.all(b, true)) || true")).toEqual(new CostExceeded(false));
});

test("an expression that another one runs has a cost limit of its own, and the same budget", () => {
  const budget = {};
  const costly = "numbers.all(a, numbers.slice(0, 150).all(b, true))";
  const program = compileProgram(`inner && ${costly}`, {
    scope: (name) => (name === "inner" ? DYN : scope(name)),
    release: 36,
  });
  const variables = {
    ...VARIABLES,
    get inner() {
      return run(costly, budget);
    },
  };
  expect(program.run(variables, budget)).toBe(true);
  expect(budget.celCost).toBeGreaterThan(1_000_000);
});
