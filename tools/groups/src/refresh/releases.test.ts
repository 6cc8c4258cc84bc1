import { expect, test } from "vitest";
import { describeChange } from "./changeset.js";
import { applyFixup } from "./fixups.js";
import { beforeRelease, withRelease } from "./releases.js";
import { snapshotText } from "./snapshot-text.js";

const string = { type: "string" };
const kiln = (properties, required) => ({
  kind: { apiVersion: "pottery/v1", kind: "Kiln" },
  type: "object",
  properties,
  required,
});
const described = (types) => ({ name: "pottery-v1", decoding: "go", origins: [{ origin: "test", sha256: "" }], types });

const first = withRelease(
  undefined,
  described({ Kiln: kiln({ fuel: { ...string, enum: ["Coal", "Gas"] }, door: string }, ["fuel"]) }),
  "1.31",
);
const second = withRelease(
  first,
  described({
    Kiln: kiln({ fuel: { ...string, enum: ["Gas", "Wood"] }, lid: string }, ["fuel", "lid"]),
    Shelf: string,
  }),
  "1.32",
);

test("a snapshot is the union of its releases, and records which have what", () => {
  expect(second.releases).toEqual(["1.31", "1.32"]);
  expect(second.types.Shelf.since).toBe("1.32");
  expect(second.types.Kiln.required).toEqual(["fuel"]);
  expect(second.types.Kiln.properties).toEqual({
    door: { ...string, until: "1.31" },
    fuel: { ...string, enum: ["Coal", "Gas", "Wood"], enumSpans: { Coal: { until: "1.31" }, Wood: { since: "1.32" } } },
    lid: { ...string, since: "1.32" },
  });
});

test("a file with no enums carries them forward", () => {
  const third = withRelease(
    second,
    described({ Kiln: kiln({ fuel: string, lid: string }, ["fuel"]), Shelf: string }),
    "1.33",
  );
  expect(third.types).toEqual(second.types);
});

test("the newest release can be taken off again", () => {
  expect(snapshotText(beforeRelease(second, "1.32"))).toBe(snapshotText(first));
  expect(beforeRelease(second, "1.31")).toBeUndefined();
});

test("a changeset says what came and went, and the bump follows", () => {
  expect(describeChange(first, first)).toBeUndefined();
  expect(describeChange(first, second)).toEqual({
    bump: "minor",
    lines: [
      "Added Kubernetes 1.32.",
      "Added value `Wood` of `Kiln.fuel`.",
      "Added field `Kiln.lid`.",
      "Added type `Shelf`.",
      "Kubernetes 1.32 no longer has field `Kiln.door`.",
      "Kubernetes 1.32 no longer has value `Coal` of `Kiln.fuel`.",
    ],
  });
  expect(describeChange(first, { ...first, types: {} })).toEqual({ bump: "major", lines: ["Removed kind `Kiln`."] });
  expect(describeChange(first, { ...first, origins: [] }).bump).toBe("patch");
});

test("a fixup that changes nothing fails", () => {
  expect(() => applyFixup(new Map([[first.name, first]]), { name: "idle", reason: "none", apply() {} })).toThrow(
    /"idle" changed nothing/,
  );
});
