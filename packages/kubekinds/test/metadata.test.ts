// apimachinery's rules on metadata, which differ a little from one kind to the next.
import { ruleTable } from "@kubekinds/testing";
import { check } from "kubekinds";
import { describe } from "vitest";

const named = (apiVersion, kind, fields = {}) => ({ apiVersion, kind, metadata: { name: "one" }, ...fields });
const metadataTable = (object, rows) =>
  ruleTable(
    { check },
    object,
    rows.map(([title, fields, expected]) => [title, { metadata: { name: "one", ...fields } }, expected]),
  );
const generated = (generateName) => ({ name: "", generateName });
const owner = { apiVersion: "apps/v1", kind: "Deployment", name: "web", uid: "1", controller: true };
const owners = (...ownerReferences) => ({ ownerReferences });

describe("a ConfigMap's metadata", () =>
  metadataTable(named("v1", "ConfigMap"), [
    ["has a name", { name: "" }, ["required metadata.name"]],
    ["or a prefix for one", generated("web-"), []],
    ["which is checked as a name", generated("web."), ["invalid metadata.generateName"]],
    ["and with its ending", generated("web_-"), ["invalid metadata.generateName"]],
    ["even beside a name", { generateName: "Web" }, ["invalid metadata.generateName"]],
    ["has a DNS label as its namespace", { namespace: "a.b" }, ["invalid metadata.namespace"]],
    ["has no capital in a label's prefix", { labels: { "A/b": "" } }, ['invalid metadata.labels["A/b"]']],
    ["may in an annotation's", { annotations: { "A/b": "any text" } }, []],
    ["has 256 KiB of annotations", { annotations: { ab: "é".repeat(2 ** 17 - 1) } }, []],
    ["and no more", { annotations: { abc: "é".repeat(2 ** 17 - 1) } }, ["too-long metadata.annotations"]],
    ["has no negative generation", { generation: -1 }, ["range metadata.generation"]],
    ["has prefixed finalizers", { finalizers: ["orphan", "a/b", "c"] }, ["invalid metadata.finalizers[2]"]],
    ["is deleted in one way", { finalizers: ["orphan", "foregroundDeletion"] }, ["invalid metadata.finalizers"]],
    ["knows its owner's uid", owners({ ...owner, uid: "" }), ["required metadata.ownerReferences[0].uid"]],
    ["and version", owners({ ...owner, apiVersion: "apps/" }), ["invalid metadata.ownerReferences[0].apiVersion"]],
    [
      "is not an Event's",
      owners({ ...owner, apiVersion: "v1", kind: "Event" }),
      ["invalid metadata.ownerReferences[0].kind"],
    ],
    ["has one controller", owners(owner, { ...owner, uid: "2" }), ["forbidden metadata.ownerReferences[1].controller"]],
    [
      "drops a repeated owner",
      owners(owner, { controller: true, ...owner }),
      ["warning duplicate metadata.ownerReferences[1]"],
    ],
    ["drops managed fields that make no sense", { managedFields: [{ operation: "Guess", fieldsV1: { a: 1 } }] }, []],
    ["may come from a cluster", { uid: "1", resourceVersion: "2", deletionTimestamp: "2025-01-31T08:00:00Z" }, []],
  ]));

describe("a Namespace's", () =>
  metadataTable(named("v1", "Namespace"), [
    ["drops its own namespace", { namespace: "_" }, []],
    ["has a prefix that is cut to fit", generated("a".repeat(63)), []],
  ]));

describe("a Lease's", () =>
  metadataTable(named("coordination.k8s.io/v1", "Lease"), [["may have any finalizer", { finalizers: ["c"] }, []]]));

describe("a NetworkPolicy's", () =>
  metadataTable(named("networking.k8s.io/v1", "NetworkPolicy"), [
    ["starts its generation anew", { generation: -1 }, []],
  ]));

describe("an Event's", () =>
  metadataTable(named("v1", "Event"), [
    ["may start with dots", generated(".."), []],
    ["has no slash", { generateName: "/-" }, ["invalid metadata.generateName"]],
  ]));

describe("a custom resource's", () =>
  metadataTable(named("argoproj.io/v1alpha1", "AnalysisTemplate", { spec: {} }), [
    ["has a DNS name", { name: "One" }, ["invalid metadata.name"]],
    ["has valid labels", { labels: { a: "b c" } }, ["invalid metadata.labels.a"]],
    ["starts its generation anew", { generation: -1 }, []],
    ["warns of a finalizer with no prefix", { finalizers: ["c"] }, ["warning invalid metadata.finalizers[0]"]],
    ["refuses one that is no name", { finalizers: ["c d"] }, ["invalid metadata.finalizers[0]"]],
  ]));
