// The validators' verdicts on odd schemas are compared with a real server's in tools/conformance. This holds Zod and JSON
// Schema to the validators.
import { join } from "node:path";
import { check } from "kubekinds";
import { compileCrds } from "kubekinds/crd";
import { expect, onTestFinished, test } from "vitest";
import { oddCrds } from "../tools/conformance/src/crds/odd-schemas.js";
import { scratchFolder } from "./support/paths.js";
import { generate } from "./support/programs.js";
import { jsonSchemasIn, zodSchemasIn, zodUnderAjv } from "./support/schemas.js";

const isError = ({ severity }) => severity === "error";

/** The differences that docs/zod.md lists: formats, the server's habits with fractions, and fields that are counted. */
function mayDiffer({ schema, value }) {
  const [schemaText, valueText] = [JSON.stringify(schema), JSON.stringify(value)];
  const countsFields = /m(in|ax)Properties|"required"|"enum"|"additionalProperties":false/.test(schemaText);
  const changesFields = valueText.includes(":null") || schemaText.includes('"default"');
  return /"format":"(date|ipv4|byte|password)"|1\.5/.test(schemaText + valueText) || (countsFields && changesFields);
}

test("Zod and JSON Schema agree with the validators on odd but legal schemas", async () => {
  const { crds, cases } = await oddCrds(async (crd) => !check(crd).some(isError), "outputs", 4);
  const folder = scratchFolder(onTestFinished);
  for (const target of ["zod", "json-schema"]) expect(generate(folder, crds, "--target", target).status).toBe(0);
  const byZod = zodSchemasIn([await import(join(folder, "out/cases.kubekinds.example/v1/zod.ts"))]);
  const byJsonSchema = jsonSchemasIn(join(folder, "out"));
  const kinds = await compileCrds(crds);
  for (const kind of kinds.filter(({ plural }) => plural)) zodUnderAjv(byZod(kind), kind.kind);

  const compared = cases.filter((oddCase) => !mayDiffer(oddCase));
  const disagreements = compared.filter(({ manifest }) => {
    const isValid = !check(manifest, { kinds, level: "schema" }).some(isError);
    return byZod(manifest).safeParse(manifest).success !== isValid || byJsonSchema(manifest) !== isValid;
  });
  expect(disagreements.map(({ schema, value }) => JSON.stringify([schema, value]))).toEqual([]);
  expect(compared.length).toBeGreaterThan(cases.length / 2);
});
