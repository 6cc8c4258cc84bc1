import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { drawScreenshot, SCREENSHOT } from "./screenshot.js";

test("the README's picture shows what the command prints; pnpm screenshot draws it again", () => {
  expect(readFileSync(SCREENSHOT, "utf8").replaceAll("\r\n", "\n")).toBe(drawScreenshot());
});
