import { BuildConfig } from "@kubekinds/openshift-build";
import { ruleTable } from "@kubekinds/testing";
import { describe } from "vitest";

const config = {
  apiVersion: "build.openshift.io/v1",
  kind: "BuildConfig",
  metadata: { name: "web" },
  spec: {
    source: { git: { uri: "git@example.com:shop/web.git" } },
    strategy: { sourceStrategy: { from: { name: "nodejs:20" } } },
    output: { to: { kind: "ImageStreamTag", name: "web:latest" } },
  },
};
const docker = { "spec.strategy": { type: "Docker" } };
const S2I = "spec.strategy.sourceStrategy";

describe("the source", () => {
  const image = { from: { kind: "DockerImage", name: "alpine" }, as: ["base"] };
  const secrets = { "spec.source.secrets": [{ secret: { name: "npmrc" }, destinationDir: "/root" }] };
  ruleTable(BuildConfig, config, [
    ["a port that is no number", { "spec.source.git.uri": "https://example.com:x/a" }, ["invalid spec.source.git.uri"]],
    ["git in a binary build", { "spec.source.type": "Binary" }, ["forbidden spec.source.git"]],
    ["a folder above", { "spec.source.contextDir": "a/../../b" }, ["invalid spec.source.contextDir"]],
    ["a file in a folder", { "spec.source": { binary: { asFile: "a/b" } } }, ["invalid spec.source.binary.asFile"]],
    ["a Docker build of nothing", { ...docker, "spec.source": undefined }, ["required spec.source"]],
    ["a Docker build by its types", { ...docker, "spec.source": { type: "Binary" } }, []],
    ["an absolute destination", secrets, []],
    ["the same for Docker", { ...docker, ...secrets }, ["invalid spec.source.secrets[0].destinationDir"]],
    ["a stage twice", { "spec.source.images": [image, image] }, ["duplicate spec.source.images[1].as[0]"]],
    ["an unused image", { "spec.source.images": [{ from: image.from }] }, ["required spec.source.images[0].paths"]],
  ]);
});

describe("the strategy", () => {
  const volume = (source) => ({ [`${S2I}.volumes`]: [{ name: "a", source, mounts: [{ destinationPath: "/a" }] }] });
  ruleTable(BuildConfig, config, [
    ["none", { "spec.strategy": { type: "Source" } }, ["required spec.strategy"]],
    ["two", { "spec.strategy.dockerStrategy": {} }, ["forbidden spec.strategy.dockerStrategy"]],
    ["a type that adds a second", { "spec.strategy.type": "Docker" }, ["invalid spec.strategy.type"]],
    ["an image with no tag", { [`${S2I}.from.name`]: "nodejs" }, [`invalid ${S2I}.from.name`]],
    ["a whole stream", { [`${S2I}.from`]: { kind: "ImageStream", name: "nodejs" } }, []],
    [
      "a DockerImage in a namespace",
      { [`${S2I}.from`]: { kind: "DockerImage", name: "node", namespace: "a" } },
      [`forbidden ${S2I}.from.namespace`],
    ],
    ["a variable's name", { [`${S2I}.env`]: [{ name: "1A" }] }, [`invalid ${S2I}.env[0].name`]],
    ["a value and a source", { [`${S2I}.env`]: [{ name: "A", value: "a", valueFrom: {} }] }, []],
    ["a volume", volume({ type: "Secret", secret: { secretName: "a" } }), []],
    [
      "of another type",
      volume({ type: "CSI", secret: { secretName: "a" } }),
      [`invalid ${S2I}.volumes[0].source.type`],
    ],
    [
      "a pipeline from nowhere",
      { "spec.source": undefined, "spec.strategy": { jenkinsPipelineStrategy: {} } },
      ["required spec.source.git"],
    ],
    [
      "a script and a command",
      { "spec.postCommit": { script: "a", command: ["b"] } },
      ["forbidden spec.postCommit.command"],
    ],
    ["an output with no kind", { "spec.output.to": { name: "web" } }, []],
    ["an output by digest", { "spec.output.to.kind": "ImageStreamImage" }, ["enum spec.output.to.kind"]],
  ]);
});

describe("triggers", () => {
  const triggers = (...list) => ({ "spec.triggers": list });
  const AT = "spec.triggers[0]";
  const watch = (kind, name) => ({ type: "ImageChange", imageChange: { from: { kind, name } } });
  ruleTable(BuildConfig, config, [
    ["older spellings", triggers({ type: "imageChange" }, { type: "github", github: { secret: "a" } }), []],
    ["an unknown type", triggers({ type: "Push" }), [`warning enum ${AT}.type`]],
    ["a webhook with no settings", triggers({ type: "GitLab" }), [`required ${AT}.gitlab`]],
    ["a webhook with no secret", triggers({ type: "Generic", generic: {} }), [`required ${AT}.generic`]],
    [
      "variables from git",
      triggers({ type: "GitHub", github: { secret: "a", allowEnv: true } }),
      [`forbidden ${AT}.github.allowEnv`],
    ],
    ["a DockerImage", triggers(watch("DockerImage", "node")), [`enum ${AT}.imageChange.from.kind`]],
    [
      "a tag twice",
      triggers({ type: "ImageChange" }, watch("ImageStreamTag", "nodejs:20")),
      ["duplicate spec.triggers[1]"],
    ],
    ["nothing to watch", { ...docker, ...triggers({ type: "ImageChange" }) }, [`warning invalid ${AT}`]],
  ]);
});
