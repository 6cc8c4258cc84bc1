import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ROOT, scratchFolder } from "./support/paths.js";
import { compile, RESOLUTIONS } from "./support/programs.js";

test.each(Object.entries(RESOLUTIONS))("the types do what test/types says under %s", (_name, resolution) => {
  // The packages' own declarations are checked too.
  const options = [
    ...resolution,
    "--skipLibCheck",
    "false",
    "--declaration",
    "--outDir",
    scratchFolder(onTestFinished),
  ];
  expect(compile(["classes.ts"], join(ROOT, "test/types"), options)).toBe("");
});
