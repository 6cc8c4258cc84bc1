import { CustomResourceDefinition } from "@kubekinds/apiextensions-v1";
import { ruleTable } from "@kubekinds/testing";

const size = { type: "integer" };
const schema = { openAPIV3Schema: { type: "object", properties: { spec: { type: "object", properties: { size } } } } };
const lamps = {
  apiVersion: "apiextensions.k8s.io/v1",
  kind: "CustomResourceDefinition",
  metadata: { name: "lamps.example.com" },
  spec: {
    group: "example.com",
    scope: "Namespaced",
    names: { plural: "lamps", kind: "Lamp" },
    versions: [{ name: "v1", storage: true, schema }],
  },
};

const inGroup = (group, approval?) => ({
  metadata: { name: `lamps.${group}`, annotations: { "api-approved.kubernetes.io": approval } },
  "spec.group": group,
});
const APPROVAL = 'metadata.annotations["api-approved.kubernetes.io"]';
const webhook = { conversionReviewVersions: ["v1"], clientConfig: { service: { namespace: "shop", name: "convert" } } };
const inVersion = (edits) =>
  Object.fromEntries(Object.entries(edits).map(([path, value]) => [`spec.versions.0.${path}`, value]));
const V = "spec.versions[0]";
const selecting = (...paths) => inVersion({ selectableFields: paths.map((jsonPath) => ({ jsonPath })) });
const nine = [..."abcdefghi"];

ruleTable(CustomResourceDefinition, lamps, [
  ["a name that is not plural.group", { "metadata.name": "lamps" }, ["invalid metadata.name"]],
  ["a group with no dot", inGroup("example"), ["invalid spec.group"]],
  ["a protected group", inGroup("lights.k8s.io"), [`required ${APPROVAL}`]],
  ["a protected group with a link", inGroup("lights.k8s.io", "https://example.com/pull/1"), []],
  ["a protected group with a reason", inGroup("kubernetes.io", "unapproved, a trial"), []],
  ["a protected group with other text", inGroup("lights.k8s.io", "yes"), [`invalid ${APPROVAL}`]],
  ["a group that only looks protected", inGroup("x-k8s.io"), []],
  ["an unknown scope", { "spec.scope": "Global" }, ["enum spec.scope"]],
  ["a kind with an underscore", { "spec.names.kind": "Desk_Lamp" }, ["invalid spec.names.kind"]],
  ["a list kind equal to the kind", { "spec.names.listKind": "Lamp" }, ["invalid spec.names.listKind"]],
  ["a kind too long for its list kind", { "spec.names.kind": "L".repeat(60) }, ["required spec.names.listKind"]],
  ["an upper-case short name", { "spec.names.shortNames": ["LP"] }, ["invalid spec.names.shortNames[0]"]],
  ["preserveUnknownFields", { "spec.preserveUnknownFields": true }, ["forbidden spec.preserveUnknownFields"]],

  ["no stored version", inVersion({ storage: false }), ["invalid spec.versions"]],
  ["two stored versions", { "spec.versions.1": { name: "v2", storage: true, schema } }, ["invalid spec.versions"]],
  ["a version twice", { "spec.versions.1": { name: "v1", schema } }, ["duplicate spec.versions[1].name"]],
  ["no schema", inVersion({ schema: undefined }), [`required ${V}.schema`]],
  [
    "a warning on a current version",
    inVersion({ deprecationWarning: "Use v2" }),
    [`forbidden ${V}.deprecationWarning`],
  ],
  [
    "a warning of two lines",
    inVersion({ deprecated: true, deprecationWarning: "Use\nv2" }),
    [`invalid ${V}.deprecationWarning`],
  ],
  [
    "a malformed column",
    inVersion({ additionalPrinterColumns: [{ name: "Size", type: "int", jsonPath: "spec.size" }] }),
    [`enum ${V}.additionalPrinterColumns[0].type`, `invalid ${V}.additionalPrinterColumns[0].jsonPath`],
  ],
  [
    "scale paths in the wrong halves",
    inVersion({ "subresources.scale": { specReplicasPath: ".status.size", statusReplicasPath: ".spec.size" } }),
    [`invalid ${V}.subresources.scale.specReplicasPath`, `invalid ${V}.subresources.scale.statusReplicasPath`],
  ],
  ["a condition at the root", inVersion({ "schema.openAPIV3Schema.anyOf": [{ required: ["spec"] }] }), []],
  [
    "a condition at the root, beside status",
    inVersion({ "schema.openAPIV3Schema.anyOf": [{ required: ["spec"] }], "subresources.status": {} }),
    [`forbidden ${V}.schema.openAPIV3Schema.anyOf`],
  ],

  ["a selectable number", selecting(".spec.size"), []],
  ...[".spec", ".spec.colour", "spec.size", ".spec['size']", ".metadata.name"].map((path) => [
    `selecting ${path}`,
    selecting(path),
    [`invalid ${V}.selectableFields[0].jsonPath`],
  ]),
  ["selecting twice", selecting(".spec.size", ".spec.size"), [`duplicate ${V}.selectableFields[1].jsonPath`]],
  [
    "selecting nine fields",
    {
      ...inVersion({ "schema.openAPIV3Schema.properties": Object.fromEntries(nine.map((name) => [name, size])) }),
      ...selecting(...nine.map((name) => `.${name}`)),
    },
    [`too-long ${V}.selectableFields`],
  ],

  ["a conversion webhook", { "spec.conversion": { strategy: "Webhook", webhook } }, []],
  ["a missing webhook", { "spec.conversion": { strategy: "Webhook" } }, ["required spec.conversion.webhook"]],
  ["an unused webhook", { "spec.conversion": { strategy: "None", webhook } }, ["forbidden spec.conversion.webhook"]],
  [
    "a webhook with no address and no known review version",
    { "spec.conversion": { strategy: "Webhook", webhook: { conversionReviewVersions: ["v2"] } } },
    ["required spec.conversion.webhook.clientConfig", "required spec.conversion.webhook.conversionReviewVersions"],
  ],
]);
