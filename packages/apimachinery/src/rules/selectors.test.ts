import { LabelSelector } from "@kubekinds/apimachinery";
import { ruleTable } from "@kubekinds/testing";
import { expect, test } from "vitest";
import { isEmptySelector, selects } from "./selectors.js";

const expression = (operator, ...values) => ({ matchExpressions: [{ key: "tier", operator, values }] });

ruleTable(LabelSelector, {}, [
  ["matches labels", { matchLabels: { app: "a b" } }, ["invalid matchLabels.app"]],
  ["has known operators", expression("Gt", "1"), ["enum matchExpressions[0].operator"]],
  ["lists what a label is in", expression("In"), ["required matchExpressions[0].values"]],
  ["lists label values", expression("NotIn", "", "a b"), ["invalid matchExpressions[0].values[1]"]],
  ["lists nothing for Exists", expression("Exists", "a"), ["forbidden matchExpressions[0].values"]],
]);

test.each([
  [{ matchLabels: { tier: "web" } }, true, false],
  [expression("In", "web"), true, false],
  [expression("NotIn", "web"), false, true],
  [expression("Exists"), true, false],
  [expression("DoesNotExist"), false, true],
])("%j selects with the label: %s, and without: %s", (selector, withLabel, without) => {
  expect([selects(selector, { tier: "web" }), selects(selector, undefined)]).toEqual([withLabel, without]);
});

test("a selector with no terms is empty", () => {
  const selectors = [undefined, { matchLabels: {}, matchExpressions: [] }, expression("Exists")];
  expect(selectors.map(isEmptySelector)).toEqual([true, true, false]);
});
