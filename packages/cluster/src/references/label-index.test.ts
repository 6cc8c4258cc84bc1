import { matchesSelector } from "@kubekinds/apimachinery";
import fc from "fast-check";
import { expect, test } from "vitest";
import { LabelIndex } from "./label-index.js";

const key = fc.constantFrom("a", "b", "c", "constructor");
const value = fc.constantFrom("", "x", "y");
const labels = fc.dictionary(key, value, { noNullPrototype: true });
const operator = fc.constantFrom("In", "NotIn", "Exists", "DoesNotExist");
const selector = fc.record({
  matchLabels: fc.dictionary(key, value, { maxKeys: 2 }),
  matchExpressions: fc.array(fc.record({ key, operator, values: fc.array(value, { minLength: 1 }) }), { maxLength: 3 }),
});

function indexOf(items) {
  const index = new LabelIndex();
  for (const item of items) index.add(item);
  return index;
}

test("the index finds what trying every item finds", () => {
  const property = fc.property(fc.array(fc.record({ labels })), fc.array(selector), (items, selectors) => {
    const index = indexOf(items);
    for (const wanted of selectors) {
      const found = items.filter((item) => index.find(wanted, (match) => match === item));
      expect(found).toEqual(items.filter((item) => matchesSelector(wanted, item.labels)));
    }
  });
  fc.assert(property, { seed: 1 });
});

test("ten times the items and selectors take about ten times the reads, though every label is common", () => {
  const readsFor = (count) => {
    const side = Math.ceil(Math.sqrt(count));
    const grid = Array.from({ length: count }, (_, at) => ({
      app: `${at % side}`,
      instance: `${Math.floor(at / side)}`,
    }));
    let reads = 0;
    const counted = (labels) => ({
      get labels() {
        reads++;
        return labels;
      },
    });
    const index = indexOf(grid.map(counted));
    for (const matchLabels of grid) expect(index.find({ matchLabels }, () => true)).toBeDefined();
    return reads;
  };
  expect(readsFor(4000) / readsFor(400)).toBeLessThan(11);
});
