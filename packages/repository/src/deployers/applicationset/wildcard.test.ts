import { expect, test } from "vitest";
import { wildcard } from "./wildcard.js";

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
  expect([wildcard(pattern, false)(path), wildcard(pattern, true)(path)]).toEqual([forGo, forGit]);
});
