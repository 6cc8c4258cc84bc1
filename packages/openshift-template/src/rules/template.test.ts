import { BrokerTemplateInstance, Template, TemplateInstance } from "@kubekinds/openshift-template";
import { ruleTable } from "@kubekinds/testing";
import { describe } from "vitest";

const object = (kind, rest) => ({ apiVersion: "template.openshift.io/v1", kind, metadata: { name: "web" }, ...rest });
const body = { objects: [{ apiVersion: "v1", kind: "Service" }], parameters: [{ name: "NAME" }] };

describe("Template", () => {
  ruleTable(Template, object("Template", body), [
    ["a dash in a parameter", { "parameters.0.name": "APP-NAME" }, ["invalid parameters[0].name"]],
    ["an unknown generator", { "parameters.0.generate": "random" }, ["controller enum parameters[0].generate"]],
    ["one that a value makes idle", { "parameters.0.generate": "random", "parameters.0.value": "a" }, []],
    ["an object with no kind", { "objects.0.kind": undefined }, ["controller required objects[0].kind"]],
  ]);
});

describe("TemplateInstance", () => {
  ruleTable(TemplateInstance, object("TemplateInstance", { spec: { template: body } }), [
    ["a parameter", { "spec.template.parameters.0.name": "a b" }, ["invalid spec.template.parameters[0].name"]],
    ["a Secret with no name", { "spec.secret": {} }, ["required spec.secret.name"]],
  ]);
});

describe("BrokerTemplateInstance", () => {
  const reference = (kind) => ({ kind, name: "web", namespace: "shop" });
  const spec = { secret: reference("Secret"), templateInstance: reference("TemplateInstance") };
  ruleTable(BrokerTemplateInstance, object("BrokerTemplateInstance", { spec }), [
    ["another kind", { "spec.secret.kind": "ConfigMap" }, ["enum spec.secret.kind"]],
    ["a binding", { "spec.bindingIDs": ["1"] }, ["invalid spec.bindingIDs[0]"]],
  ]);
});
