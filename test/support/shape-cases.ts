// What every emitter must agree on. A case is a manifest and the place of its one fault, if it has one.
import { crd, integer, kiln, listOf, object, string } from "./crds.js";
import { configMap, deployment, pod, rollout } from "./objects.js";

const at = "spec.containers.0";
const withContainer = (fields) => ({ ...pod, spec: { containers: [{ name: "web", image: "web", ...fields }] } });
const claimSpec = { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } };
const claims = (claim) => ({
  ...deployment,
  kind: "StatefulSet",
  spec: {
    ...deployment.spec,
    serviceName: "web",
    volumeClaimTemplates: [{ metadata: { name: "a" }, spec: claimSpec, ...claim }],
  },
});

export const SHIPPED_CASES = [
  [withContainer({ imagePullPolicy: "Always", workingDir: null })],
  [withContainer({ imagePullPolicy: "Often" }), `${at}.imagePullPolicy`],
  [withContainer({ image_pull_policy: "Always" }), `${at}.image_pull_policy`],
  [withContainer({ name: undefined }), `${at}.name`],
  [withContainer({ stdin: 1 }), `${at}.stdin`],
  ...["80", true, 1.5, 2 ** 31].map((containerPort) => [
    withContainer({ ports: [{ containerPort }] }),
    `${at}.ports.0.containerPort`,
  ]),
  [withContainer({ resources: { limits: { cpu: 0.5, memory: "1Gi", "a.b/c": 1 } } })],
  ...["1GB", "1Gi\n", true].map((cpu) => [
    withContainer({ resources: { limits: { cpu } } }),
    `${at}.resources.limits.cpu`,
  ]),
  ...[80, "http"].map((port) => [withContainer({ livenessProbe: { tcpSocket: { port } } })]),
  [withContainer({ livenessProbe: { tcpSocket: { port: true } } }), `${at}.livenessProbe.tcpSocket.port`],
  [{ ...configMap, metadata: { name: "a", creationTimestamp: "2024-01-02T03:04:05.10+01:00" } }],
  [{ ...configMap, metadata: { name: "a", creationTimestamp: "2024-01-02" } }, "metadata.creationTimestamp"],
  [{ ...configMap, binaryData: { good: "YQ==", bad: "YQ" } }, "binaryData.bad"],
  // The leeway that the server gives.
  [{ ...pod, status: { phase: "Dozing", conditions: [{}, null], containerStatuses: [{ name: "web" }] } }],
  [{ ...pod, status: { conditions: [{ mood: "" }] } }, "status.conditions.0.mood"],
  [{ ...pod, status: { startTime: "noon" } }, "status.startTime"],
  [claims({})],
  [claims({ apiVersion: "", kind: "Claim" })],
  [claims({ kind: 1 }), "spec.volumeClaimTemplates.0.kind"],
  [rollout],
  [crd(object({ a: listOf({ ...string, extra: { kept: null }, not: { enum: [1, null] } }) }))],
  [crd(object({ a: { type: "object", additionalProperties: true, "x-kubernetes-map-type": "atomic" } }))],
];

const requirement = object(
  { key: string, operator: string, values: listOf(string) },
  { required: ["key", "operator"] },
);
const labels = { type: "object", additionalProperties: string };

/** By field: its schema, values that pass, and values that do not. */
const keywords = {
  bounded: [{ ...integer, minimum: 1, maximum: 9, exclusiveMaximum: true }, [1, 8], [0, 9]],
  ratio: [{ type: "number", multipleOf: 0.5, minimum: -1.5 }, [2.5, -1.5], [0.3, -2.5, "1", true]],
  short: [{ ...string, minLength: 1, maxLength: 2 }, ["\u{1f525}\u{1f525}"], ["", "abc"]],
  code: [{ ...string, pattern: "^(?i)a/\\d[&~-]?$" }, ["A/1", "a/1~"], ["a/1\n", "a/٣"]],
  slow: [{ ...string, pattern: "^(a+)+$" }, ["aa"], [`${"a".repeat(60)}!`]],
  word: [{ ...string, pattern: "\\bcat\\b" }, ["écat"], ["scat"]],
  day: [{ ...string, format: "date" }, ["2024-01-02"], ["2 May"]],
  level: [{ ...integer, enum: [0, 1] }, [0, 1], [2, true, "1"]],
  on: [{ type: "boolean", enum: [true] }, [true], [false, 1]],
  mode: [{ ...string, nullable: true, enum: ["a"] }, ["a"], [null]],
  port: [{ "x-kubernetes-int-or-string": true, pattern: "%$" }, [2 ** 40, "5%"], ["5", 1.5]],
  few: [listOf(string, { minItems: 1, maxItems: 2 }), [["a"]], [[], ["a", "b", "c"]]],
  map: [{ ...labels, maxProperties: 1 }, [{ a: "" }], [{ a: "", b: "" }]],
  free: [{ "x-kubernetes-preserve-unknown-fields": true }, [1, [null], { a: { b: null } }], []],
  open: [
    object({ aB: integer }, { "x-kubernetes-preserve-unknown-fields": true }),
    [
      { a_b: "", c: null },
      { aB: 1, a_b: 2 },
    ],
    [1],
  ],
  // The declared type decides, whatever else the schema lists.
  window: [{ ...object({ from: string }), ...string }, ["night"], [{ from: "dusk" }]],
  hosts: [listOf(string, { properties: { zone: string } }), [["a"]], [{ zone: "a" }]],
  loose: [
    { "x-kubernetes-preserve-unknown-fields": true, properties: { count: integer }, maxLength: 4 },
    ["text", 1, true, [1, null], { count: 1, more: {} }],
    ["longer"],
  ],
  anyKey: [{ type: "object", additionalProperties: true }, [{ a: 1, b: [{}, null, ["c"]], d: {}, e: null }], []],
  either: [
    object({ aA: string, bB: string }, { oneOf: [{ required: ["aA"] }, { required: ["bB"] }] }),
    [{ aA: "" }],
    [{}, { aA: "", bB: "" }],
  ],
  other: [
    { ...string, not: { enum: ["root"] }, anyOf: [{ minLength: 3 }, { pattern: "^x" }] },
    ["x", "abc"],
    ["root", "a"],
  ],
  defaulted: [object({ size: { ...integer, default: 3 } }, { required: ["size"] }), [{}], []],
  selector: [
    object({ matchLabels: labels, matchExpressions: listOf(requirement) }),
    [{ matchExpressions: [{ key: "", operator: "Near" }] }],
    [],
  ],
};
const entries = Object.entries(keywords);

export const KILN_CRD = crd(object(Object.fromEntries(entries.map(([name, [schema]]) => [name, schema]))));

export const KILN_CASES = [
  ...entries.flatMap(([name, [, good, bad]]) => [
    ...good.map((value) => [kiln({ [name]: value })]),
    ...bad.map((value) => [kiln({ [name]: value }), `spec.${name}`]),
  ]),
  [kiln({ loose: { count: "one" } }), "spec.loose"],
  [kiln({ anyKey: { a: { b: 1 } } }), "spec.anyKey.a"],
  [kiln({ anyKey: { a: [[{ b: 1 }]] } }), "spec.anyKey.a"],
  [kiln({ selector: { matchExpressions: [{ key: "a" }] } }), "spec.selector.matchExpressions.0.operator"],
];
