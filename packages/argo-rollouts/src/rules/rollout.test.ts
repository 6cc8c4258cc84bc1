import { Experiment, Rollout } from "@kubekinds/argo-rollouts";
import { ruleTable } from "@kubekinds/testing";
import { describe } from "vitest";

const apiVersion = "argoproj.io/v1alpha1";
const workload = {
  selector: { matchLabels: { app: "web" } },
  template: { metadata: { labels: { app: "web" } }, spec: { containers: [{ name: "web", image: "web:1" }] } },
};
const rollout = {
  apiVersion,
  kind: "Rollout",
  metadata: { name: "web" },
  spec: { ...workload, strategy: { canary: {} } },
};
const refused = (code, field) => [`controller ${code} ${field}`];
const CANARY = "spec.strategy.canary";

describe("the spec", () => {
  const CONTAINER = "spec.template.spec.containers";
  ruleTable(Rollout, rollout, [
    ["no selector", { "spec.selector": undefined }, refused("required", "spec.selector")],
    ["no template", { "spec.template": undefined }, refused("required", "spec.template")],
    [
      "other labels",
      { "spec.template.metadata.labels.app": "db" },
      refused("invalid", "spec.template.metadata.labels"),
    ],
    [
      "pods that finish",
      { "spec.template.spec.restartPolicy": "Never" },
      refused("enum", "spec.template.spec.restartPolicy"),
    ],
    ["no image", { [`${CONTAINER}.0.image`]: undefined }, refused("required", `${CONTAINER}[0].image`)],
    [
      "no container name, which the CRD demands",
      { [`${CONTAINER}.0.name`]: undefined },
      [`required ${CONTAINER}[0].name`],
    ],
    [
      "volumes of any type, which the CRD takes",
      { "spec.template.spec.volumes": 5 },
      refused("type", "spec.template.spec.volumes"),
    ],
    [
      "a misspelt field of a volume, which the CRD keeps and the controller skips",
      { "spec.template.spec.volumes": [{ name: "settings", configMa: { name: "web" } }] },
      ["warning controller unknown-field spec.template.spec.volumes[0].configMa"],
    ],
    [
      "the same where unknown fields are ignored",
      { "spec.template.spec.volumes": [{ name: "settings", configMa: { name: "web" } }] },
      [],
      { unknownFields: "ignore" },
    ],
    [
      "a misspelt field that a volume needs",
      { "spec.template.spec.volumes": [{ name: "data", persistentVolumeClaim: { claimNam: "web" } }] },
      [
        "warning controller unknown-field spec.template.spec.volumes[0].persistentVolumeClaim.claimNam",
        "controller required spec.template.spec.volumes[0].persistentVolumeClaim.claimName",
      ],
    ],
    ["negative replicas, which the scale subresource refuses", { "spec.replicas": -1 }, ["range spec.replicas"]],
    ["ready after the deadline", { "spec.minReadySeconds": 600 }, refused("range", "spec.progressDeadlineSeconds")],
    ["a name too long for a ReplicaSet", { "metadata.name": "a".repeat(250) }, refused("too-long", "metadata.name")],
    ["no strategy", { "spec.strategy": undefined }, refused("required", "spec.strategy")],
    ["an empty strategy", { "spec.strategy": {} }, refused("required", "spec.strategy")],
    [
      "two strategies",
      { "spec.strategy.blueGreen.activeService": "web" },
      refused("forbidden", "spec.strategy.blueGreen"),
    ],
  ]);
});

describe("pods that Kubernetes takes and Argo does not", () => {
  const POD = "spec.template.spec";
  const named = (name) => ({ [`${POD}.containers.0.env`]: [{ name }] });
  const NAME = `${POD}.containers[0].env[0].name`;
  ruleTable(Rollout, rollout, [
    ["a dotted variable", named("log.level"), []],
    ["a colon in a variable", named("Log:Level"), refused("invalid", NAME)],
    [
      "one issue where the release refuses it too",
      named("1st"),
      refused("invalid", NAME),
      { kubernetesVersion: "1.31" },
    ],
    ["one issue where every release does", named("a=b"), refused("invalid", NAME)],
    [
      "a prefix that starts with a digit",
      { [`${POD}.containers.0.envFrom`]: [{ prefix: "1_", secretRef: { name: "a" } }] },
      refused("invalid", `${POD}.containers[0].envFrom[0].prefix`),
    ],
    [
      "no time asleep",
      { [`${POD}.containers.0.lifecycle.preStop.sleep.seconds`]: 0 },
      refused("range", `${POD}.containers[0].lifecycle.preStop.sleep`),
    ],
    [
      "an underscore in a search domain",
      { [`${POD}.dnsConfig.searches`]: ["example.com.", "_tcp.example.com"] },
      refused("invalid", `${POD}.dnsConfig.searches[1]`),
    ],
  ]);
});

