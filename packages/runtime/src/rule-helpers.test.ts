import { expect, test } from "vitest";
import { MAX_SUGGESTIONS } from "./limits.js";
import { allowOnly, exactlyOne, inRange, maxSize, SHORT_LIST, unique } from "./rule-helpers.js";
import { eachIn, errorsOf } from "./rule-walks.js";
import { run } from "./run.js";

const issuesOf = (rule, options?) => run({}, (_value, context) => rule(context), options, false).issues;
const named = (...names) => names.map((name) => ({ name }));
const longList = [...Array(SHORT_LIST + 1).keys(), 0];

test.each([
  ["0 is a value", (context) => inRange(0, context, 1, 9, "n"), ["range n"]],
  ["null is none", (context) => inRange(null, context, 1, 9, "n"), []],
  ["a size is in bytes", (context) => maxSize("éé", context, 3, "n"), ["too-long n"]],
  ["or in entries", (context) => maxSize({ a: 1, b: 2 }, context, 2, "n"), []],
  ["the later repeat is blamed", (context) => unique(named("a", "b", "a"), context, "name"), ["duplicate [2].name"]],
  ["unset names may repeat", (context) => unique(named("", ""), context, "name"), []],
  ["a long list has repeats too", (context) => unique(longList, context), [`duplicate [${SHORT_LIST + 1}]`]],
  ["an empty string is unset", (context) => exactlyOne({ a: "" }, context, ["a", "b"]), ["required "]],
  ["the second choice is blamed", (context) => exactlyOne({ b: 1, a: 1 }, context, ["a", "b"]), ["forbidden a"]],
  [
    "paths start at each item, and then at the value again",
    (context) => [eachIn(context, "ports", [1, 2], () => context.required("name")), context.required("kind")],
    ["required ports[0].name", "required ports[1].name", "required kind"],
  ],
])("%s", (_title, rule, expected) => {
  expect(issuesOf(rule).map(({ code, field }) => `${code} ${field}`)).toEqual(expected);
});

test("a long enum is listed in part, and searched in full", () => {
  const allowed = Array.from({ length: 500 }, (_, index) => `value-${index}-${"x".repeat(index % 7)}`);
  const [{ message }] = issuesOf((context) => allowOnly("valeu-499-xx", context, allowed));
  expect(message).toMatch(/and 480 more; did you mean "value-499-xx"\?$/);
  expect(message.length).toBeLessThan(500);
});

test("only an object's first issues get a suggestion", () => {
  const issues = issuesOf((context) => {
    for (let index = 0; index < MAX_SUGGESTIONS + 5; index++) allowOnly("Alwais", context, ["Always"], [index]);
  });
  expect(issues.filter(({ message }) => message.includes("did you mean"))).toHaveLength(MAX_SUGGESTIONS);
});

test("a trial sees the cluster's release and gates, and reports nothing", () => {
  const rule = (_value, trial) =>
    trial.release === 32 && trial.enabled(["A"]) && trial.enabled(["B"]) && trial.required("a");
  const issues = issuesOf(
    (context) => {
      const found = [undefined, { B: true }].map((gates) => errorsOf({}, context, rule, gates).length);
      context.warn("invalid", "", found.join());
    },
    { kubernetesVersion: "1.32", featureGates: { A: true } },
  );
  expect(issues.map(({ message }) => message)).toEqual(["0,1"]);
});
