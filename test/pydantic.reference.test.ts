// The Pydantic models against outside material. KUBEKINDS_REFERENCE names its folder.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { check } from "kubekinds";
import { compileCrds } from "kubekinds/crd";
import { afterAll, expect, test } from "vitest";
import { scratchFolder } from "./support/paths.js";
import { buildModels, generateModels, mypy, verdicts } from "./support/python.js";
import { isShipped, REFERENCE, readCorpus, readCrds } from "./support/reference.js";

const folder = scratchFolder(afterAll);

function expectAgreement(name, cases, options) {
  const results = verdicts(
    name,
    folder,
    cases.map(({ manifest }) => manifest),
  ).map((result, index) => ({ ...cases[index], ...result }));
  const differences = results.flatMap(({ id, manifest, faults }) => {
    const errors = check(manifest, { ...options, level: "schema" }).filter(({ severity }) => severity === "error");
    if (errors.length > 0 === faults.length > 0) return [];
    return `${id} ${manifest.kind}: ${errors[0] ? `passes ${errors[0].field}: ${errors[0].message}` : `refuses ${faults[0]}`}`;
  });
  const originals = results.filter(({ edit, verdict }) => !edit && verdict === "accept");
  console.log(
    [`${differences.length} of ${cases.length} differ; ${originals.length} originals`, ...differences].join("\n"),
  );
  expect(originals.length).toBeGreaterThan(0);
  expect(originals.filter(({ isUnchanged }) => !isUnchanged).map(({ id }) => id)).toEqual([]);
  expect(results.filter(({ isUnchanged }) => isUnchanged === false).map(({ id }) => id)).toEqual([]);
  expect(1 - differences.length / cases.length).toBeGreaterThanOrEqual(0.995);
}

test("the shipped kinds agree with level schema, and dump what they read", () => {
  generateModels("shipped", folder, ["--shipped"]);
  expectAgreement(
    "shipped",
    readCorpus().filter(({ manifest }) => isShipped(manifest)),
  );
});

test("so do other people's CRDs, which pass mypy", async () => {
  generateModels("others", folder, [join(REFERENCE, "crds")]);
  expect(buildModels("others", folder)).toBeGreaterThan(0);
  expect(mypy(["others"], folder)).toBe("");
  const cases = readCorpus().filter(({ manifest }) => !isShipped(manifest));
  expectAgreement("others", cases, { kinds: await compileCrds(readCrds()) });
});

test("Kubernetes 1.36's whole swagger.json imports and passes mypy", () => {
  const swagger = gunzipSync(readFileSync(join(REFERENCE, "upstream/kubernetes/1.36/swagger.json.gz"))).toString();
  writeFileSync(join(folder, "swagger.json"), swagger);
  generateModels("whole", folder, ["swagger.json"]);
  const count = buildModels("whole", folder);
  console.log(`${count} models`);
  expect(count).toBeGreaterThanOrEqual(
    Object.values(JSON.parse(swagger).definitions).filter((type) => type.properties).length,
  );
  expect(mypy(["whole"], folder)).toBe("");
});
