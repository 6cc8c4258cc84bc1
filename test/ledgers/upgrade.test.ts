// Users commit what `kubekinds generate` writes, and run it again after an upgrade.
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ruleTable } from "@kubekinds/testing";
import { loadYaml } from "@kubekinds/yaml";
import { withDefaults } from "kubekinds";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../support/paths.js";
import { compile, generate, RESOLUTIONS } from "../support/programs.js";

const GROUP = "out/pottery.example/v1";
const RELEASES = readdirSync(import.meta.dirname).filter((name) => !name.includes("."));

// The CRD has since lost the field after which a type was named.
const crds = loadYaml(readFileSync(join(import.meta.dirname, "kiln-crd.yaml"), "utf8"));
delete crds[0].spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.cooling;

const namesIn = (folder) =>
  readFileSync(join(folder, GROUP, "types.ts"), "utf8").match(/(?<=^export (?:interface|type) )\w+/gm);

/** The output of a release, with code that cannot run in place of each other file that its ledger lists. */
function outputOf(release) {
  const folder = scratchFolder(afterAll);
  cpSync(join(import.meta.dirname, release, "ledger.json"), join(folder, "out/.kubekinds-files.json"));
  cpSync(join(import.meta.dirname, release, "types.txt"), join(folder, GROUP, "types.ts"));
  const { files } = JSON.parse(readFileSync(join(folder, "out/.kubekinds-files.json"), "utf8"));
  for (const file of files.zod.filter((path) => !path.endsWith("types.ts")))
    writeFileSync(join(folder, "out", file), 'export { gone } from "@kubekinds/runtime/internal";\n');
  return folder;
}

const upgrades = RELEASES.map((release) => {
  const folder = outputOf(release);
  return { release, folder, names: namesIn(folder), run: generate(folder, crds, "--target", "zod") };
});

describe.each(upgrades)("generate, over the output of $release,", ({ folder, names, run }) => {
  test("keeps the type names, which a run in an empty folder does not give", () => {
    expect(run.status).toBe(0);
    expect(namesIn(folder)).toEqual(expect.arrayContaining(names));
    const empty = scratchFolder(onTestFinished);
    generate(empty, crds);
    expect(namesIn(empty)).not.toEqual(expect.arrayContaining(names));
  });

  test("leaves code that compiles and has a class of each name", async () => {
    const files = ["index", "updates", "zod"].map((name) => `${GROUP}/${name}.ts`);
    expect(compile(files, folder, [...RESOLUTIONS.nodenext, "--noEmit"])).toBe("");
    const classes = Object.keys(await import(join(folder, GROUP, "index.ts")));
    expect(classes).toEqual(expect.arrayContaining(names.map((name) => name.slice(1))));
  });
});

const { Kiln } = await import(join(upgrades[0].folder, GROUP, "index.ts"));
const { IKilnSchema } = await import(join(upgrades[0].folder, GROUP, "zod.ts"));

const kiln = {
  apiVersion: "pottery.example/v1",
  kind: "Kiln",
  metadata: { name: "kiln-1" },
  spec: {
    fuel: "gas",
    shelves: 2,
    load: "500",
    sensor: "10.0.0.7",
    owner: null,
    code: "aa1",
    tags: ["raku"],
    notes: { door: "sticks" },
    extras: { age: 3 },
    anything: [{ at: "all" }],
    order: { apiVersion: "v1", kind: "Order", metadata: { name: "clay" }, tons: 1 },
    vent: { gap: 0.5 },
    firings: [{ name: "bisque", at: "2025-01-31T08:00:00Z", lasts: "9h" }],
    template: { metadata: { labels: { a: "b" } }, spec: { containers: [{ name: "main", image: "kiln" }] } },
  },
};
const withSpec = (fields) => ({ ...kiln, spec: { ...kiln.spec, ...fields } });