describe("workloadRef", () => {
  const workloadRef = { apiVersion: "apps/v1", kind: "Deployment", name: "web" };
  ruleTable(Rollout, { ...rollout, spec: { workloadRef, strategy: { canary: {} } } }, [
    ["a template too", { "spec.template": workload.template }, refused("forbidden", "spec.template")],
    ["an empty template", { "spec.template": { metadata: {}, spec: { containers: [] } } }, []],
    ["a template that the CRD refuses", { "spec.template.spec": {} }, ["required spec.template.spec.containers"]],
    ["a StatefulSet", { "spec.workloadRef.kind": "StatefulSet" }, refused("enum", "spec.workloadRef.kind")],
    ["the wrong group", { "spec.workloadRef.apiVersion": "v1" }, refused("enum", "spec.workloadRef.apiVersion")],
    [
      "a PodTemplate",
      { "spec.workloadRef": { apiVersion: "v1", kind: "PodTemplate", name: "web" } },
      refused("required", "spec.selector"),
    ],
    [
      "a misspelt scaleDown",
      { "spec.workloadRef.scaleDown": "onSuccess" },
      ["warning controller enum spec.workloadRef.scaleDown"],
    ],
  ]);
});

describe("blue-green", () => {
  const AT = "spec.strategy.blueGreen";
  ruleTable(Rollout, { ...rollout, spec: { ...workload, strategy: { blueGreen: { activeService: "web" } } } }, [
    ["one service for both", { [`${AT}.previewService`]: "web" }, refused("invalid", `${AT}.previewService`)],
    [
      "more kept than remembered",
      { [`${AT}.scaleDownDelayRevisionLimit`]: 11 },
      refused("range", `${AT}.scaleDownDelayRevisionLimit`),
    ],
    ["an empty anti-affinity", { [`${AT}.antiAffinity`]: {} }, refused("required", `${AT}.antiAffinity`)],
    [
      "a bad label for pods",
      { [`${AT}.activeMetadata.labels.role`]: "a b" },
      refused("invalid", `${AT}.activeMetadata.labels.role`),
    ],
  ]);
});

describe("canary steps", () => {
  const STEP = `${CANARY}.steps[0]`;
  const step = (value) => ({ [`${CANARY}.steps`]: [value] });
  const argument = (fieldPath) => step({ analysis: { args: [{ name: "a", valueFrom: { fieldRef: { fieldPath } } }] } });
  const experiment = (rest) => step({ experiment: { templates: [{ name: "a", specRef: "canary", ...rest }] } });
  ruleTable(Rollout, rollout, [
    ["no room to roll", { [CANARY]: { maxSurge: "0%", maxUnavailable: 0 } }, refused("invalid", `${CANARY}.maxSurge`)],
    ["an empty step", step({}), refused("required", STEP)],
    ["weight 0", step({ setWeight: 0 }), []],
    ["weight 101", step({ setWeight: 101 }), refused("range", `${STEP}.setWeight`)],
    ["two actions", step({ setWeight: 10, pause: {} }), refused("forbidden", `${STEP}.pause`)],
    ["seconds as text", step({ pause: { duration: "30" } }), []],
    ["days", step({ pause: { duration: "1d" } }), refused("invalid", `${STEP}.pause.duration`)],
    ["a negative pause", step({ pause: { duration: -1 } }), refused("invalid", `${STEP}.pause.duration`)],
    [
      "scaling with no routing",
      step({ setCanaryScale: { replicas: 1 } }),
      refused("required", `${CANARY}.trafficRouting`),
    ],
    [
      "a route with no routing",
      step({ setHeaderRoute: { name: "a" } }),
      refused("forbidden", `${STEP}.setHeaderRoute`),
    ],
    [
      "a weight with no routing",
      experiment({ weight: 5 }),
      refused("forbidden", `${STEP}.experiment.templates[0].weight`),
    ],
    [
      "an unknown specRef",
      experiment({ specRef: "preview" }),
      refused("enum", `${STEP}.experiment.templates[0].specRef`),
    ],
    ["a label as an argument", argument("metadata.labels['app']"), []],
    ["a status as an argument", argument("status.alb.loadBalancer.name"), []],
    [
      "unknown metadata",
      argument("metadata.labels.app"),
      refused("invalid", `${STEP}.analysis.args[0].valueFrom.fieldRef.fieldPath`),
    ],
    [
      "a delay with no routing",
      { [`${CANARY}.scaleDownDelaySeconds`]: 0 },
      refused("forbidden", `${CANARY}.scaleDownDelaySeconds`),
    ],
  ]);
});

