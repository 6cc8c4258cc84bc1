import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ROOT, scratchFolder } from "./support/paths.js";
import { compile, kubekinds, RESOLUTIONS } from "./support/programs.js";

test.each(Object.entries(RESOLUTIONS))("the types do what test/types says under %s", (_name, resolution) => {
  // The packages' own declarations are checked too.
  const options = [
    ...resolution,
    "--skipLibCheck",
    "false",
    "--declaration",
    "--rootDir",
    ".",
    "--outDir",
    scratchFolder(onTestFinished),
  ];
  expect(
    compile(["classes.ts", "client.ts", "instances.ts", "stored.ts", "zod.ts"], join(ROOT, "test/types"), options),
  ).toBe("");
});

test("a declaration file names its types through the group that was imported", () => {
  const folder = scratchFolder(onTestFinished);
  const options = [...RESOLUTIONS.nodenext, "--declaration", "--emitDeclarationOnly", "--outDir", folder];
  expect(compile(["instances.ts"], join(ROOT, "test/types"), options)).toBe("");
  const specifiers = readFileSync(join(folder, "instances.d.ts"), "utf8").match(/(?<=import\(|from )"[^"]*"/g);
  expect(new Set(specifiers)).toEqual(new Set(['"@kubekinds/apps-v1"']));
});

test("the types generated from a CRD do what test/types/generated.ts says", () => {
  const folder = scratchFolder(onTestFinished);
  const crd = join(ROOT, "test/types/kiln-crd.yaml");
  expect(kubekinds(["generate", crd, "--target", "zod", "--out", "generated"], folder).status).toBe(0);
  copyFileSync(join(ROOT, "test/types/generated.ts"), join(folder, "generated.ts"));
  expect(compile(["generated.ts"], folder, [...RESOLUTIONS.nodenext, "--noEmit"])).toBe("");
});

test("generated Zod schemas are cheap to type-check", () => {
  const options = [...RESOLUTIONS.nodenext, "--noEmit", "--extendedDiagnostics"];
  const report = compile(["generated/zod.ts"], join(ROOT, "packages/argo-rollouts"), options);
  expect(report).not.toContain("error");
  expect(Number(/Instantiations: +(\d+)/.exec(report)?.[1])).toBeLessThan(30_000);
});
