import { ruleTable } from "@kubekinds/testing";
import { check } from "kubekinds";
import { expect, test } from "vitest";
import { validateJson } from "../../../kubekinds/test/run-cli.js";

const text = (name) => `\${${name}}`;
const json = (name) => `\${{${name}}}`;
const service = {
  apiVersion: "v1",
  kind: "Service",
  metadata: { name: text("NAME") },
  spec: { ports: [{ port: json("PORT") }] },
};
const template = {
  apiVersion: "template.openshift.io/v1",
  kind: "Template",
  metadata: { name: "web" },
  labels: { app: text("NAME") },
  parameters: [
    { name: "NAME", value: "web" },
    { name: "PORT", value: "80" },
  ],
  objects: [service],
};
const PORT = "objects[0].spec.ports[0].port";
const route = { apiVersion: "v1", kind: "Route", metadata: { name: "web" }, spec: {} };

ruleTable({ check }, template, [
  ["a value that is out of range", { "parameters.1.value": "99999" }, [`controller range ${PORT}`]],
  ["text where a number belongs", { "objects.0.spec.ports.0.port": text("PORT") }, [`controller type ${PORT}`]],
  ["a bad name", { "parameters.0.value": "Web" }, ["controller invalid objects[0].metadata.name"]],
  ["a parameter that is not declared", { "labels.app": text("APP") }, ["controller invalid labels.app"]],
  ["values that are not known yet", { "parameters.0.value": undefined, "parameters.1.value": undefined }, []],
  [
    "a fault beside them",
    { "parameters.0.value": undefined, "objects.0.spec.tpye": "NodePort" },
    ["controller unknown-field objects[0].spec.tpye"],
  ],
  ["a namespace, which processing drops", { "objects.0.metadata.namespace": "Not A Name" }, []],
  ["an OpenShift kind in v1", { "objects.1": route }, ["controller required objects[1].spec.to"]],
  ["a misspelt kind", { "objects.0.kind": "Servise" }, ["controller unknown-kind objects[0].kind"]],
  [
    "another project's kind",
    { "objects.1": { apiVersion: "example.com/v1", kind: "Oven" } },
    ["warning controller unchecked objects[1].apiVersion"],
  ],
]);

test("parameters that multiply the text end in a limit", () => {
  const parameters = [{ name: "NAME", value: "a".repeat(100_000) }];
  const objects = [{ ...service, metadata: { name: text("NAME").repeat(1000) } }];
  expect(check({ ...template, labels: {}, parameters, objects }).map(({ code }) => code)).toEqual(["limit"]);
});

test("the command loads the groups that a Template's objects need", async () => {
  const { resources } = await validateJson(["t.json"], { "t.json": JSON.stringify({ ...template, objects: [route] }) });
  expect(resources[0].issues.map(({ field }) => field)).toEqual(["objects[0].spec.to"]);
});
