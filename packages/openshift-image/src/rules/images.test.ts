import { Image, ImageStream, ImageStreamImport, ImageStreamTag, ImageTag } from "@kubekinds/openshift-image";
import { ruleTable } from "@kubekinds/testing";
import { describe } from "vitest";

const object = (kind, name, rest) => ({ apiVersion: "image.openshift.io/v1", kind, metadata: { name }, ...rest });
const from = { kind: "DockerImage", name: "quay.io/shop/web:1" };

describe("ImageStream", () => {
  const TAG = "spec.tags[0]";
  const alias = (name) => ({ "spec.tags.0.from": { kind: "ImageStreamTag", name } });
  ruleTable(ImageStream, object("ImageStream", "shop_web", { spec: { tags: [{ name: "1", from }] } }), [
    ["two dashes", { "metadata.name": "shop--web" }, ["invalid metadata.name"]],
    ["capitals in an image", { "spec.tags.0.from.name": "quay.io/Shop/web" }, [`invalid ${TAG}.from.name`]],
    ["no kind", { "spec.tags.0.from.kind": undefined }, [`required ${TAG}.from.kind`]],
    ["a stream as the source", { "spec.tags.0.from.kind": "ImageStream" }, [`enum ${TAG}.from.kind`]],
    ["a tag of the same stream", alias("2"), []],
    ["two colons", alias("a:b:c"), [`invalid ${TAG}.from.name`]],
    [
      "a scheduled alias",
      { ...alias("2"), "spec.tags.0.importPolicy.scheduled": true },
      [`forbidden ${TAG}.importPolicy.scheduled`],
    ],
    ["a policy in lower case", { "spec.tags.0.referencePolicy.type": "local" }, [`enum ${TAG}.referencePolicy.type`]],
    ["a tag twice", { "spec.tags.1": { name: "1" } }, ["warning duplicate spec.tags[1].name"]],
    ["a repository on a port", { "spec.dockerImageRepository": "localhost:5000/web" }, []],
    ["a repository with a tag", { "spec.dockerImageRepository": from.name }, ["invalid spec.dockerImageRepository"]],
  ]);
});

describe("ImageStreamTag", () => {
  ruleTable(ImageStreamTag, object("ImageStreamTag", "web:1", { tag: { from } }), [
    ["no tag in the name", { "metadata.name": "web" }, ["invalid metadata.name"]],
    ["other annotations", { "tag.annotations": { a: "b" } }, ["invalid tag.annotations"]],
    ["the same annotations", { "tag.annotations": { a: "b" }, "metadata.annotations": { a: "b" } }, []],
  ]);
});

describe("ImageTag", () => {
  ruleTable(ImageTag, object("ImageTag", "web:1", { spec: { name: "1", from } }), [
    ["another tag", { "spec.name": "2" }, ["invalid spec.name"]],
  ]);
});

describe("ImageStreamImport", () => {
  ruleTable(ImageStreamImport, object("ImageStreamImport", "web", { spec: { images: [{ from }] } }), [
    ["nothing to import", { "spec.images": [] }, ["required spec.images"]],
    ["a target with no name", { "spec.images.0.to": {} }, ["required spec.images[0].to.name"]],
    ["a repository with a tag", { "spec.repository": { from } }, ["invalid spec.repository.from.name"]],
  ]);
});

describe("Image", () => {
  const digest = `sha256:${"a".repeat(64)}`;
  const manifest = { digest, mediaType: "application/json", architecture: "arm64", os: "linux", manifestSize: 1 };
  const signature = { metadata: { name: `${digest}@a` }, type: "atomic", content: "YQ==" };
  ruleTable(Image, object("Image", digest, { dockerImageReference: from.name, dockerImageManifests: [manifest] }), [
    ["no reference", { dockerImageReference: "" }, ["required dockerImageReference"]],
    ["a short digest", { "dockerImageManifests.0.digest": "sha256:a" }, ["invalid dockerImageManifests[0].digest"]],
    ["layers in a list", { dockerImageLayers: [{}] }, ["forbidden dockerImageLayers"]],
    ["a signature", { signatures: [signature] }, []],
    [
      "a signature with labels",
      { signatures: [signature], "signatures.0.metadata.labels": { a: "b" } },
      ["forbidden signatures[0].metadata.labels"],
    ],
  ]);
});
