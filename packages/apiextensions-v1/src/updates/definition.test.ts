import { CustomResourceDefinition } from "@kubekinds/apiextensions-v1/updates";
import { updateTable } from "@kubekinds/testing";
import { describe } from "vitest";

const version = (name, storage) => ({
  name,
  served: true,
  storage,
  schema: {
    openAPIV3Schema: {
      type: "object",
      properties: { size: { type: "integer" }, tags: { type: "array", items: { type: "string" } } },
    },
  },
});
const spec = {
  group: "example.com",
  scope: "Namespaced",
  names: { kind: "Lamp", plural: "lamps" },
  versions: [version("v1", true)],
};
const definition = {
  apiVersion: "apiextensions.k8s.io/v1",
  kind: "CustomResourceDefinition",
  metadata: { name: "lamps.example.com" },
  spec,
};
const moved = { "spec.versions": [version("v1", false), version("v2", true)] };
const onlyV2 = { "spec.versions": [version("v2", true)] };
const converted = (caBundle) => ({
  "spec.conversion": {
    strategy: "Webhook",
    webhook: { conversionReviewVersions: ["v1"], clientConfig: { url: "https://127.0.0.1/a", caBundle } },
  },
});

describe("a CRD", () => {
  updateTable(CustomResourceDefinition, definition, [
    ["keeps its scope", {}, { "spec.scope": "Cluster" }, ["forbidden spec.scope"]],
    ["and its kind", {}, { "spec.names.kind": "Light" }, ["forbidden spec.names.kind"]],
    ["can store a new version", {}, moved, []],
    ["cannot drop the stored one", {}, onlyV2, ["forbidden spec.versions"]],
    [
      "a live CRD cannot change while its status records a version that it lacks",
      { "metadata.uid": "a", "status.storedVersions": ["v1", "v9"] },
      { "spec.names.shortNames": ["lp"] },
      ["forbidden spec.versions"],
    ],
    [
      "nor one that its status records",
      { ...moved, "status.storedVersions": ["v1", "v2"] },
      onlyV2,
      ["forbidden spec.versions"],
    ],
    ["is warned of dropping another", moved, onlyV2, ["warning unavailable spec.versions"]],
    [
      "or of no longer serving it",
      moved,
      { "spec.versions.0.served": false },
      ["warning unavailable spec.versions[0]"],
    ],
    [
      "cannot get a placeholder for a CA bundle",
      {},
      converted("Cg=="),
      ["invalid spec.conversion.webhook.clientConfig.caBundle"],
    ],
    ["but can keep one", converted("Cg=="), { "metadata.labels.a": "b" }, []],
    [
      "may go on preserving unknown fields",
      { "spec.preserveUnknownFields": true },
      { "metadata.labels.a": "b" },
      ["warning forbidden spec.preserveUnknownFields"],
    ],
  ]);
});

describe("a schema that", () => {
  const ROOT = "spec.versions.0.schema.openAPIV3Schema";
  const below = (edits) => Object.fromEntries(Object.entries(edits).map(([path, value]) => [`${ROOT}.${path}`, value]));
  const [SIZE, TAGS] = ["properties.size", "properties.tags"];
  const rows = [
    ["gains a field", {}, { "properties.colour": { type: "string" } }],
    ["loses one", {}, { [SIZE]: undefined }, "properties"],
    ["loses one, but keeps unknown fields", {}, { [SIZE]: undefined, "x-kubernetes-preserve-unknown-fields": true }],
    [
      "stops keeping them",
      { "x-kubernetes-preserve-unknown-fields": true },
      { "x-kubernetes-preserve-unknown-fields": undefined },
      "x-kubernetes-preserve-unknown-fields",
    ],
    ["requires a field", {}, { required: ["size"] }, "required[0]"],
    ["requires one with a default", {}, { required: ["size"], [`${SIZE}.default`]: 1 }],
    ["changes a type", {}, { [`${SIZE}.type`]: "string" }, `${SIZE}.type`],
    ["widens a type", {}, { [`${SIZE}.type`]: "number" }],
    [
      "takes a string too",
      {},
      { [SIZE]: { "x-kubernetes-int-or-string": true, anyOf: [{ type: "integer" }, { type: "string" }] } },
    ],
    ["lowers a maximum", { [`${SIZE}.maximum`]: 9 }, { [`${SIZE}.maximum`]: 0 }, `${SIZE}.maximum`],
    ["raises it", { [`${SIZE}.maximum`]: 9 }, { [`${SIZE}.maximum`]: 10 }],
    ["gains a minimum", {}, { [`${SIZE}.minimum`]: 0 }, `${SIZE}.minimum`],
    ["gains a length that anything has", {}, { [`${TAGS}.minItems`]: 0 }],
    ["gains an enum", {}, { [`${SIZE}.enum`]: [1] }, `${SIZE}.enum`],
    ["loses one of its values", { [`${SIZE}.enum`]: [1, 2] }, { [`${SIZE}.enum`]: [1, 3] }, `${SIZE}.enum`],
    ["gains one", { [`${SIZE}.enum`]: [1] }, { [`${SIZE}.enum`]: [2, 1] }],
    ["gains a pattern for items", {}, { [`${TAGS}.items.pattern`]: "^a" }, `${TAGS}.items.pattern`],
    ["makes a list a set", {}, { [`${TAGS}.x-kubernetes-list-type`]: "set" }, `${TAGS}.x-kubernetes-list-type`],
    [
      "gains a rule",
      {},
      { [`${SIZE}.x-kubernetes-validations`]: [{ rule: "self > 0" }] },
      `${SIZE}.x-kubernetes-validations[0]`,
    ],
    [
      "rewords a rule's message",
      { [`${SIZE}.x-kubernetes-validations`]: [{ rule: "self > 0" }] },
      { [`${SIZE}.x-kubernetes-validations.0.message`]: "a" },
    ],
  ];
  updateTable(
    CustomResourceDefinition,
    definition,
    rows.map(([title, before, after, field]) => [
      `${title} is ${field ? "warned of" : "fine"}`,
      below(before),
      below(after),
      field ? [`warning invalid spec.versions[0].schema.openAPIV3Schema.${field}`] : [],
    ]),
  );
});
