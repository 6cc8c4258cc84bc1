import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { findProgram } from "@kubekinds/conformance";
import { expect, test } from "vitest";
import { folderWith } from "../../packages/kubekinds/test/run-cli.js";
import { validate } from "./validate.js";

test.each([
  ["prod-", 0],
  ["Prod_", 5],
])("kustomize's output with the prefix %s has %i invalid objects", (prefix, invalid) => {
  const folder = folderWith({
    "web.yaml": readFileSync(new URL("../manifests/web.yaml", import.meta.url)),
    "kustomization.yaml": `resources: [web.yaml]\nnamePrefix: ${prefix}\nsecretGenerator: [{name: a, literals: [b=c]}]`,
  });
  const built = execFileSync(findProgram("kustomize"), ["build", folder], { encoding: "utf8" });
  expect(validate([], built).summary).toMatchObject({ valid: 6 - invalid, invalid, skipped: 0 });
});
