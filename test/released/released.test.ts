// Users commit what `kubekinds generate` writes, and then update our packages under it. The folder 1.0.0 is such output,
// byte for byte. Never edit it or generate it again: if this test fails, restore what it imports.
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ruleTable } from "@kubekinds/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../support/paths.js";
import { compile, kubekinds, RESOLUTIONS } from "../support/programs.js";
import { Kiln } from "./1.0.0/pottery.example/v1/index.js";
import { IKilnSchema } from "./1.0.0/pottery.example/v1/zod.js";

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

describe("a class", () => {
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
});

test("a Zod schema", () => {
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

test("the files compile", () => {
  const files = ["index", "zod"].map((name) => `1.0.0/pottery.example/v1/${name}.ts`);
  expect(compile(files, import.meta.dirname, [...RESOLUTIONS.nodenext, "--noEmit"])).toBe("");
});

test("generate takes the files that its list names as its own, and replaces them", () => {
  const folder = scratchFolder(onTestFinished);
  cpSync(join(import.meta.dirname, "1.0.0"), folder, { recursive: true });
  const validators = () => readFileSync(join(folder, "pottery.example/v1/validators.ts"), "utf8");
  const released = validators();
  const crd = join(import.meta.dirname, "kiln-crd.yaml");
  expect(kubekinds(["generate", crd, "--target", "zod", "--out", "."], folder).status).toBe(0);
  expect(validators()).not.toBe(released);
});
