import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, SNAPSHOTS } from "./support/paths.js";
import { node } from "./support/programs.js";

const validatorsOf = (name) => readFileSync(join(ROOT, "packages", name, "generated/validators.js"), "utf8");

test.each(SNAPSHOTS)("$name exports a class for each type, and no other class", async ({ name, types }) => {
  const exported = await import(`@kubekinds/${name}`);
  // Helper functions start in lower case.
  const classes = Object.keys(exported).filter((key) => !/^[a-z]/.test(key));
  expect(classes.sort()).toEqual(Object.keys(types).sort());
  for (const [typeName, { kind }] of Object.entries(types)) expect(exported[typeName].kind).toBe(kind?.kind);
});

test.each(["argo-rollouts", "openshift-apps", "apps-v1"])(
  "%s imports the pod's validators from core-v1, and holds no copy",
  (name) => {
    const podSpecLoop = /case "shareProcessNamespace"/;
    expect(validatorsOf("core-v1")).toMatch(podSpecLoop);
    expect(validatorsOf(name)).toMatch(
      /^import \{[^}]*\bvalidatePodTemplateSpec\b[^}]*\} from "@kubekinds\/core-v1\/internal"/m,
    );
    expect(validatorsOf(name)).not.toMatch(/shareProcessNamespace|terminationMessagePath/);
  },
);

test("snapshots hold no prose", () => {
  expect(JSON.stringify(SNAPSHOTS)).not.toMatch(/"description":"/);
});

test("declarations carry documentation and releases", () => {
  const declarations = readFileSync(join(ROOT, "packages/core-v1/dist/types/generated/types.d.ts"), "utf8");
  expect(declarations).toMatch(/\/\*\* [A-Z][^\n]{40,} \*\/\s+containers: IContainer\[\]/);
  expect(declarations).toMatch(/@since Kubernetes 1\.32\s+\*\/\s+resources\?/);
  expect(declarations).toMatch(/@deprecated\s+\*\/\s+gitRepo\?/);
});

test("the packages' boilerplate has not drifted", () => {
  expect(node([join(ROOT, "tools/groups/dist/cli.js"), "scaffold", "--check"])).toEqual({ status: 0, output: "" });
});
