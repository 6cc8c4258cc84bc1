import { Deployment } from "@kubekinds/apps-v1";
import { matchers as ofSomeGroups } from "@kubekinds/cluster/matchers";
import { ConfigMap, PodSpec } from "@kubekinds/core-v1";
import { IngressClass } from "@kubekinds/networking-v1";
import { matchers } from "kubekinds/matchers";
import { describe, expect, test } from "vitest";
import { kiln } from "./support/crds.js";
import { configMap, deployment, pod } from "./support/objects.js";
import { joinDocuments, kubekinds } from "./support/programs.js";

expect.extend({ ...matchers, toBeValidWithSomeGroups: ofSomeGroups.toBeValid });

const list = (...items) => ({ apiVersion: "v1", kind: "List", items });
const misnamed = new ConfigMap({ metadata: { name: "A" } });
const onHost = { ...pod, spec: { ...pod.spec, hostPID: true } };
const labels = { "pod-security.kubernetes.io/enforce": "baseline" };
const namespace = { apiVersion: "v1", kind: "Namespace", metadata: { name: "default", labels } };
const frozen = { ...configMap, immutable: true, data: { a: "b" } };
const circle = [pod];
circle.push(circle);

function failureOf(assertion) {
  try {
    assertion();
  } catch (error) {
    return error.message;
  }
}

describe.each(["toBeValid", "toBeValidWithSomeGroups"])("%s", (matcher) => {
  /** The message of the plain assertion, and that of the one with `.not`. */
  const failures = (value, options) =>
    [expect(value), expect(value).not].map((assertion) => failureOf(() => assertion[matcher](options)));

  test.each([
    ["an object", configMap],
    ["an instance", new Deployment(deployment)],
    ["a part", new PodSpec(pod.spec)],
    ["a set", new Set([onHost, configMap])],
    ["what a module exports", [[pod], false, null, new Map([["a", configMap]])]],
    ["a part in a release", new PodSpec(pod.spec), { kubernetesVersion: "1.34", context: undefined }],
    ["a warning", { ...configMap, dta: {} }, { unknownFields: "warning" }],
  ])("passes %s", (_title, value, options) => {
    expect(failures(value, options)).toEqual([
      undefined,
      expect.stringContaining("not to be valid, but found no error"),
    ]);
  });

  test.each([
    ["an instance", misnamed, undefined, "error ConfigMap A\n  metadata.name: "],
    ["a part", new PodSpec({ containers: [] }), undefined, "error\n  containers: "],
    ["an item of a List", [pod, list(pod, misnamed)], undefined, "[1].items[1] error ConfigMap A\n  metadata.name: "],
    ["a set", [onHost, namespace], undefined, "(see Namespace default at objects[1].metadata.labels["],
    ["a nested list", [false, [pod, misnamed]], undefined, "[1][1] error ConfigMap A"],
    ["a nested set", [undefined, onHost, [namespace]], undefined, "(see Namespace default at objects[2][0].metadata"],
    ["an object in a nested context", onHost, { context: [false, [namespace]] }, "default at context[1][0].metadata"],
    ["a change in a nested list", [configMap], { previous: [[frozen]] }, "data: "],
    ["an object in a context", onHost, { context: [namespace] }, "(see Namespace default at context[0]"],
    ["an object under a default level", onHost, { podSecurity: "baseline" }, "spec.hostPID: "],
    ["a change", configMap, { previous: frozen }, "data: "],
    ["a change in a namespace", configMap, { previous: frozen, namespace: "shop" }, "data: "],
    ["a change among others", configMap, { previous: [pod, frozen] }, "data: "],
    ["an error beside an unknown kind", [kiln({}), misnamed], undefined, "[0] error Kiln big"],
    ["a name with an escape", { ...pod, metadata: { name: "\u001b[2J\n" } }, undefined, "Pod \\u001b[2J\\u000a\n"],
  ])("fails %s", (_title, value, options, text) => {
    expect(failures(value, options)).toEqual([expect.stringContaining(text), undefined]);
  });

  test.each([
    ["undefined", undefined, undefined, "undefined"],
    ["a number in a list", [misnamed, 0], undefined, "a number"],
    ["a list that holds itself", circle, undefined, "a list"],
    ["a list of nothing", [undefined, [false]], undefined, "an empty list"],
    ["text", "kind: Pod", undefined, "a string"],
    ["a class", ConfigMap, undefined, "a function"],
    ["an empty list", [], undefined, "an empty list"],
    ["an empty List", list(), undefined, "an empty list"],
    ["a promise", Promise.resolve(pod), undefined, "kind: is required"],
    ["an unknown kind", [pod, kiln({})], undefined, "supply its CRD"],
    ["wrong options", pod, { kubernetesVersion: "1.2" }, "kubernetesVersion"],
    ["a misspelt option", onHost, { podSecurty: "baseline" }, 'did you mean "podSecurity"'],
    ["text for options", onHost, "baseline", "an object of options"],
    ["a part under a level", new PodSpec(onHost.spec), { podSecurity: "baseline" }, "needs a whole object"],
    ["a change to a part", new PodSpec(pod.spec), { previous: onHost.spec }, "needs a whole object"],
    ["what only a warning says is unchecked", pod, { previous: { ...pod, spec: 1 } }, "is checked as a create"],
  ])("fails %s, with .not too", (_title, value, options, text) => {
    expect(failures(value, options)).toEqual(Array(2).fill(expect.stringContaining(text)));
  });
});

test("with some groups, it names the import that a verdict needs", () => {
  const previous = new IngressClass({ metadata: { name: "a" }, spec: { controller: "example.com/a" } });
  expect(previous).toBeValid({ previous });
  expect(() => expect(previous).toBeValidWithSomeGroups({ previous })).toThrow("@kubekinds/networking-v1/updates");
});

test("it prints issues as the command does", () => {
  const { spec } = deployment;
  const objects = [
    { ...configMap, metadata: { name: "A", namespace: "shop" }, dta: {} },
    { ...deployment, spec: { ...spec, template: { ...spec.template, spec: onHost.spec } } },
    namespace,
  ];
  const withoutPlaces = (text) =>
    [...text.matchAll(/^\S+ ((?:error|warning) .*\n.*)/gm)].map(([, issue]) => issue.replace(/ at \S+\)/, ")")).sort();
  const printed = withoutPlaces(kubekinds(["validate", "-"], undefined, joinDocuments(objects)).output);
  expect(printed).toHaveLength(3);
  expect(withoutPlaces(failureOf(() => expect(objects).toBeValid()))).toEqual(printed);
});
