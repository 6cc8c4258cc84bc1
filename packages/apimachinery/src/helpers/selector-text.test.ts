import { formatSelector, parseSelector } from "@kubekinds/apimachinery";
import { expect, test } from "vitest";

const requiring = (key, operator, values?) => ({ matchExpressions: [{ key, operator, ...(values && { values }) }] });

test.each([
  ["", {}],
  [" app == web , example.com/tier= ", { matchLabels: { app: "web", "example.com/tier": "" } }],
  ["app!=web", requiring("app", "NotIn", ["web"])],
  ["app in (a, b,a)", requiring("app", "In", ["a", "b"])],
  ["in notin()", requiring("in", "NotIn", [""])],
  ["canary", requiring("canary", "Exists")],
  ["! canary", requiring("canary", "DoesNotExist")],
  ["app=a,app=b", { matchLabels: { app: "a" }, ...requiring("app", "In", ["b"]) }],
])("reads %j", (text, selector) => expect(parseSelector(text)).toStrictEqual(selector));

test.each([
  ["app=web,", /not a requirement/],
  ["app in a", /not a requirement/],
  ["!app=web", /not a requirement/],
  ["app=two words", /value of a label/],
  ["size>3", /key of a label/],
  ["app in (a", /parentheses/],
])("refuses %j", (text, message) => expect(() => parseSelector(text)).toThrow(message));

test("prints requirements by key, and values in order", () => {
  expect(formatSelector(parseSelector("z=1,!canary,tier notin (b,a),app"))).toBe("app,!canary,tier notin (a,b),z=1");
  expect(formatSelector({ b: "2", a: "1" })).toBe("a=1,b=2");
  expect(formatSelector({})).toBe("");
});

test.each([{ app: "web,admin=true" }, requiring("app", "In"), requiring("app", "Gt", ["1"])])(
  "does not print %j",
  (selector) => {
    expect(() => formatSelector(selector)).toThrow(/LabelSelector/);
  },
);
