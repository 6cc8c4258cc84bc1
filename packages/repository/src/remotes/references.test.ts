import { expect, test } from "vitest";
import { isExact, keyOf } from "./references.js";

test("a key tells URLs apart, and shows none of their secrets", () => {
  const urls = [
    "ann:hunter2@a.example/x",
    "a.example/x?t=hunter2",
    "a.example/x?t=hunter3",
    "ann:hunter/2@a.example/x",
    "ann:hunter/2@a.example/y",
  ];
  const keys = urls.map((url) => keyOf({ type: "file", url: `https://${url}` }));
  expect([new Set(keys).size, keys.join()]).toEqual([urls.length, expect.not.stringContaining("hunter")]);
});

test.each([
  [{ type: "chart", version: "v1.2.3-rc.1" }, true],
  [{ type: "chart", version: "1.2" }, false],
  [{ type: "chart", version: "1.2.3 - 2.0.0" }, false],
  [{ type: "chart", version: "latest", digest: "sha256:ab" }, true],
  [{ type: "tree", revision: "refs/tags/v1.2.3" }, true],
  [{ type: "tree", revision: "a".repeat(40) }, true],
  [{ type: "tree", revision: "main" }, false],
  [{ type: "file", url: "https://a.example/v1.2.3/a.yaml" }, true],
  [{ type: "file", url: "https://a.example/latest/a.yaml" }, false],
])("%j names one release: %s", (reference, expected) => {
  expect(isExact(reference)).toBe(expected);
});