describe("an upgraded class", () => {
  const container = "spec.template.spec.containers";
  ruleTable(Kiln, kiln, [
    ["a required field", { "spec.fuel": undefined }, ["required spec.fuel"]],
    ["an enum", { "spec.fuel": "coal" }, ["enum spec.fuel"]],
    ["an unknown field", { "spec.haet": 1 }, ["unknown-field spec.haet"]],
    ["a type", { "spec.heat": "hot" }, ["type spec.heat"]],
    ["a bound", { "spec.heat": 1310 }, ["range spec.heat"]],
    ["a pattern", { "spec.code": "aab" }, ["invalid spec.code"]],
    ["a format", { "spec.owner": "nobody" }, ["invalid spec.owner"]],
    ["a time", { "spec.firings.0.at": "noon" }, ["invalid spec.firings[0].at"]],
    ["a set", { "spec.tags.1": "raku" }, ["duplicate spec.tags[1]"]],
    ["a map list", { "spec.firings.1": { name: "bisque" } }, ["duplicate spec.firings[1]"]],
    ["oneOf", { "spec.vent.open": true }, ["invalid spec.vent"]],
    ["anyOf", { "spec.vent.gap": 3 }, ["invalid spec.vent"]],
    ["not", { "spec.vent.gap": 13 }, ["invalid spec.vent"]],
    ["additionalProperties: true", { "spec.extras.age": { years: 3 } }, ["unknown-field spec.extras.age.years"]],
    ["an embedded resource", { "spec.order.kind": undefined }, ["required spec.order.kind"]],
    ["metadata", { "metadata.name": "kiln_1" }, ["invalid metadata.name"]],
    ["a generated name", { "metadata.name": undefined, "metadata.generateName": "kiln-" }, []],
    ["a rule on the whole object", { "metadata.name": "oven" }, ["invalid"]],
    ["a rule that reads a default", { "spec.glazeHeat": 1000 }, ["invalid spec.heat"]],
    ["a rule with a macro", { "spec.firings.0.lasts": "49h" }, ["invalid spec"]],
    ["a rule on a quantity", { "spec.load": "2k" }, ["invalid spec.load"]],
    ["a rule on an address", { "spec.sensor": "11.0.0.7" }, ["invalid spec.sensor"]],
    ["the scale subresource", { "spec.shelves": -1 }, ["range spec.shelves"]],
    ["a status, which a create drops", { "status.shelves": "many" }, []],
    ["a pod's types", { [`${container}.0.image`]: 1 }, [`type ${container}[0].image`]],
    ["the CRD's bounds in a pod", { [`${container}.0.name`]: "much-too-long" }, [`too-long ${container}[0].name`]],
    ["a pod's field that the CRD lacks", { [`${container}.0.tty`]: true }, [`unknown-field ${container}[0].tty`]],
    ["a pod's free-form part", { "spec.template.spec.volumes": "none" }, []],
    ["an immutable field", { "spec.fuel": "wood" }, ["invalid spec.fuel"], { previous: kiln }],
    ["a rule on oldSelf", { "spec.shelves": 1 }, ["invalid spec.shelves"], { previous: kiln }],
    ["ratcheting", { "spec.heat": 1310 }, ["warning range spec.heat"], { previous: withSpec({ heat: 1310 }) }],
  ]);

  test("words a message with its expression", () => {
    expect(() => new Kiln(withSpec({ glazeHeat: 1000 })).validate()).toThrow("the glaze needs 1000 degrees");
  });

  test("gives its CRD's defaults, and loses its status", () => {
    const { spec, status } = withDefaults({ ...withSpec({ typo: 1 }), status: { shelves: 1 } }, { kinds: [Kiln] });
    expect(spec).toMatchObject({ fuel: "gas", heat: 900, glazeHeat: 600 });
    expect([spec.typo, status]).toEqual([undefined, undefined]);
  });
});

test("an upgraded Zod schema", () => {
  const faultsIn = (fields) => IKilnSchema.safeParse(withSpec(fields)).error?.issues.map(({ path }) => path.join("."));
  expect(faultsIn({})).toBeUndefined();
  expect(faultsIn({ code: "aab", heat: 15, owner: "nobody", vent: {} })).toEqual([
    "spec.code",
    "spec.heat",
    "spec.owner",
    "spec.vent",
  ]);
  expect(faultsIn({ template: { spec: {} } })).toEqual(["spec.template.spec.containers"]);
});
