import { LocalSubjectAccessReview, SubjectAccessReview } from "@kubekinds/authorization-v1";
import { ruleTable } from "@kubekinds/testing";
import { describe } from "vitest";

const review = {
  apiVersion: "authorization.k8s.io/v1",
  spec: { user: "ada", resourceAttributes: { verb: "list", resource: "pods", namespace: "default" } },
};
const attributes = "spec.resourceAttributes";

describe("SubjectAccessReview", () => {
  const [fields, labels] = [`${attributes}.fieldSelector`, `${attributes}.labelSelector`];
  ruleTable(SubjectAccessReview, { ...review, kind: "SubjectAccessReview" }, [
    ["it has no name", { "metadata.name": "a" }, ["forbidden metadata.name"]],
    ["empty metadata passes", { metadata: { labels: {}, creationTimestamp: null, namespace: "a", uid: "a" } }, []],
    ["it needs a subject", { "spec.user": "" }, ["required spec.user"]],
    ["a group will do", { "spec.user": "", "spec.groups": ["a"] }, []],
    ["it asks one question", { "spec.nonResourceAttributes": {} }, ["forbidden spec.nonResourceAttributes"]],
    ["a selector is not empty", { [fields]: {} }, [`required ${fields}`]],
    ["unless it is dropped", { [fields]: {} }, [], { kubernetesVersion: "1.31" }],
    [
      "it has one form",
      { [labels]: { rawSelector: "a", requirements: [{ key: "a" }] } },
      [`forbidden ${labels}.rawSelector`],
    ],
    [
      "a field has a key",
      { [`${fields}.requirements`]: [{ operator: "Exists" }] },
      [`required ${fields}.requirements[0].key`],
    ],
    ["any operator passes", { [`${labels}.requirements`]: [{ key: "a", operator: "Near" }] }, []],
    [
      "a known one is checked",
      { [`${fields}.requirements`]: [{ key: "a b", operator: "In" }] },
      [`required ${fields}.requirements[0].values`],
    ],
    [
      "so is a label's key",
      { [`${labels}.requirements`]: [{ key: "a b", operator: "Exists" }] },
      [`invalid ${labels}.requirements[0].key`],
    ],
  ]);
});

describe("LocalSubjectAccessReview", () => {
  const local = { ...review, kind: "LocalSubjectAccessReview", metadata: { namespace: "default" } };
  ruleTable(LocalSubjectAccessReview, local, [
    ["it names a namespace", { [`${attributes}.namespace`]: "" }, [`required ${attributes}.namespace`]],
    ["it asks of its own namespace", { [`${attributes}.namespace`]: "other" }, [`invalid ${attributes}.namespace`]],
    [
      "and not of paths",
      { spec: { user: "ada", nonResourceAttributes: {} } },
      ["forbidden spec.nonResourceAttributes"],
    ],
  ]);
});
