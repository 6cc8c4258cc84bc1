import { checkAll } from "kubekinds";
import { expect, test } from "vitest";
import {
  configMap,
  deployment,
  firstOf,
  ingress,
  object,
  pod,
  rollout,
  service,
  statefulSet,
} from "../../../kubekinds/test/set-objects.js";

const references = true;
const missing = (objects, options) =>
  checkAll(objects, { references, ...options })[0].filter(({ code }) => code === "not-found");
const fields = (objects, options) => missing(objects, options).map(({ field }) => field);

const env = (ref) => pod({ "spec.containers.0.env": [{ name: "A", valueFrom: ref }] });
const KEY = "spec.containers[0].env[0].valueFrom.configMapKeyRef.key";
const wantsMode = env({ configMapKeyRef: { name: "settings", key: "mode" } });

test("a key that a ConfigMap lacks is an error, with the nearest key", () => {
  expect(checkAll([wantsMode, configMap("settings", { modes: "" })])[0]).toMatchObject([
    {
      field: KEY,
      severity: "error",
      source: "controller",
      message: expect.stringContaining('"modes"?'),
      related: { index: 1 },
    },
  ]);
});

test.each([
  ["is in binaryData", wantsMode, [{ ...configMap("settings", { a: "" }), binaryData: { mode: "" } }]],
  [
    "is optional",
    env({ configMapKeyRef: { name: "settings", key: "mode", optional: true } }),
    [configMap("settings", { a: "" })],
  ],
  ["is in the later of two", wantsMode, [configMap("settings", { a: "" }), configMap("settings", { mode: "" })]],
  ["is of a ConfigMap that is not at hand", wantsMode, []],
  ["is of one that is left empty, for something to fill", wantsMode, [configMap("settings")]],
  [
    "a controller writes",
    env({ secretKeyRef: { name: "robot", key: "token" } }),
    [
      object(
        "v1",
        "Secret",
        "robot",
        { stringData: { a: "" } },
        { "metadata.annotations": { "kubernetes.io/service-account.name": "robot" } },
      ),
    ],
  ],
  [
    "an ExternalSecret merges in",
    env({ secretKeyRef: { name: "db", key: "password" } }),
    [
      object("v1", "Secret", "db", { stringData: { user: "" } }),
      object("external-secrets.io/v1", "ExternalSecret", "db"),
    ],
  ],
])("a key that %s is no fault", (_title, user, others) => expect(firstOf([user, ...others])).toEqual([]));

test("a volume's missing key stops the pod only if the volume is mounted", () => {
  const volumes = {
    "spec.volumes": [{ name: "a", secret: { secretName: "db", items: [{ key: "password", path: "p" }] } }],
  };
  const mounts = { "spec.containers.0.volumeMounts": [{ name: "a", mountPath: "/a" }] };
  const secret = object("v1", "Secret", "db", { stringData: { user: "" } });
  expect(firstOf([pod({ ...volumes, ...mounts }), secret])).toEqual([
    "controller not-found spec.volumes[0].secret.items[0].key",
  ]);
  expect(firstOf([pod(volumes), secret])).toEqual(["warning not-found spec.volumes[0].secret.items[0].key"]);
});

const RBAC = "rbac.authorization.k8s.io";
const binding = (kind, name, subjects = []) =>
  object(`${RBAC}/v1`, "RoleBinding", "b", { roleRef: { apiGroup: RBAC, kind, name }, subjects });
const route = (backend) =>
  object("gateway.networking.k8s.io/v1", "HTTPRoute", "r", { spec: { rules: [{ backendRefs: [backend] }] } });
const pulling = (name) => pod({ "spec.imagePullSecrets": [{ name }] });
const claiming = (claimName) => pod({ "spec.volumes": [{ name: "a", persistentVolumeClaim: { claimName } }] });
const scaleTargetRef = { apiVersion: "apps/v1", kind: "Deployment", name: "web" };
const PULL = "spec.imagePullSecrets[0].name";
const BACKEND = "spec.rules[0].http.paths[0].backend.service";

