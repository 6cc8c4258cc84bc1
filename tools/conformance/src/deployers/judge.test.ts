import { expect, test } from "vitest";
import { judge } from "./judge.js";

const map = (name, data) => ({ kind: "ConfigMap", metadata: { name }, data });
const [a, b] = [map("a", { x: "1" }), map("b", {})];
const ours = (given) => ({ objects: [], errors: [], unchecked: [], ...given });

test.each([
  ["same objects", { objects: [a, b, a] }, { objects: [b, a] }],
  ["both refuse", { refusal: "no" }, { errors: ["no"] }],
  ["both refuse", { refusal: "no", subject: /web/ }, { errors: ["not api", "not web"] }],
  ["different refusals", { refusal: "no", subject: /web/ }, { errors: ["not api"] }],
  ["it refuses and we pass", { refusal: "no" }, { objects: [a] }],
  ["we refuse and it passes", { objects: [a] }, { objects: [a], errors: ["no"] }],
  ["unchecked", { refusal: "no" }, { unchecked: ["remote"] }],
  ["unchecked", { objects: [a] }, { objects: [a], unchecked: ["remote"] }],
  ["we crash", { refusal: "no" }, { crash: "" }],
])("%s", (outcome, real, given) => {
  expect(judge(real, ours(given)).outcome).toBe(outcome);
});

test("names each field and object that differs", () => {
  expect(judge({ objects: [a, b] }, ours({ objects: [map("a", { x: 1 }), map("c", {})] }))).toEqual({
    outcome: "different objects",
    details: ['ConfigMap a data.x: it has "1", we have 1', "ConfigMap b: we lack it", "ConfigMap c: only we have it"],
  });
});
