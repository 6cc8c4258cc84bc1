import { createRequire } from "node:module";
import { Quantity } from "@kubekinds/apimachinery";
import { Deployment, DeploymentList } from "@kubekinds/apps-v1";
import { Namespace, Pod, PodSpec, PodTemplateSpec } from "@kubekinds/core-v1";
import { Pod as UpdatablePod } from "@kubekinds/core-v1/updates";
import { ValidationError } from "@kubekinds/runtime";
import { edited, summarize } from "@kubekinds/testing";
import { withDefaults } from "kubekinds";
import { expect, test } from "vitest";
import { deployment, pod } from "./support/objects.js";

test("a kind fills in apiVersion and kind, and knows its collection", () => {
  expect(Object.entries(new Deployment({ metadata: {} }))).toEqual([
    ["apiVersion", "apps/v1"],
    ["kind", "Deployment"],
    ["metadata", {}],
  ]);
  expect([Deployment.name, Deployment.plural, Deployment.namespaced]).toEqual(["Deployment", "deployments", true]);
  expect([Namespace.namespaced, DeploymentList.plural]).toEqual([false, undefined]);
});

test("toJSON is a plain, deep copy that loses nothing", () => {
  const template = new PodTemplateSpec({ ...deployment.spec.template, spec: new PodSpec(pod.spec) });
  const metadata = { name: "web", creationTimestamp: new Date(0), labels: undefined };
  const json = new Deployment({ metadata, spec: { ...deployment.spec, template }, extra: [null] }).toJSON();
  expect(json).toStrictEqual({
    ...deployment,
    metadata: { name: "web", creationTimestamp: "1970-01-01T00:00:00.000Z" },
    extra: [null],
  });
  expect(json.spec.selector).not.toBe(deployment.spec.selector);
});

test("validate throws on errors only, and the error has every issue", () => {
  const typo = new Pod(edited(pod, { "spec.hostnmae": "a" }));
  expect(() => typo.validate({ unknownFields: "warning" })).not.toThrow();
  expect(() => typo.validate()).toThrow(ValidationError);
  expect(() => typo.validate()).toThrow(/^Pod "web" is not valid:\n {2}spec\.hostnmae: .*"hostname"/);
});

test.each([
  [{ name: "web", namespace: "shop", generateName: "a-" }, 'Pod "shop/web" is'],
  [{ generateName: "web-" }, 'Pod "web-" is'],
  [{ name: "a\n\u001b[2J" }, 'Pod "a\\n\\u001b[2J" is'],
  [{ name: { a: 1 }, namespace: "shop" }, "Pod is"],
  [{ name: "", generateName: "" }, "Pod is"],
  [null, "Pod is"],
  [Object.defineProperty({}, "name", { enumerable: true, get: () => JSON.parse("") }), "Pod is"],
])("a ValidationError names its object (%#)", (metadata, start) => {
  const value = { ...pod, metadata, spec: 1 };
  for (const fail of [
    () => new Pod(value).validate(),
    () => Pod.parse(value),
    () => new UpdatablePod(value).validate(),
    () => UpdatablePod.parse(value),
    () => UpdatablePod.withDefaults(value),
    () => withDefaults(value),
  ])
    expect(fail).toThrow(`${start} not valid:\n`);
});

test("the static members work unbound", () => {
  expect([pod, deployment, null].filter(Deployment.is)).toEqual([deployment]);
  expect([deployment].map(Deployment.parse)[0]).toBeInstanceOf(Deployment);
  expect(() => Deployment.parse(pod)).toThrow(ValidationError);
});

test("nested and scalar types check on their own", () => {
  expect(summarize(PodSpec.check({}))).toEqual(["required containers"]);
  expect(summarize(PodSpec.check(null))).toEqual(["type"]);
  expect(Quantity.parse("1Gi")).toBe("1Gi");
  expect(summarize(Quantity.check("1GB"))).toEqual(["type"]);
});

test("a class is a Standard Schema", () => {
  expect(Pod["~standard"].validate(pod).value).toBeInstanceOf(Pod);
  expect(Pod["~standard"].validate(edited(pod, { "spec.hostname": 1 })).issues).toMatchObject([
    { path: ["spec", "hostname"] },
  ]);
});

test("require() loads the same classes", () => {
  expect(createRequire(import.meta.url)("@kubekinds/apps-v1").Deployment).toBe(Deployment);
});
