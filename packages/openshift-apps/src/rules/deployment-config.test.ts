import {
  DeploymentConfig,
  DeploymentConfigRollback,
  DeploymentLogOptions,
  DeploymentRequest,
} from "@kubekinds/openshift-apps";
import { ruleTable } from "@kubekinds/testing";
import { describe } from "vitest";

const apiVersion = "apps.openshift.io/v1";
const config = {
  apiVersion,
  kind: "DeploymentConfig",
  metadata: { name: "web" },
  spec: {
    template: { metadata: { labels: { app: "web" } }, spec: { containers: [{ name: "web", image: "web:1" }] } },
    triggers: [{ type: "ImageChange", imageChangeParams: { containerNames: ["web"], from: { name: "web:latest" } } }],
  },
};
const IMAGE = "spec.template.spec.containers.0.image";

describe("the spec", () => {
  ruleTable(DeploymentConfig, config, [
    ["no template", { "spec.template": undefined }, ["required spec.template"]],
    ["negative replicas", { "spec.replicas": -1 }, ["range spec.replicas"]],
    ["another selector", { "spec.selector": { app: "db" } }, ["invalid spec.template.metadata.labels"]],
    ["no labels to select", { "spec.template.metadata": undefined }, ["required spec.selector"]],
    ["pods that finish", { "spec.template.spec.restartPolicy": "Never" }, ["enum spec.template.spec.restartPolicy"]],
    ["ready after the timeout", { "spec.minReadySeconds": 600 }, ["range spec.minReadySeconds"]],
    ["a longer timeout", { "spec.minReadySeconds": 600, "spec.strategy.rollingParams.timeoutSeconds": 601 }, []],
    ["a stored status", { status: { replicas: -1, conditions: [{}] } }, []],
  ]);
});

describe("triggers", () => {
  const PARAMS = "spec.triggers.0.imageChangeParams";
  const AT = "spec.triggers[0].imageChangeParams";
  ruleTable(DeploymentConfig, config, [
    ["a triggered image left out", { [IMAGE]: undefined }, []],
    ["a triggered image left blank", { [IMAGE]: " " }, []],
    [
      "an image that no trigger fills",
      { [IMAGE]: "", [`${PARAMS}.containerNames`]: ["db"] },
      ["required spec.template.spec.containers[0].image"],
    ],
    [
      "another type of trigger",
      { [IMAGE]: "", "spec.triggers.0.type": "ConfigChange" },
      ["required spec.template.spec.containers[0].image"],
    ],
    [
      "a triggered init container",
      { "spec.template.spec.initContainers": [{ name: "init" }], [`${PARAMS}.containerNames`]: ["init"] },
      ["required spec.template.spec.initContainers[0].image"],
    ],
    [
      "another fault beside a blank image",
      { [IMAGE]: "", "spec.template.spec.containers.0.ports": [{ containerPort: 70000 }] },
      ["range spec.template.spec.containers[0].ports[0].containerPort"],
    ],
    ["no type", { "spec.triggers.0.type": undefined }, ["required spec.triggers[0].type"]],
    ["no parameters", { [PARAMS]: undefined }, [`required ${AT}`]],
    ["no containers", { [`${PARAMS}.containerNames`]: [] }, [`required ${AT}.containerNames`]],
    ["no source", { [`${PARAMS}.from`]: undefined }, [`required ${AT}.from`]],
    ["no tag", { [`${PARAMS}.from.name`]: "web" }, [`invalid ${AT}.from.name`]],
    ["a whole stream", { [`${PARAMS}.from`]: { kind: "ImageStream", name: "web" } }, []],
    ["an image as the source", { [`${PARAMS}.from.kind`]: "DockerImage" }, [`enum ${AT}.from.kind`]],
  ]);
});

