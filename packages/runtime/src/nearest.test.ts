import fc from "fast-check";
import { expect, test } from "vitest";
import { nearest } from "./nearest.js";

const FIELDS = ["image", "imagePullPolicy", "command", "args", "env", "envFrom"];

test.each([
  ["imgae", "image"],
  ["IMAGE", "image"],
  ["comand", "command"],
  ["imagePulPolicys", "imagePullPolicy"],
  ["envfrom", "envFrom"],
  ["ports", undefined],
  ["", undefined],
])("%j is taken for %j", (name, suggestion) => expect(nearest(name, FIELDS)).toBe(suggestion));

test("a name with one letter dropped, doubled or swapped is always found", () => {
  const slip = fc.constantFrom(
    (name, at) => name.slice(0, at) + name.slice(at + 1),
    (name, at) => name.slice(0, at + 1) + name.slice(at),
    (name, at) => name.slice(0, at) + name[at + 1] + name[at] + name.slice(at + 2),
  );
  fc.assert(
    fc.property(fc.stringMatching(/^[a-z]{3,40}$/), fc.nat(), slip, (name, at, edit) => {
      expect(nearest(edit(name, at % (name.length - 1)), [name])).toBe(name);
    }),
    { seed: 1 },
  );
});

test("a very long name is compared with nothing", () => {
  const name = "a".repeat(200_000);
  expect(nearest(name, [`${name}b`])).toBeUndefined();
});
