// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are Flux's variables.
import { toYaml } from "@kubekinds/yaml";
import { describe, expect, test } from "vitest";
import { configMap, runCli, validateJson } from "../../../kubekinds/test/run-cli.js";

const object = (apiVersion, kind, rest, name = "a") => toYaml({ apiVersion, kind, metadata: { name }, ...rest });
const service = (spec) => object("v1", "Service", { spec });
const deployment = ({ container, pod, spec, labels = { app: "a" } }) =>
  object("apps/v1", "Deployment", {
    spec: {
      selector: { matchLabels: { app: "a" } },
      template: { metadata: { labels }, spec: { containers: [{ name: "a", image: "a", ...container }], ...pod } },
      ...spec,
    },
  });

async function fieldsOf(text, ...args) {
  const { resources } = await validateJson([...args, "a.yaml"], { "a.yaml": text });
  return resources.flatMap(({ issues }) => issues.map(({ field }) => field));
}

describe("--variables", () => {
  test.each([
    ["a name", configMap('"${APP}-${ENV}"')],
    ["a key", configMap("a", 'data:\n  "${APP}.conf": x\n')],
    ["a number and a boolean", deployment({ spec: { replicas: "${N}", paused: "${PAUSED}" } })],
    ["a list and an object", deployment({ pod: { tolerations: "${LIST}", affinity: "${MAP}" } })],
    [
      "two ports",
      service({
        ports: [
          { name: "a", port: "${A}" },
          { name: "b", port: "${B}" },
        ],
      }),
    ],
    [
      "a choice that allows another field",
      service({ type: "${TYPE}", ports: [{ port: 1, nodePort: 30001 }], loadBalancerClass: "a.test/b" }),
    ],
    ["an address", service({ clusterIP: "${IP}", externalIPs: ["${NET}.1"], ports: [{ port: 1 }] })],
    [
      "a limit beside a request",
      deployment({ container: { resources: { requests: { memory: "1Gi" }, limits: { memory: "${MAX}" } } } }),
    ],
    ["a part of a quantity", deployment({ container: { resources: { limits: { memory: "${MAX}Gi" } } } })],
    [
      "a selector that is no workload's",
      object("neuvector.com/v1", "NvGroupDefinition", { spec: { selector: { name: "${NAME}", criteria: [] } } }),
    ],
    ["a selector's label", deployment({ spec: { selector: { matchLabels: { app: "${APP}" } } } })],
    ["two labels", deployment({ spec: { selector: { matchLabels: { app: "${A}" } } }, labels: { app: "${B}" } })],
    ["the key of a label", deployment({ labels: { "${KEY}": "a" } })],
    ["all the labels", deployment({ labels: "${LABELS}" })],
    ["a label that a selector needs", deployment({ labels: { app: "${APP}" } })],
    [
      "the name of a volume",
      deployment({
        container: { volumeMounts: [{ name: "v", mountPath: "/v" }] },
        pod: { volumes: [{ name: "${V}" }] },
      }),
    ],
    ["base64", object("v1", "Secret", { data: { a: "${TOKEN}" } })],
  ])("refuses no unknown value: %s", async (_, text) => {
    expect(await fieldsOf(text, "--variables")).toEqual([]);
    expect(await fieldsOf(text)).not.toEqual([]);
  });

  const CONTAINER = "spec.template.spec.containers[0]";
  test.each([
    [deployment({ spec: { replicas: "${N}" } }).replace("name: a", "name: A"), "metadata.name"],
    [deployment({ labels: { app: "b", version: "${V}" } }), "spec.template.metadata.labels"],
    [deployment({ spec: { selector: { matchLabels: { app: "a", tier: "${T}" } } } }), "spec.template.metadata.labels"],
    [deployment({ spec: { replicas: "${N}" }, labels: { app: "b" } }), "spec.template.metadata.labels"],
    [
      deployment({ container: { image: "${IMAGE}", volumeMounts: [{ name: "v", mountPath: "/v" }] } }),
      `${CONTAINER}.volumeMounts[0].name`,
    ],
    [deployment({ container: { imagePullPolicy: "${POLICY}", prots: [] } }), `${CONTAINER}.prots`],
    [service({ type: "${TYPE}", ports: [{ port: 70000, targetPort: 1 }] }), "spec.ports[0].port"],
    [service({ ports: [{ port: "${PORT:=70000}", targetPort: 1 }] }), "spec.ports[0].port"],
  ])("still finds the other faults, case %#", async (text, field) => {
    expect(await fieldsOf(text, "--variables")).toEqual([expect.stringContaining(field)]);
  });

  test("refuses no unknown value through a CRD's oneOf or CEL", async () => {
    const address = {
      type: "object",
      properties: { ip: { type: "string" } },
      oneOf: [{ properties: { ip: { format: "ipv4" } } }],
    };
    const rules = [{ rule: "self.mode == 'a'" }];
    const properties = {
      spec: { type: "object", properties: { address, mode: { type: "string" } }, "x-kubernetes-validations": rules },
    };
    const versions = [
      { name: "v1", served: true, storage: true, schema: { openAPIV3Schema: { type: "object", properties } } },
    ];
    const spec = { group: "example.test", scope: "Cluster", names: { kind: "Widget", plural: "widgets" }, versions };
    const crd = object("apiextensions.k8s.io/v1", "CustomResourceDefinition", { spec }, "widgets.example.test");
    const text = `${crd}---\n${object("example.test/v1", "Widget", { spec: { address: { ip: "${IP}" }, mode: "${MODE}" } })}`;
    expect(await fieldsOf(text, "--variables")).toEqual([]);
    expect(await fieldsOf(text, "--set", "IP=x")).toContain("spec.address");
  });

  test("--set wins over a default, and the result is read as YAML whatever the quotes", async () => {
    const text = configMap("a", 'data:\n  a: "${A:=x}"\n  b: ${Q}${A}${Q}\n  c: "x: ${A}"\n');
    expect(await fieldsOf(text, "--set", "A=80", "--set", 'Q="')).toEqual(["data.a"]);
    expect(await fieldsOf(text, "--variables")).toEqual([]);
  });

  test("an object can opt out, and a malformed variable is a warning", async () => {
    const text = (annotations) => configMap(`a, annotations: {${annotations}}`, "data: {a: '${b.c}'}\n");
    expect(await fieldsOf(text("kustomize.toolkit.fluxcd.io/substitute: disabled"), "--variables")).toEqual([]);
    expect(await validateJson(["--variables", "a.yaml"], { "a.yaml": text("") })).toMatchObject({
      status: 0,
      resources: [{ issues: [{ field: "data.a", severity: "warning" }] }],
    });
  });

  test("without it, the message names it", async () => {
    expect((await runCli(["validate", "a.yaml"], { "a.yaml": configMap('"${APP}"') })).stdout).toContain(
      "pass --variables",
    );
  });
});

