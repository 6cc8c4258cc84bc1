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
  const manifests = cases.map(({ manifest }) => manifest);
  const results = verdicts(name, folder, manifests).map((result, index) => ({
    ...cases[index],
    ...result,
    error: check(manifests[index], { ...options, level: "schema" }).find(({ severity }) => severity === "error"),
  }));
  const differences = results
    .filter(({ error, faults }) => !!error !== faults.length > 0)
    .map(
      ({ id, error, faults }) => `${id} ${error ? `passes ${error.field}: ${error.message}` : `refuses ${faults[0]}`}`,
    );
  console.log([`${differences.length} of ${cases.length} cases differ`, ...differences].join("\n"));
  expect(1 - differences.length / cases.length).toBeGreaterThanOrEqual(0.995);
  expect(results.filter(({ isUnchanged }) => isUnchanged === false).map(({ id }) => id)).toEqual([]);

  // A CRD may let the server store a pod template that no controller can read. Level "schema" refuses those too.
  const originals = results.filter(({ edit, verdict }) => !edit && verdict === "accept");
  const refused = originals.filter(({ isUnchanged }) => !isUnchanged);
  const lines = refused.map(({ source, faults }) => `refused: ${source} at ${faults[0]}`);
  console.log(
    [`${originals.length - refused.length} of ${originals.length} originals come back unchanged`, ...lines].join("\n"),
  );
  expect(originals.length).toBeGreaterThan(refused.length);
  expect(refused.filter(({ error }) => error?.source !== "controller").map(({ id }) => id)).toEqual([]);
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
