// defineKind on the schemas that the generator writes. packages/define has the tests of Zod's own.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { IPodTemplateSpecSchema } from "@kubekinds/core-v1/zod";
import { defineKind } from "kubekinds/define";
import { expect, onTestFinished, test } from "vitest";
import * as z from "zod";
import { SNAPSHOTS, scratchFolder } from "./support/paths.js";
import { generate } from "./support/programs.js";
import { shippedZodSchemas } from "./support/schemas.js";
import { SHIPPED_CASES } from "./support/shape-cases.js";

const TYPE = { apiVersion: "example.com/v1", kind: "Holder" };
const holding = (held) => defineKind({ ...TYPE, spec: z.object({ held }) });

// A CRD's own schema holds itself.
test.each(SNAPSHOTS.filter(({ name }) => name !== "apiextensions-v1"))(
  "each kind of $name can be embedded",
  async ({ name, types }) => {
    const schemas = await import(`@kubekinds/${name}/zod`);
    for (const [title, { kind }] of Object.entries(types))
      if (kind && !kind.listOf) await expect(holding(schemas[`I${title}Schema`]), title).resolves.toHaveProperty("crd");
  },
);

test("an embedded kind has the verdicts of its Zod schema", async () => {
  const schemaOf = await shippedZodSchemas();
  const holders = new Map();
  const differing = [];
  // The manual lists how nulls differ.
  const cases = SHIPPED_CASES.filter(([{ kind }]) => kind !== "CustomResourceDefinition").filter(
    ([manifest]) => !JSON.stringify(manifest).includes("null"),
  );
  for (const [held, fault] of cases) {
    const schema = schemaOf(held);
    if (!holders.has(schema)) holders.set(schema, await holding(schema));
    const issues = holders.get(schema).check({ ...TYPE, metadata: { name: "a" }, spec: { held } });
    if (issues.length > 0 !== !!fault) differing.push([fault, issues[0]?.field, issues[0]?.value]);
  }
  expect(cases.length).toBeGreaterThan(20);
  // A CRD has no type for a quantity with a fraction, as the manual also says.
  expect(differing).toEqual([[undefined, "spec.held.spec.containers[0].resources.limits.cpu", 0.5]]);
});

test("generate finds the core type in the CRD again", async () => {
  const folder = scratchFolder(onTestFinished);
  generate(folder, [(await holding(IPodTemplateSpecSchema)).crd.toJSON()]);
  expect(readFileSync(join(folder, "out/example.com/v1/types.ts"), "utf8")).toMatch(/held: \S*IPodTemplateSpec\b/);
});
