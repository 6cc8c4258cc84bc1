import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ROOT, scratchFolder } from "./support/paths.js";
import { compile, kubekinds, RESOLUTIONS } from "./support/programs.js";

const FILES = ["classes.ts", "client.ts", "inputs.ts", "instances.ts", "stored.ts", "zod.ts"];
const EXACT = [...RESOLUTIONS.nodenext, "--exactOptionalPropertyTypes"];
const SETTINGS = Object.entries({ ...RESOLUTIONS, exactOptionalPropertyTypes: EXACT });

test.each(SETTINGS)("the types do what test/types says under %s", (_name, settings) => {
  // The packages' own declarations are checked too.
  const options = [...settings, "--skipLibCheck", "false", "--declaration", "--rootDir", "."];
  expect(compile(FILES, join(ROOT, "test/types"), [...options, "--outDir", scratchFolder(onTestFinished)])).toBe("");
});

test("the types generated from a CRD do what test/types/generated.ts says", () => {
  const folder = scratchFolder(onTestFinished);
  const crd = join(ROOT, "test/types/kiln-crd.yaml");
  expect(kubekinds(["generate", crd, "--target", "zod", "--out", "generated"], folder).status).toBe(0);
  copyFileSync(join(ROOT, "test/types/generated.ts"), join(folder, "generated.ts"));
  for (const options of [RESOLUTIONS.nodenext, EXACT])
    expect(compile(["generated.ts"], folder, [...options, "--noEmit"])).toBe("");
});

test("generated Zod schemas are cheap to type-check", () => {
  const options = [...RESOLUTIONS.nodenext, "--noEmit", "--extendedDiagnostics"];
  const report = compile(["generated/zod.ts"], join(ROOT, "packages/argo-rollouts"), options);
  expect(report).not.toContain("error");
  expect(Number(/Instantiations: +(\d+)/.exec(report)?.[1])).toBeLessThan(30_000);
});
