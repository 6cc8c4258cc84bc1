import { Deployment } from "@kubekinds/apps-v1";
import { Rollout } from "@kubekinds/argo-rollouts";
import { ConfigMap, Event, Pod, Secret } from "@kubekinds/core-v1";
import { edited, ruleTable, summarize } from "@kubekinds/testing";
import { describe, expect, test } from "vitest";
import { configMap, deployment, pod, rollout } from "./support/objects.js";

const CONTAINER = "spec.containers.0";
const memory = (value) => ({ [`${CONTAINER}.resources.limits.memory`]: value });
const MEMORY_FAULT = ["type spec.containers[0].resources.limits.memory"];

describe("a built-in kind", () => {
  ruleTable(Pod, pod, [
    [
      "every fault is reported",
      { "spec.hostPID": "yes", "spec.hostname": 1, "metadata.labels": [] },
      ["type spec.hostPID", "type spec.hostname", "type metadata.labels"],
    ],
    [
      "a wrong type hides no rule elsewhere",
      { "spec.hostPID": "yes", "metadata.name": "A" },
      ["type spec.hostPID", "invalid metadata.name"],
    ],
    ["a required field", { [`${CONTAINER}.name`]: undefined }, ["required spec.containers[0].name"]],
    ["an enum", { "spec.restartPolicy": "Sometimes" }, ["enum spec.restartPolicy"]],
    ["an empty enum takes its default", { "spec.restartPolicy": "" }, []],
    ["null is an absent field", { "spec.hostname": null, "metadata.creationTimestamp": null }, []],
    [
      "a null item is a zero value",
      { [`${CONTAINER}.args`]: [null], [`${CONTAINER}.ports`]: [null] },
      ["required spec.containers[0].ports[0].containerPort"],
    ],
    ["an unknown field, though null", { "spec.colour": null }, ["unknown-field spec.colour"]],
    [
      "an unknown field as a warning",
      { "spec.colour": 1 },
      ["warning unknown-field spec.colour"],
      { unknownFields: "warning" },
    ],
    ["an unknown field ignored", { "spec.colour": 1 }, [], { unknownFields: "ignore" }],
    [
      "a misspelt required field is one fault",
      { [`${CONTAINER}.name`]: undefined, [`${CONTAINER}.nmae`]: "web" },
      ["unknown-field spec.containers[0].nmae"],
    ],
    ["int32", { "spec.priority": 2 ** 31 }, ["type spec.priority"]],
    [
      "int64",
      { "spec.terminationGracePeriodSeconds": 2 ** 31, "metadata.generation": 2 ** 63 },
      ["type metadata.generation"],
    ],
    ["the largest int64", { "metadata.generation": 2n ** 63n - 1n }, []],
    ["a fraction", { "spec.priority": 1.5 }, ["type spec.priority"]],
    ...["1", 2, "1Gi", "1.5G", "1e3", " 1Mi ", "+1k"].map((value) => [
      `the quantity ${JSON.stringify(value)}`,
      memory(value),
      [],
    ]),
    ...["", "1 Gi", "1GB", "1K", "1gi", "1e", "1.2.3", true].map((value) => [
      `the quantity ${JSON.stringify(value)}`,
      memory(value),
      MEMORY_FAULT,
    ]),
    [
      "int-or-string",
      { [`${CONTAINER}.livenessProbe.tcpSocket.port`]: 1.5 },
      ["type spec.containers[0].livenessProbe.tcpSocket.port"],
    ],
    ["a time", { "metadata.creationTimestamp": "2024-02-29T23:59:59.5+01:00" }, []],
    ["a Date", { "metadata.creationTimestamp": new Date(0) }, []],
    ...["2023-02-29T00:00:00Z", "2024-01-01", "2024-01-01 00:00:00Z", ""].map((time) => [
      `the time "${time}"`,
      { "metadata.creationTimestamp": time },
      ["type metadata.creationTimestamp"],
    ]),
    ["a Map is not an object", { "metadata.labels": new Map([["a", "b"]]) }, ["type metadata.labels"]],
    ["status is only decoded", { status: { phase: "Dozing", conditions: [{}], podIP: 1 } }, ["type status.podIP"]],
    [
      'level "schema" runs no rule',
      { "metadata.name": "A", "spec.restartPolicy": "x" },
      ["enum spec.restartPolicy"],
      { level: "schema" },
    ],
    ["another kind", { kind: "Service" }, ["invalid kind"]],
  ]);

  test("messages name the nearest field and the allowed values", () => {
    expect(Deployment.check(edited(deployment, { spce: {} }))[0].message).toContain('did you mean "spec"');
    expect(Pod.check(edited(pod, { "spec.restartPolicy": "always" }))[0].message).toMatch(
      /"Always", "Never", "OnFailure".*did you mean "Always"/,
    );
  });

  test("MicroTime has six decimals", () => {
    const faults = (eventTime) => Event.check({ eventTime }).filter(({ field }) => field === "eventTime");
    expect(faults("2024-01-01T00:00:00.000001Z")).toEqual([]);
    expect(summarize(faults("2024-01-01T00:00:00Z"))).toEqual(["type eventTime"]);
  });

  test("no message shows a Secret's value", () => {
    const secret = { ...configMap, kind: "Secret", data: { a: "hunter2!", b: 8675309 }, stringData: { c: 8675309 } };
    const issues = [secret, { ...secret, data: "hunter2!" }, "hunter2!"].flatMap((value) => Secret.check(value));
    expect(summarize(issues)).toEqual(
      expect.arrayContaining(["type data.a", "type data.b", "type stringData.c", "type data"]),
    );
    expect(JSON.stringify(issues)).not.toMatch(/hunter2|8675309/);
  });
});

describe("base64", () => {
  ruleTable(ConfigMap, configMap, [
    ["padded, with line breaks", { "binaryData.a": "YW\r\nI=" }, []],
    ["unpadded", { "binaryData.a": "YWI" }, ["type binaryData.a"]],
    ["URL-safe", { "binaryData.a": "-_-_" }, ["type binaryData.a"]],
  ]);
});

describe("a pod template that a CRD inlines", () => {
  const container = "spec.template.spec.containers";
  ruleTable(Rollout, rollout, [
    ["the CRD's required field", { [`${container}.0.name`]: undefined }, [`required ${container}[0].name`]],
    ["a type", { [`${container}.0.image`]: 1 }, [`type ${container}[0].image`]],
    [
      "an enum that only the ReplicaSet has",
      { [`${container}.0.imagePullPolicy`]: "x" },
      [`controller enum ${container}[0].imagePullPolicy`],
    ],
    [
      "narrower: a field that the CRD lacks",
      { "spec.template.metadata.name": "web" },
      ["unknown-field spec.template.metadata.name"],
    ],
    ["an object in a list's place is one fault", { [container]: { web: {} } }, [`type ${container}`]],
    ["narrower: a null item", { [`${container}.0.args`]: [null] }, [`type ${container}[0].args[0]`]],
    ["wider: a decimal quantity", { [`${container}.0.resources.limits.cpu`]: 0.25 }, []],
    [
      "wider: no quantity at all",
      { [`${container}.0.resources.limits.cpu`]: true },
      [`controller type ${container}[0].resources.limits.cpu`],
    ],
    ["status is dropped", { status: { replicas: "many" } }, []],
  ]);
});
