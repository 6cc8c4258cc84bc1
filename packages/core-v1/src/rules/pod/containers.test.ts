import { CONTAINER, exec, helper, main, many, on, podTable, sidecar } from "../../../test/pod-table.js";

const rule = { action: "Restart", exitCodes: { operator: "In", values: [42] } };
const resize = [{ resourceName: "memory", restartPolicy: "RestartContainer" }];
const withRules = (...rules: object[]) => ({ restartPolicy: "Never", restartPolicyRules: rules });

podTable(CONTAINER, [
  ["has a name", { name: "" }, ["required name"]],
  ["has a DNS label as its name", { name: "Main_1" }, ["invalid name"]],
  ["has an image", { image: undefined }, ["required image"]],
  ["has a known pull policy", { imagePullPolicy: "always" }, ["enum imagePullPolicy"]],
  ["gets defaults for empty policies", { imagePullPolicy: "", terminationMessagePolicy: "" }, []],
  ["has a known message policy", { terminationMessagePolicy: "Logs" }, ["enum terminationMessagePolicy"]],

  ["has no restartPolicy on 1.33", { restartPolicy: "Never" }, ["forbidden restartPolicy"], on(33)],
  ["loses any restartPolicy on 1.34", { restartPolicy: "Sometimes" }, [], on(34)],
  ["has a known restartPolicy on 1.35", { restartPolicy: "Sometimes" }, ["enum restartPolicy"], on(35)],
  ["may have restart rules", withRules(rule), []],
  ["loses its restart rules on 1.34", { restartPolicyRules: [{}] }, [], on(34)],
  ["has a policy beside its rules", { restartPolicyRules: [rule] }, ["required restartPolicy"]],
  ["has at most 20 rules", withRules(...many(21, () => rule)), ["too-long restartPolicyRules"]],
  ["has exit codes in a rule", withRules({ action: "Restart" }), ["required restartPolicyRules[0].exitCodes"]],
  [
    "has a known operator and at most 255 codes",
    withRules({ ...rule, exitCodes: { operator: "Is", values: many(256, (code) => code) } }),
    ["enum restartPolicyRules[0].exitCodes.operator", "too-long restartPolicyRules[0].exitCodes.values"],
  ],
  ["may restart all containers on 1.36", withRules({ ...rule, action: "RestartAllContainers" }), [], on(36)],
  [
    "may not restart all containers on 1.35",
    withRules({ ...rule, action: "RestartAllContainers" }),
    ["enum restartPolicyRules[0].action"],
    on(35),
  ],

  ["may restart to resize", { resizePolicy: resize }, []],
  [
    "resizes each resource in one way",
    { resizePolicy: [...resize, ...resize] },
    ["duplicate resizePolicy[1].resourceName"],
  ],
  [
    "resizes known resources in known ways",
    { resizePolicy: [{ resourceName: "storage", restartPolicy: "Always" }] },
    ["enum resizePolicy[0].resourceName", "enum resizePolicy[0].restartPolicy"],
  ],
  ["says how it resizes", { resizePolicy: [{ resourceName: "cpu" }] }, ["required resizePolicy[0].restartPolicy"]],
  [
    "does not restart in a pod that never does",
    { resizePolicy: resize, "spec.restartPolicy": "Never" },
    ["invalid resizePolicy[0].restartPolicy"],
  ],
  ["loses its resizePolicy on 1.32", { resizePolicy: resize, "spec.restartPolicy": "Never" }, [], on(32)],
]);

podTable("spec.initContainers[0]", [
  ["has no probe", { ".": { ...helper, readinessProbe: exec } }, ["forbidden readinessProbe"]],
  ["has no hook", { ".": { ...helper, lifecycle: { preStop: exec } } }, ["forbidden lifecycle"]],
  ["has not even an empty lifecycle", { ".": { ...helper, lifecycle: {} } }, ["forbidden lifecycle"]],
  ["loses a lifecycle of only a stop signal", { ".": { ...helper, lifecycle: { stopSignal: "SIGINT" } } }, []],
  ["has probes and hooks as a sidecar", { ".": { ...sidecar, livenessProbe: exec, lifecycle: { preStop: exec } } }, []],
  [
    "is a sidecar or has no policy on 1.33",
    { ".": { ...helper, restartPolicy: "Never" } },
    ["enum restartPolicy"],
    on(33),
  ],
  ["loses any other policy on 1.34", { ".": { ...helper, restartPolicy: "Never" } }, [], on(34)],
  [
    "has no rules as a sidecar on 1.35",
    { ".": { ...sidecar, restartPolicyRules: [rule] } },
    ["forbidden restartPolicyRules"],
    on(35),
  ],
  ["may have rules as a sidecar on 1.36", { ".": { ...sidecar, restartPolicyRules: [rule] } }, [], on(36)],
  ["may restart to resize on 1.35", { ".": { ...helper, resizePolicy: resize } }, [], on(35)],
  [
    "may not restart to resize on 1.36",
    { ".": { ...helper, resizePolicy: resize } },
    ["invalid resizePolicy[0].restartPolicy"],
    on(36),
  ],
  ["may restart to resize as a sidecar", { ".": { ...sidecar, resizePolicy: resize } }, []],
]);

const stored = { "metadata.uid": "0a", "metadata.resourceVersion": "7" };

podTable("spec.ephemeralContainers[0]", [
  ["is not part of a new Pod", { ".": helper }, ["forbidden spec.ephemeralContainers"]],
  ["may be in a stored Pod", { ...stored, ".": { ...helper, targetContainerName: "main", resources: {} } }, []],
  ["has a name of its own", { ...stored, ".": main }, ["duplicate name"]],
  [
    "targets another sort",
    { ...stored, ".": { ...helper, targetContainerName: "helper" } },
    ["not-found targetContainerName"],
  ],
  [
    "has no ports, probes or resources",
    { ...stored, ".": { ...helper, ports: [], startupProbe: exec, resources: { limits: { cpu: 1 } } } },
    ["forbidden ports", "forbidden startupProbe", "forbidden resources.limits"],
  ],
  [
    "mounts whole volumes",
    {
      ...stored,
      ".": { ...helper, volumeMounts: [{ name: "a", mountPath: "/a", subPath: "b" }] },
      "spec.volumes": [{ name: "a" }],
    },
    ["forbidden volumeMounts[0].subPath"],
  ],
]);
