import { toYaml } from "@kubekinds/yaml";
import { expect, test } from "vitest";
import { sizedCrd } from "../../../test/custom-kinds.js";
import { runCli, validateJson } from "../../../test/run-cli.js";
import { configMap, deployment, namespace, object, pod, service } from "../../../test/set-objects.js";

const files = {
  "pod.yaml": toYaml([pod({ "spec.hostPID": true })]),
  "namespace.yaml": toYaml([namespace({ enforce: "baseline" }, "shop")]),
};

async function issuesOf(args, given = files) {
  const { resources } = await validateJson(args, given);
  return resources.flatMap(({ file, issues }) => issues.map((issue) => ({ file, ...issue })));
}

test("each file is a set, unless all are taken together or one is context", async () => {
  const denial = {
    file: "pod.yaml",
    code: "denied",
    field: "spec.hostPID",
    related: { file: "namespace.yaml", line: 6 },
  };
  expect(await issuesOf(["-n", "shop", "."])).toEqual([]);
  expect(await issuesOf(["--together", "."])).toEqual([]);
  expect(await issuesOf(["--together", "-n", "shop", "."])).toMatchObject([denial]);
  expect(await issuesOf(["--context", "namespace.yaml", "-n", "shop", "pod.yaml"])).toMatchObject([denial]);
});

test("a folder can be its own context", async () => {
  const given = {
    "service.yaml": toYaml([service("web", { "spec.type": "NodePort", "spec.ports.0.nodePort": 30080 })]),
    "web.yaml": toYaml([deployment()]),
  };
  expect(await issuesOf(["--references", "."], given)).toMatchObject([
    { file: "service.yaml", field: "spec.selector" },
  ]);
  expect(await issuesOf(["--references", "--context", ".", "."], given)).toEqual([]);
});

test("a report gives the place of the object that is repeated", async () => {
  const { status, stdout } = await runCli(["validate", "a.yaml"], {
    "a.yaml": toYaml([configMap("a", { x: "1" }), configMap("a")]),
  });
  expect(status).toBe(0);
  expect(stdout).toMatch(/a\.yaml:11:9 warning.*data.*would be lost.*a\.yaml:4:9/s);
});

test("what is skipped is not judged, and others still find it", async () => {
  const user = pod({ "spec.imagePullSecrets": [{ name: "a" }, { name: "b" }] });
  const sealed = object("bitnami.com/v1alpha1", "SealedSecret", "b");
  const given = { "a.yaml": toYaml([user, object("v1", "Secret", "a"), sealed, sealed]) };
  expect(await issuesOf(["--references", "--skip", "Secret", "--ignore-unknown-kinds", "."], given)).toEqual([]);
});

test("a CRD in the context defines its kind", async () => {
  const given = {
    "crd.json": JSON.stringify(sizedCrd("example.com", "Pool")),
    "pool.yaml": toYaml([object("example.com/v1", "Pool", "a", { spec: { size: [] } })]),
  };
  expect(await issuesOf(["--context", "crd.json", "pool.yaml"], given)).toMatchObject([
    { code: "type", field: "spec.size" },
  ]);
});

test("--pod-security needs no Namespace", async () => {
  expect(await validateJson(["--pod-security", "baseline", "pod.yaml"], files)).toMatchObject({ status: 1 });
});

test.each([
  [["--pod-security", "restriced"], /--pod-security is "restriced", but must be privileged, baseline or restricted/],
  [["--namespace", "Shop"], /--namespace is "Shop"/],
  [["--context", "absent.yaml"], /cannot read absent\.yaml/],
  [["--context", "broken.yaml"], /broken\.yaml:\d+:\d+/],
])("%j is a usage error", async (args, message) => {
  const { status, stderr } = await runCli(["validate", ...args, "pod.yaml"], { ...files, "broken.yaml": "a: [" });
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});
