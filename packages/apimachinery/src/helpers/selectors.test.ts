import { LabelSelector, matchesSelector } from "@kubekinds/apimachinery";
import { expect, test } from "vitest";

const tier = (operator, ...values) => ({ key: "tier", operator, values });

test.each([
  [{}, true],
  [undefined, false],
  [null, false],
  [{ matchLabels: { app: "shop" } }, true],
  [{ matchLabels: { app: "shop", zone: "" } }, false],
  [{ matchLabels: { app: "shop" }, matchExpressions: [tier("NotIn", "web")] }, false],
  [new LabelSelector({ matchExpressions: [tier("In", "db", "web"), tier("Exists")] }), true],
  [{ matchExpressions: [{ key: "constructor", operator: "Exists" }] }, false],
  [{ app: "shop" }, true],
  [{ app: "blog" }, false],
])("%j matches app=shop,tier=web: %s", (selector, expected) => {
  expect(matchesSelector(selector, { app: "shop", tier: "web" })).toBe(expected);
});

test("an object with no labels matches only a selector that asks for none", () => {
  const selectors = [{}, { matchExpressions: [tier("DoesNotExist")] }, { app: "shop" }];
  expect(selectors.map((selector) => matchesSelector(selector, undefined))).toEqual([true, true, false]);
});
