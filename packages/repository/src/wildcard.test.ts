import { expect, test } from "vitest";
import { matchingLengths, wildcard } from "./wildcard.js";

test.each([
  ["apps/*", "apps/web", true, true],
  ["apps/**", "apps/eu/web", false, true],
  ["apps/**/web", "apps/web", false, false],
  ["apps/?eb", "apps/web", true, true],
  ["apps/[^w]*", "apps/web", false, false],
  ["apps/[!w]*", "apps/web", true, false],
  ["apps/[a-x]eb", "apps/web", true, true],
  ["apps/{web,api}", "apps/web", false, false],
  ["apps/\\*", "apps/*", true, true],
  [`${"*a".repeat(40)}b`, "a".repeat(200), false, false],
])("%s and %s: %s for Go, %s for git", (pattern, path, forGo, forGit) => {
  expect([wildcard(pattern, "go")(path), wildcard(pattern, "git")(path)]).toEqual([forGo, forGit]);
});

test.each([
  ["*/", "a/b/c", [2, 4]],
  ["a*", "a😀b", [1, 3, 4]],
  ["[!a]", "a", [1]],
  ["[a", "[a", []],
  ["[a-]", "a", []],
])("for envsubst, %s matches these starts of %s: %j", (pattern, text, lengths) => {
  expect(matchingLengths(pattern, "envsubst")(text)).toEqual(lengths);
});

test.each([
  ["many stars", `${"*a".repeat(10_000)}b`],
  ["sets that never close", "[".repeat(20_000)],
])("a long text and %s take no time to speak of", (_, pattern) => {
  for (const dialect of ["git", "envsubst"] as const)
    expect(wildcard(pattern, dialect)("a".repeat(20_000))).toBe(false);
});
