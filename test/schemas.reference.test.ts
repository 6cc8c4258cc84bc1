// Zod and JSON Schema against outside material that is no part of the project. KUBEKINDS_REFERENCE names its folder.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { check } from "kubekinds";
import { compileCrds } from "kubekinds/crd";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { scratchFolder } from "./support/paths.js";
import { compile, kubekinds, RESOLUTIONS } from "./support/programs.js";
import { REFERENCE, readCorpus, readCrds } from "./support/reference.js";
import { jsonSchemasIn, shippedZodSchemas, underAjv, zodSchemasIn } from "./support/schemas.js";

const unzipped = (path) => gunzipSync(readFileSync(join(REFERENCE, path))).toString();
const filesIn = (path, ending) =>
  readdirSync(path, { recursive: true })
    .filter((name) => name.endsWith(ending) && !name.startsWith("."))
    .map((name) => join(path, name));

const folder = scratchFolder(afterAll);
const corpus = readCorpus();
const shippedSchemaOf = await shippedZodSchemas();
const casesOf = (schemaOf) => corpus.filter(({ manifest }) => schemaOf(manifest));

function generate(target, out, args, input?: string) {
  expect(kubekinds(["generate", "--target", target, "--out", out, ...args], folder, input).status).toBe(0);
  return join(folder, out);
}

async function compiledZod(out) {
  const entries = filesIn(out, "zod.ts");
  const options = [...RESOLUTIONS.nodenext, "--declaration", "--noUnusedLocals", "--rootDir", "."];
  expect(compile(entries, out, options)).toBe("");
  return zodSchemasIn(await Promise.all(entries.map((path) => import(path.replace(/ts$/, "js")))));
}

function expectAgreement(title, cases, passes, options) {
  const differences = cases.flatMap(({ id, manifest }) => {
    const error = check(manifest, { ...options, level: "schema" }).find(({ severity }) => severity === "error");
    if (passes(manifest) === !error) return [];
    return `${id} ${manifest.kind}: ${error ? `passes, but ${error.field} ${error.message}` : "is refused"}`;
  });
  const share = 100 * (1 - differences.length / cases.length);
  const summary = `${title}: ${cases.length - differences.length} of ${cases.length} agree (${share.toFixed(2)}%)`;
  console.log([summary, ...differences.slice(0, 80)].join("\n"));
  expect(share).toBeGreaterThanOrEqual(99.5);
}

function expectRoundTrips(schemaOf) {
  const originals = casesOf(schemaOf).filter(({ edit, verdict }) => !edit && verdict === "accept");
  // A CRD may let the server store a pod template that no controller can read. Level "schema" refuses those too.
  const isUnreadable = (manifest) =>
    check(manifest, { level: "schema" }).some(
      ({ severity, source }) => severity === "error" && source === "controller",
    );
  const readable = originals.filter(({ manifest }) => !isUnreadable(manifest));
  expect(readable.length).toBeGreaterThan(0);
  // Zod gives what the server makes of a null, which is mostly nothing.
  const withoutEmpty = (value) =>
    JSON.parse(JSON.stringify(value, (_key, part) => (part === null || part === "" ? undefined : part)));
  for (const { manifest } of readable) {
    const comparable = JSON.stringify(manifest).includes("null") ? withoutEmpty : (value) => value;
    expect(comparable(schemaOf(manifest).parse(manifest))).toStrictEqual(comparable(manifest));
  }
  const refused = originals
    .filter((original) => !readable.includes(original))
    .map(({ source }) => `refused: ${source}`);
  console.log([`${readable.length} of ${originals.length} accepted originals round-trip`, ...refused].join("\n"));
}

const byZod = (schemaOf) => (manifest) => schemaOf(manifest).safeParse(manifest).success;

describe("the corpus's shipped kinds", () => {
  const cases = casesOf(shippedSchemaOf);
  const release = { kubernetesVersion: "1.34" };

  test('Zod agrees with level "schema"', () => expectAgreement("Zod", cases, byZod(shippedSchemaOf), release));

  test("every accepted original round-trips through Zod", () => expectRoundTrips(shippedSchemaOf));

  test('JSON Schema agrees with level "schema"', () => {
    const out = generate("json-schema", "shipped", ["--shipped", "--kubernetes-version", "1.34"]);
    expectAgreement("JSON Schema", cases, jsonSchemasIn(out), release);
    expectAgreement("all.json", cases, underAjv(join(out, "all.json")), release);
  });
});

describe("other CRDs", () => {
  const crds = join(REFERENCE, "crds");
  let schemaOf: Awaited<ReturnType<typeof compiledZod>>;
  let kinds: Awaited<ReturnType<typeof compileCrds>>;
  beforeAll(async () => {
    schemaOf = await compiledZod(generate("zod", "crds-zod", [crds]));
    kinds = await compileCrds(readCrds());
  });

  test("as Zod", () => {
    expectAgreement("Zod, other CRDs", casesOf(schemaOf), byZod(schemaOf), { kinds });
    expectRoundTrips(schemaOf);
  });

  test("as JSON Schema", () => {
    const out = generate("json-schema", "crds-json", [crds]);
    for (const path of filesIn(out, ".json")) underAjv(path);
    expectAgreement("JSON Schema, other CRDs", casesOf(schemaOf), jsonSchemasIn(out), { kinds });
  });
});

describe("Kubernetes' swagger.json", () => {
  const swagger = unzipped("upstream/kubernetes/1.36/swagger.json.gz");

  test("as Zod and JSON Schema takes every accepted original", async () => {
    const schemaOf = await compiledZod(generate("zod", "swagger-zod", [], swagger));
    expectRoundTrips(schemaOf);
    const passes = jsonSchemasIn(generate("json-schema", "swagger-json", [], swagger));
    const refused = casesOf(schemaOf).filter(
      ({ edit, verdict, manifest }) => !edit && verdict === "accept" && !passes(manifest),
    );
    expect(refused.map(({ id }) => id)).toEqual([]);
  });
});