describe("strategies", () => {
  const ROLLING = "spec.strategy.rollingParams";
  ruleTable(DeploymentConfig, config, [
    ["an unknown type", { "spec.strategy.type": "RollingUpdate" }, ["enum spec.strategy.type"]],
    ["Custom with no parameters", { "spec.strategy.type": "Custom" }, ["required spec.strategy.customParams"]],
    ["no room to roll", { [ROLLING]: { maxSurge: 0, maxUnavailable: "0%" } }, [`invalid ${ROLLING}.maxUnavailable`]],
    ["one zero, which defaults the other", { [ROLLING]: { maxSurge: 0 } }, []],
    [
      "a claim that the template lacks",
      {
        "spec.strategy.resources.claims": [{ name: "gpu" }, { name: "disk" }],
        "spec.template.spec.resourceClaims": [{ name: "gpu", resourceClaimName: "gpu" }],
      },
      ["invalid spec.strategy.resources.claims[1].name"],
    ],
    ["over 100%", { [`${ROLLING}.maxUnavailable`]: "101%" }, [`range ${ROLLING}.maxUnavailable`]],
    ["no interval", { [`${ROLLING}.intervalSeconds`]: 0 }, [`range ${ROLLING}.intervalSeconds`]],
    [
      "parameters of another type",
      { "spec.strategy.type": "Recreate", [ROLLING]: { intervalSeconds: 0, pre: {} } },
      [],
    ],
    [
      "an unknown field among those",
      { "spec.strategy.type": "Recreate", [ROLLING]: { x: 0 } },
      [`unknown-field ${ROLLING}.x`],
    ],
    [
      "a deadline within the timeout",
      { "spec.strategy.activeDeadlineSeconds": 600 },
      ["range spec.strategy.activeDeadlineSeconds"],
    ],
    [
      "a timeout past the default deadline",
      { [`${ROLLING}.timeoutSeconds`]: 21600 },
      ["range spec.strategy.activeDeadlineSeconds"],
    ],
  ]);
});

describe("hooks", () => {
  const PRE = "spec.strategy.rollingParams.pre";
  const exec = (rest) => ({ [PRE]: { failurePolicy: "Abort", execNewPod: { command: ["migrate"], ...rest } } });
  const to = { kind: "ImageStreamTag", name: "web:live" };
  const tag = (rest) => ({ [PRE]: { failurePolicy: "Abort", tagImages: [{ to, ...rest }] } });
  ruleTable(DeploymentConfig, config, [
    ["the only container by default", exec(), []],
    [
      "two containers",
      { ...exec(), "spec.template.spec.containers.1": { name: "db", image: "db" } },
      [`required ${PRE}.execNewPod.containerName`],
    ],
    ["no action and no policy", { [PRE]: {} }, [`required ${PRE}`, `required ${PRE}.failurePolicy`]],
    ["both actions", { ...exec(), [`${PRE}.tagImages`]: [{ to }] }, [`forbidden ${PRE}.tagImages`]],
    ["no command", exec({ command: [] }), [`required ${PRE}.execNewPod.command`]],
    ["a dot in a variable", exec({ env: [{ name: "a.b" }] }), [`invalid ${PRE}.execNewPod.env[0].name`]],
    ["a variable's source, which is not checked", exec({ env: [{ name: "A", valueFrom: {} }] }), []],
    ["tagging", tag(), []],
    ["tagging an unknown container", tag({ containerName: "db" }), [`invalid ${PRE}.tagImages[0].containerName`]],
    ["tagging a blank image", { ...tag(), [IMAGE]: " " }, [`invalid ${PRE}.tagImages[0].containerName`]],
    ["tagging into no kind", tag({ to: { name: "web:live" } }), [`enum ${PRE}.tagImages[0].to.kind`]],
  ]);
});

describe("requests", () => {
  describe("rollback", () =>
    ruleTable(DeploymentConfigRollback, { apiVersion, kind: "DeploymentConfigRollback", name: "web" }, [
      ["a revision alone", { "spec.revision": 2 }, []],
      ["a negative revision", { "spec.revision": -1 }, ["range spec.revision"]],
      ["no name", { name: undefined }, ["required name"]],
    ]));
  describe("instantiate", () =>
    ruleTable(DeploymentRequest, { apiVersion, kind: "DeploymentRequest", name: "web" }, [
      ["capitals in the name", { name: "Web" }, ["invalid name"]],
    ]));
  describe("log", () =>
    ruleTable(DeploymentLogOptions, { apiVersion, kind: "DeploymentLogOptions", version: 1, sinceSeconds: 5 }, [
      ["version 0", { version: 0 }, ["range version"]],
      ["a version and the previous one", { previous: true }, ["forbidden previous"]],
      ["two starts", { sinceTime: "2025-01-01T00:00:00Z" }, ["forbidden sinceTime"]],
    ]));
});