describe("traffic routing", () => {
  const ROUTING = `${CANARY}.trafficRouting`;
  const ROUTE = `${CANARY}.steps[0].setHeaderRoute`;
  const canary = {
    stableService: "stable",
    canaryService: "canary",
    trafficRouting: { istio: { virtualService: { name: "web" } }, managedRoutes: [{ name: "testers" }] },
    steps: [{ setHeaderRoute: { name: "testers", match: [{ headerName: "team", headerValue: { prefix: "qa" } }] } }],
  };
  const destinationRule = { name: "web", stableSubsetName: "a", canarySubsetName: "b" };
  const only = (routing) => ({ [ROUTING]: routing, [`${CANARY}.steps`]: [] });
  const alb = { ingress: "web", servicePort: 80 };
  const pingPong = { [`${CANARY}.pingPong`]: { pingService: "a", pongService: "b" } };
  ruleTable(Rollout, { ...rollout, spec: { ...workload, strategy: { canary } } }, [
    ["no stable service", { [`${CANARY}.stableService`]: "" }, refused("required", `${CANARY}.stableService`)],
    [
      "subsets for services",
      { [`${CANARY}.stableService`]: "", [`${ROUTING}.istio.destinationRule`]: destinationRule },
      [],
    ],
    ["one service for both", { [`${CANARY}.canaryService`]: "stable" }, refused("invalid", `${CANARY}.canaryService`)],
    ["no virtual service", { [`${ROUTING}.istio`]: {} }, refused("required", `${ROUTING}.istio`)],
    ["no managed routes", { [`${ROUTING}.managedRoutes`]: undefined }, refused("required", `${ROUTING}.managedRoutes`)],
    ["an unmanaged route", { [`${ROUTING}.managedRoutes`]: [] }, refused("invalid", `${ROUTE}.name`)],
    [
      "two matches",
      { [`${CANARY}.steps.0.setHeaderRoute.match.0.headerValue.exact`]: "qa" },
      refused("forbidden", `${ROUTE}.match[0].headerValue.exact`),
    ],
    ["a prefix with alb", { [`${ROUTING}.alb`]: alb }, refused("invalid", `${ROUTE}.match[0].headerValue`)],
    [
      "finer weights with istio",
      { [`${ROUTING}.maxTrafficWeight`]: 1000 },
      refused("forbidden", `${ROUTING}.maxTrafficWeight`),
    ],
    [
      "finer weights with nginx",
      {
        [ROUTING]: { nginx: { stableIngress: "web" }, maxTrafficWeight: 1000 },
        [`${CANARY}.steps`]: [{ setWeight: 500 }],
      },
      [],
    ],
    ["no ingress", only({ nginx: {} }), refused("required", `${ROUTING}.nginx`)],
    ["no mappings", only({ ambassador: { mappings: [] } }), refused("required", `${ROUTING}.ambassador.mappings`)],
    ["ping-pong with smi", { ...only({ smi: {} }), ...pingPong }, refused("forbidden", `${CANARY}.pingPong`)],
    ["ping-pong with no root", { ...only({ alb }), ...pingPong }, refused("required", `${ROUTING}.alb.rootService`)],
  ]);
});

describe("Experiment", () => {
  const AT = "spec.templates[0]";
  const template = { name: "a", ...workload };
  ruleTable(Experiment, { ...rollout, kind: "Experiment", spec: { duration: "1h", templates: [template] } }, [
    ["a name twice", { "spec.templates.1": template }, refused("duplicate", "spec.templates[1].name")],
    ["capitals in a name", { "spec.templates.0.name": "A" }, refused("invalid", `${AT}.name`)],
    ["selecting everything", { "spec.templates.0.selector": {} }, refused("required", `${AT}.selector`)],
    [
      "other labels",
      { "spec.templates.0.selector.matchLabels.app": "db" },
      refused("invalid", `${AT}.template.metadata.labels`),
    ],
    [
      "ready after the deadline",
      { "spec.templates.0.minReadySeconds": 601 },
      refused("range", `${AT}.minReadySeconds`),
    ],
    ["a duration with no unit", { "spec.duration": "60" }, refused("invalid", "spec.duration")],
  ]);
});
