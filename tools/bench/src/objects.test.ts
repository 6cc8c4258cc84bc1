import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { manifestsIn } from "./objects.js";

test("a folder gives each distinct document of a timed kind, parsed anew at every call", () => {
  const folder = mkdtempSync(join(tmpdir(), "manifests-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [pod, service, secret] = ["Pod", "Service", "Secret"].map((kind) => `apiVersion: v1\nkind: ${kind}\n`);
  writeFileSync(join(folder, "a.yaml"), ["", pod, secret, "{{ if }}: [\n", "name: no kind\n"].join("---\n"));
  writeFileSync(join(folder, "b.yml"), `${pod}--- # Next\n${service}`.replaceAll("\n", "\r\n"));
  const sources = manifestsIn([folder]);
  expect(sources.map((source) => source().kind)).toEqual(["Pod", "Service"]);
  expect(sources[0]()).not.toBe(sources[0]());
});