test.each([
  ["spec.serviceAccountName", pod({ "spec.serviceAccountName": "a" }), object("v1", "ServiceAccount", "a")],
  [
    "spec.template.spec.containers[0].envFrom[0].configMapRef.name",
    deployment("web", { "spec.template.spec.containers.0.envFrom.0.configMapRef.name": "a" }),
    configMap("a"),
  ],
  ["spec.volumes[0].persistentVolumeClaim.claimName", claiming("data-db-1"), statefulSet()],
  [PULL, pulling("a"), object("v1", "Secret", "a")],
  [PULL, pulling("a"), object("bitnami.com/v1alpha1", "SealedSecret", "a")],
  [PULL, pulling("a"), object("external-secrets.io/v1", "ExternalSecret", "b", { spec: { target: { name: "a" } } })],
  [
    PULL,
    pulling("a"),
    object("external-secrets.io/v1", "ClusterExternalSecret", "a", {}, { "metadata.namespace": "other" }),
  ],
  [PULL, pulling("a"), object("cert-manager.io/v1", "Certificate", "b", { spec: { secretName: "a" } })],
  [
    PULL,
    pulling("a"),
    object("batch/v1", "Job", "b", {}, { "spec.template.spec.containers.0.args": ["--secret-name=a"] }),
  ],
  [
    PULL,
    pulling("a"),
    object(`${RBAC}/v1`, "Role", "b", {
      rules: [
        { resources: ["secrets"], verbs: ["create"] },
        { resources: ["secrets"], verbs: ["get"], resourceNames: ["a"] },
      ],
    }),
  ],
  ["roleRef.name", binding("Role", "a"), object(`${RBAC}/v1`, "Role", "a")],
  ["roleRef.name", binding("ClusterRole", "a"), object(`${RBAC}/v1`, "ClusterRole", "a")],
  [
    "subjects[0].name",
    binding("ClusterRole", "view", [{ kind: "ServiceAccount", name: "a", namespace: "ci" }]),
    object("v1", "ServiceAccount", "a", {}, { "metadata.namespace": "ci" }),
  ],
  [
    "spec.scaleTargetRef.name",
    object("autoscaling/v2", "HorizontalPodAutoscaler", "a", { spec: { scaleTargetRef, maxReplicas: 2 } }),
    deployment(),
  ],
  [`${BACKEND}.name`, ingress({ name: "web", port: { name: "http" } }), service()],
  ["spec.rules[0].backendRefs[0].name", route({ name: "web", port: 80 }), service()],
  ["spec.strategy.blueGreen.activeService", rollout({ blueGreen: { activeService: "web" } }), service()],
])("%s is followed, into the set or the context (%#)", (field, user, target) => {
  expect(missing([user])).toMatchObject([{ field, severity: "warning" }]);
  expect(fields([user], { references: false })).toEqual([]);
  expect(fields([user, target])).toEqual([]);
  expect(fields([user], { context: [target] })).toEqual([]);
});

test.each([
  pod({ "spec.serviceAccountName": "default" }),
  pod({
    "spec.volumes": [
      { name: "a", configMap: { name: "kube-root-ca.crt" } },
      { name: "b", secret: { secretName: "b", optional: true } },
    ],
  }),
  binding("ClusterRole", "system:auth-delegator", [{ kind: "User", name: "ada", apiGroup: RBAC }]),
  ingress(
    { name: "redirect", port: { name: "use-annotation" } },
    { "metadata.annotations": { "cert-manager.io/issuer": "a" }, "spec.tls.0.secretName": "a" },
  ),
  binding("ClusterRole", "view", [{ kind: "ServiceAccount", name: "node-controller", namespace: "kube-system" }]),
  route({ group: "example.com", kind: "Bucket", name: "a" }),
  statefulSet({ "spec.template.spec.volumes": [{ name: "data", persistentVolumeClaim: { claimName: "replaced" } }] }),
])("a $kind needs nothing else (%#)", (user) => expect(fields([user])).toEqual([]));

test("a backend's port must be one of the Service's", () => {
  expect(fields([ingress({ name: "web", port: { number: 8080 } }), service()])).toEqual([`${BACKEND}.port.number`]);
  expect(fields([ingress({ name: "web", port: { name: "htp" } }), service()])).toEqual([`${BACKEND}.port.name`]);
  expect(fields([route({ name: "web", port: 81 }), service()])).toEqual(["spec.rules[0].backendRefs[0].port"]);
  expect(
    fields([route({ name: "web", port: 81 }), service("web", { spec: { type: "ExternalName", externalName: "a" } })]),
  ).toEqual([]);
});

test.each(["billing-setings", "xilling-settings"])("%s gets the nearest name, among few or many", (name) => {
  const user = pod({ "spec.containers.0.envFrom.0.configMapRef.name": name });
  for (const length of [0, 200]) {
    const context = Array.from({ length }, (_, index) => configMap(`${"az"[index % 2]}-other-${index}`));
    expect(missing([user], { context: [...context, configMap("billing-settings")] })[0].message).toContain(
      '"billing-settings"?',
    );
  }
});
