import { expect, test } from "vitest";
import { helmignore } from "./helmignore.js";

test.each([
  ["*.md", "docs/a.md", true],
  ["/*.md", "docs/a.md", false],
  ["docs/[a-c].md", "docs/a.md", true],
  ["./a.md", "a.md", false],
  ["\\b.md", "b.md", true],
  ["(a|b).md", "a.md", false],
  ["", "templates/.hidden", true],
  [`${"*a".repeat(40)}b`, "a".repeat(200), false],
])("the rule %j hides %s: %s", (rule, path, isHidden) => {
  expect(helmignore(rule, ".helmignore")(path, false)).toBe(isHidden);
});
