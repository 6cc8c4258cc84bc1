import { toYaml } from "@kubekinds/yaml";
import { expect, test } from "vitest";
import { issuesOf, resource, sizedCrd } from "../../../kubekinds/test/custom-kinds.js";
import { runCli, validateJson } from "../../../kubekinds/test/run-cli.js";

const kilns = sizedCrd("pottery.example", "Kiln");
const yaml = toYaml([kilns]);
const kiln = resource("pottery.example/v1", "Kiln", { size: "" });
const against = (crds, manifest = kiln) =>
  validateJson(["--crd", "crds.yaml", "a.json"], { "crds.yaml": crds, "a.json": manifest });

test.each([
  ["JSON", JSON.stringify(kilns)],
  ["a List", toYaml([{ apiVersion: "v1", kind: "List", items: [sizedCrd("glass.example", "Kiln"), kilns] }])],
  ["quotes and CRLF", yaml.replace("kind: Kiln", `"kind" : 'Kiln'`).replaceAll("\n", "\r\n")],
  ["an anchor", yaml.replace("kind: Kiln", "kind: &name Kiln")],
  ["a comment before the value", yaml.replace("kind: Kiln", "kind: # singular\n      Kiln")],
  ["a later CRD of the same kind", toYaml([sizedCrd("pottery.example", "Kiln", { type: "string" }), kilns])],
])("a CRD is found in %s", async (_, crds) => {
  expect(issuesOf(await against(crds))).toEqual(["type spec.size"]);
});

test("a CRD is not read unless an object needs it", async () => {
  const broken = toYaml([sizedCrd("pottery.example", "Wheel")]).replace("scope: Namespaced", "scope: [");
  expect(issuesOf(await against(`${broken}---\n${yaml}`))).toEqual(["type spec.size"]);
  const files = { "crds.yaml": broken, "a.json": resource("pottery.example/v1", "Wheel", {}) };
  expect(await runCli(["validate", "--crd", "crds.yaml", "a.json"], files)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/crds.yaml:\d+:\d+: /),
  });
});

test("a misspelt kind gets a suggestion from the CRDs of its group", async () => {
  const { resources } = await against(yaml, resource("pottery.example/v1", "Klin", {}));
  expect(resources[0].issues[0].message).toContain('did you mean "Kiln"');
});
