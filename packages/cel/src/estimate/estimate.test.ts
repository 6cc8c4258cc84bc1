import { expect, test } from "vitest";
import { checkExpression } from "../check/checker.js";
import { ruleScope, typeOfSchema } from "../crd/schema-types.js";
import { estimateCost } from "./estimate.js";

const text = { type: "string", maxLength: 25 };
const SCHEMA = {
  type: "object",
  properties: {
    name: text,
    port: { "x-kubernetes-int-or-string": true, maxLength: 10 },
    tags: { type: "array", maxItems: 10, items: text },
    labels: { type: "object", maxProperties: 5, additionalProperties: text },
  },
};

// Each cost is that of kube-apiserver 1.34, read from the factor by which it says that a CRD is over budget.
test.each([
  ["has(self.name)", 1],
  ["self.name == 'a'", 3],
  ["self.name + self.name != ''", 24],
  ["self.name.matches('^[a-z]+$')", 24],
  ["self.name in self.tags", 14],
  ["self.tags.all(a, self.tags.exists_one(b, a == b))", 1473],
  ["self.tags.filter(a, a != '').map(a, a.lowerAscii()).size() > 0", 296],
  ["self.tags.join(', ').contains('abc')", 206],
  ["self.tags.isSorted()", 112],
  ["self.name.replace('a', 'bb').split('b').exists(a, true)", 863],
  ["self.labels.all(key, value, key != value)", 28],
  ["self.labels['a'].startsWith(self.name)", 15],
  ["self.?name.optMap(a, size(a)).orValue(0) > 0", 21],
  ["type(self.port) == int ? self.port > 0 : self.port != ''", 7],
  ["url(self.name) == url(self.name)", 34],
  ["sets.equivalent(self.tags, ['a', 'b'])", 53],
  ["'%s'.format([self.name]).size() > 0", 15],
])("%s costs %d", (rule, cost) => {
  const self = typeOfSchema(SCHEMA, { release: 34 });
  expect(estimateCost(checkExpression(rule, { release: 34, scope: ruleScope(self, false) }), self, 34)).toBe(cost);
});