describe("SOPS", () => {
  const ENCRYPTED = "ENC[AES256_GCM,data:YQ==,iv:YQ==,tag:YQ==,type:str]";
  const sops = { mac: ENCRYPTED, version: "3.10.2" };

  test("the rest of the object is checked", async () => {
    const text = object("v1", "Secret", { type: "kubernetes.io/tls", data: { "tls.crt": ENCRYPTED, x: "!" }, sops });
    expect(await fieldsOf(text)).toEqual(["data.x"]);
    expect(await fieldsOf(text.replace('"!"', "YQ=="))).toEqual(['data["tls.key"]']);
  });

  test.each([
    object("v1", "Secret", { type: "kubernetes.io/dockerconfigjson", data: { ".dockerconfigjson": ENCRYPTED }, sops }),
    object("v1", "Service", { spec: { ports: [ENCRYPTED.replace("str]", "comment]"), { port: ENCRYPTED }] }, sops }),
    object(ENCRYPTED, ENCRYPTED, { sops }),
  ])("no encrypted value is refused, case %#", async (text) => {
    expect(await fieldsOf(text)).toEqual([]);
  });

  test("a key named sops is not enough", async () => {
    expect(await fieldsOf(configMap("a", "sops: {}\n"))).toEqual(["sops"]);
  });
});

test("a variable that is a part of a quantity keeps nothing else from admission", async () => {
  const quota = object("v1", "ResourceQuota", { spec: { hard: { "requests.storage": "${SIZE}Gi" } } });
  const container = { resources: { limits: { memory: "${MEMORY}Mi" } } };
  const text = `${quota}---\n${deployment({ container, pod: { hostPID: true } })}`;
  expect(await fieldsOf(text, "--variables", "--pod-security", "baseline")).toEqual(["spec.template.spec.hostPID"]);
});

test("a rule that quotes an encrypted value at another field is no fault", async () => {
  const target = { selector: { name: "web", criteria: [{ key: "domain", op: "=", value: "shop" }] } };
  const rule = (namespace) =>
    object("neuvector.com/v1", "NvSecurityRule", {
      metadata: { name: "web", namespace },
      spec: { target },
      sops: { mac: "a" },
    });
  expect(await fieldsOf(rule("blog"))).toEqual(["spec.target.selector.criteria"]);
  expect(await fieldsOf(rule("ENC[AES256_GCM,data:a,type:str]"))).toEqual([]);
});

test("a stray field of a typed list keeps none of its items from admission", async () => {
  const items = [{ metadata: { name: "a" }, spec: { hostPID: true, containers: [{ name: "a", image: "a:1" }] } }];
  const text = JSON.stringify({ apiVersion: "v1", kind: "PodList", extra: 1, items });
  expect(await fieldsOf(text, "--pod-security", "baseline")).toEqual(["extra", "spec.hostPID"]);
});
