// What the admission plugins make of one request. plugins.test.ts holds the cluster for tests to this table, and
// plugins.cluster.test.ts holds a real server to it. Both are in packages/cluster/src/admission.
import { expect } from "vitest";

const GROUPS = {
  CertificateSigningRequest: "certificates.k8s.io/v1",
  Deployment: "apps/v1",
  Ingress: "networking.k8s.io/v1",
  IngressClass: "networking.k8s.io/v1",
  MutatingWebhookConfiguration: "admissionregistration.k8s.io/v1",
  PriorityClass: "scheduling.k8s.io/v1",
  RuntimeClass: "node.k8s.io/v1",
  StorageClass: "storage.k8s.io/v1",
  ValidatingAdmissionPolicy: "admissionregistration.k8s.io/v1",
  ValidatingAdmissionPolicyBinding: "admissionregistration.k8s.io/v1",
  ValidatingWebhookConfiguration: "admissionregistration.k8s.io/v1",
};
const CLUSTER_WIDE = /Class$|^(?:Namespace|Node|Certificate.*|.*WebhookConfiguration|.*AdmissionPolicy.*)$/;

const of = (kind, rest, metadata = {}) => ({
  apiVersion: GROUPS[kind] ?? "v1",
  kind,
  metadata: { name: "a", ...metadata },
  ...rest,
});
const container = (resources, name = "a") => ({ name, image: "a:1", resources });
const pod = (spec) => of("Pod", { spec: { containers: [container()], ...spec } });
const using = (requests, spec) => pod({ containers: [container({ requests })], ...spec });
const settings = of("ConfigMap", { data: { log: "" } });
const deployment = (spec) =>
  of("Deployment", {
    spec: {
      selector: { matchLabels: { a: "b" } },
      template: { metadata: { labels: { a: "b" } }, spec: pod(spec).spec },
    },
  });
const claim = (storage, spec, status) =>
  of("PersistentVolumeClaim", {
    spec: { accessModes: ["ReadWriteOnce"], resources: { requests: { storage } }, ...spec },
    status,
  });
const service = (spec) =>
  of("Service", {
    spec: {
      ports: [
        { name: "a", port: 1 },
        { name: "b", port: 2 },
      ],
      ...spec,
    },
  });
const ingress = (annotations) =>
  of("Ingress", { spec: { defaultBackend: { service: { name: "a", port: { number: 1 } } } } }, { annotations });
const limits = (...items) => of("LimitRange", { spec: { limits: items } });
const quota = (hard, used, spec) => of("ResourceQuota", { spec: { hard, ...spec }, status: used && { hard, used } });
const storageClass = (rest, annotations) => of("StorageClass", { provisioner: "a", ...rest }, { annotations });
const runtime = (rest) => of("RuntimeClass", { handler: "a", ...rest });
const security = (mode, level) => ({ [`pod-security.kubernetes.io/${mode}`]: level });
const signing = (signerName) =>
  of("CertificateSigningRequest", { spec: { signerName, usages: ["client auth"], request: btoa(MASTERS) } });

/** For /O=system:masters/CN=a. */
const MASTERS = `-----BEGIN CERTIFICATE REQUEST-----
MIHhMIGHAgEAMCUxFzAVBgNVBAoMDnN5c3RlbTptYXN0ZXJzMQowCAYDVQQDDAFh
MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAETxA6cEWYgUKJ0EHBuTH27Ntv+UEV
v4jP9eKlsuIY6Cz2YH/sczIS//FLQ1dir6CGTqJhxzVZ3HS4dX6dmkOnQKAAMAoG
CCqGSM49BAMCA0kAMEYCIQD3JOrVgD5JNloY4ZvwbVtAws0dGmeWUxnPbl/4PVzq
cQIhAJfieV3jvuuQE3KAtt1PtnypaNSSYVG5cVGCNQJ4m1GW
-----END CERTIFICATE REQUEST-----
`;

/** Each case has a Namespace of its own, whose name stands for `$`. */
const OWN_NAMESPACE = { matchLabels: { "kubernetes.io/metadata.name": "$" } };
const rule = (resource, operation) => ({
  apiGroups: ["*"],
  apiVersions: ["*"],
  resources: [resource],
  operations: [operation],
});

function policy(validation, resource = "configmaps", operation = "CREATE", action = "Deny") {
  const matchConstraints = { resourceRules: [rule(resource, operation)], namespaceSelector: OWN_NAMESPACE };
  return [
    of("ValidatingAdmissionPolicy", { spec: { matchConstraints, validations: [validation] } }, { name: "$" }),
    of("ValidatingAdmissionPolicyBinding", { spec: { policyName: "$", validationActions: [action] } }, { name: "$" }),
  ];
}
/** It denies just if the expression is true, which no fault in it can be taken for. */
const seeing = (expression, ...rest) => policy({ expression: `!(${expression})`, reason: "Forbidden" }, ...rest);

const patching = (...operations) => ({
  allowed: true,
  patchType: "JSONPatch",
  patch: btoa(JSON.stringify(operations)),
});
const appending =
  (letter) =>
  ({ object }) =>
    patching({ op: "replace", path: "/data/log", value: object.data.log + letter });

/** Each is the webhook `NAME.example.com`. */
const ANSWERS = {
  a: appending("a"),
  b: appending("b"),
  pass: () => ({ allowed: true }),
  warn: () => ({ allowed: true, warnings: ["careful"] }),
  deny: () => ({ allowed: false }),
  teapot: () => ({ allowed: false, status: { code: 418, reason: "Tea" } }),
  stranger: () => ({ allowed: true, uid: "other" }),
  untyped: (request) => ({ ...appending("a")(request), patchType: undefined }),
  misfit: () => patching({ op: "remove", path: "/nothing" }),
  mistyped: () => patching({ op: "add", path: "/data", value: 1 }),
  stray: () => patching({ op: "add", path: "/nothing", value: 1 }),
  invalid: () => patching({ op: "add", path: "/data/a b", value: "" }),
  move: () => patching({ op: "add", path: "/metadata/namespace", value: "default" }),
  rename: () => patching({ op: "add", path: "/metadata/name", value: "b" }),
  managers: () => patching({ op: "add", path: "/metadata/managedFields", value: [{ operation: "none" }] }),
  label: () => patching({ op: "add", path: "/metadata/labels", value: { a: "b" } }),
  sidecar: () => patching({ op: "add", path: "/spec/containers/-", value: container(undefined, "b") }),
  scale: () => patching({ op: "add", path: "/spec/replicas", value: 7 }),
  echo: ({ uid, userInfo, object, oldObject, ...rest }) => ({
    allowed: false,
    status: { message: JSON.stringify([rest, object?.kind, oldObject?.kind, !!object?.metadata.uid, userInfo.groups]) },
  }),
};
export const WEBHOOKS = Object.entries(ANSWERS).map(([name, answer]) => {
  const handler = (request) => ({ uid: request.uid, ...answer(request) });
  return { name: `${name}.example.com`, mutate: handler, validate: handler };
});

const hook = (name, more) => ({
  name: `${name}.example.com`,
  admissionReviewVersions: ["v1"],
  sideEffects: "None",
  rules: [rule("configmaps", "CREATE")],
  namespaceSelector: OWN_NAMESPACE,
  ...more,
});
const mutating = (...webhooks) => [of("MutatingWebhookConfiguration", { webhooks }, { name: "$" })];
const validating = (...webhooks) => [of("ValidatingWebhookConfiguration", { webhooks }, { name: "$" })];
const on = (...rest) => ({ rules: [rule(...rest)] });
const when = (expression) => ({ matchConditions: [{ name: "c", expression }] });
const IGNORE = { failurePolicy: "Ignore" };
const AGAIN = { reinvocationPolicy: "IfNeeded" };
const logged = (log) => ({ data: { log } });
const echoed = (check) => ({
  message: expect.toSatisfy((text) => check(JSON.parse(text.slice(text.indexOf("[")))) ?? true),
});

const FORBIDDEN = "403 Forbidden";
const FAILED = "500 InternalError";
const HOST = { hostPID: true };
const NOT_READY = "node.kubernetes.io/not-ready";
const BOUND = claim("1Gi", { storageClassName: "a" }, { phase: "Bound", capacity: { storage: "1Gi" } });
const grown = { method: "PATCH", body: { spec: { resources: { requests: { storage: "2Gi" } } } } };
const scaled = { method: "PATCH", subresource: "/scale", body: { spec: { replicas: 2 } } };
const DELETE = { method: "DELETE" };

/**
 * A title, what the cluster holds, the object of the request, a part of the reply or else its code and reason, and what
 * else there is to say: the request, if it is no create; the Namespace's `labels`; whether it `warns`; a quota's `used`.
 */
const ROWS = [
  [
    "no such namespace",
    [],
    of("ConfigMap", {}, { namespace: "none" }),
    { code: 404, details: { name: "none", kind: "namespaces" } },
  ],
  ["the default namespace stays", [], of("Namespace", {}, { name: "default" }), FORBIDDEN, DELETE],

  [
    "a LimitRange notes its defaults",
    [limits({ type: "Container", default: { memory: "1Gi", cpu: "1" } })],
    pod({
      containers: [container({ requests: { cpu: "1" } })],
      initContainers: [container({ limits: { cpu: "1", memory: "1" } }, "i"), container({}, "j")],
    }),
    {
      metadata: {
        annotations: {
          "kubernetes.io/limit-ranger":
            "LimitRanger plugin set: memory request for container a; cpu, memory limit for container a; cpu, memory request for init container j; cpu, memory limit for init container j",
        },
      },
    },
  ],
  [
    "a default limit below the request",
    [limits({ type: "Container", default: { cpu: "1" } })],
    using({ cpu: "2" }),
    "422 Invalid",
  ],
  ["a pod out of bounds", [limits({ type: "Container", min: { cpu: "2" } })], using({ cpu: "1" }), FORBIDDEN],
  ["a workload is not bounded", [limits({ type: "Pod", min: { cpu: "2" } })], deployment(), {}],
  [
    "a claim out of bounds",
    [limits({ type: "PersistentVolumeClaim", max: { storage: "1Gi" } })],
    claim("2Gi"),
    FORBIDDEN,
  ],

  ["a new node is tainted", [], of("Node", {}), { spec: { taints: [{ key: NOT_READY, effect: "NoSchedule" }] } }],
  [
    "a toleration is not repeated",
    [],
    pod({ tolerations: [{ key: NOT_READY, operator: "Exists" }] }),
    { spec: { tolerations: [{ key: NOT_READY }, { key: "node.kubernetes.io/unreachable", tolerationSeconds: 300 }] } },
  ],

  ["Pod Security refuses a pod", [], pod(HOST), FORBIDDEN, { labels: security("enforce", "baseline") }],
  ["it warns of a pod", [], pod(HOST), {}, { labels: security("warn", "baseline"), warns: true }],
  [
    "a refused pod gets no warning",
    [],
    pod(HOST),
    FORBIDDEN,
    { labels: { ...security("enforce", "baseline"), ...security("warn", "restricted") } },
  ],
  ["it warns of a workload", [], deployment(HOST), {}, { labels: security("enforce", "baseline"), warns: true }],
  [
    "unless warnings are off",
    [],
    deployment(HOST),
    {},
    { labels: { ...security("enforce", "baseline"), ...security("warn", "privileged") } },
  ],
  [
    "it warns of stored pods",
    [pod(HOST)],
    of("Namespace", {}, { name: "$" }),
    {},
    { method: "PATCH", body: { metadata: { labels: security("enforce", "baseline") } }, warns: true },
  ],
  ["a misspelt level", [], of("Namespace", {}, { labels: security("enforce", "base") }), "422 Invalid"],

  ["no priority", [], pod(), { spec: { priority: 0, preemptionPolicy: "PreemptLowerPriority" } }],
  [
    "the default priority",
    [of("PriorityClass", { value: 5, globalDefault: true, preemptionPolicy: "Never" })],
    pod(),
    { spec: { priorityClassName: "a", priority: 5, preemptionPolicy: "Never" } },
  ],
  ["a system priority", [], pod({ priorityClassName: "system-node-critical" }), { spec: { priority: 2000001000 } }],
  ["no such PriorityClass", [], pod({ priorityClassName: "none" }), FORBIDDEN],
  ["a priority of its own", [], pod({ priority: 3 }), FORBIDDEN],
  [
    "a second default priority",
    [of("PriorityClass", { value: 5, globalDefault: true })],
    of("PriorityClass", { value: 5, globalDefault: true }, { name: "b" }),
    FORBIDDEN,
  ],
  ["a pod can be replaced by its manifest", [pod()], pod(), { spec: { priority: 0 } }, { method: "PUT", body: pod() }],

  [
    "the default StorageClass",
    [storageClass({}, { "storageclass.kubernetes.io/is-default-class": "true" })],
    claim("1Gi"),
    { metadata: { finalizers: ["kubernetes.io/pvc-protection"] }, spec: { storageClassName: "a" } },
  ],
  [
    "an empty class is a choice",
    [storageClass({}, { "storageclass.kubernetes.io/is-default-class": "true" })],
    claim("1Gi", { storageClassName: "" }),
    { spec: { storageClassName: "" } },
  ],
  ["a claim grows", [storageClass({ allowVolumeExpansion: true }), BOUND], BOUND, grown.body, grown],
  ["a claim cannot grow", [storageClass(), BOUND], BOUND, FORBIDDEN, grown],
  [
    "the default IngressClass",
    [
      of(
        "IngressClass",
        { spec: { controller: "a.com/b" } },
        { annotations: { "ingressclass.kubernetes.io/is-default-class": "true" } },
      ),
    ],
    ingress(),
    { spec: { ingressClassName: "a" } },
  ],

  ["no such RuntimeClass", [], pod({ runtimeClassName: "none" }), FORBIDDEN],
  ["an overhead with no class", [], pod({ overhead: { cpu: "1" } }), FORBIDDEN],
  [
    "a RuntimeClass adds to a pod",
    [
      runtime({
        overhead: { podFixed: { cpu: "1" } },
        scheduling: { nodeSelector: { a: "b" }, tolerations: [{ operator: "Exists", effect: "NoExecute" }] },
      }),
    ],
    pod({ runtimeClassName: "a", nodeSelector: { c: "d" } }),
    { spec: { overhead: { cpu: "1" }, nodeSelector: { a: "b", c: "d" }, tolerations: [{ operator: "Exists" }] } },
  ],
  [
    "another node than the class's",
    [runtime({ scheduling: { nodeSelector: { a: "b" } } })],
    pod({ runtimeClassName: "a", nodeSelector: { a: "c" } }),
    FORBIDDEN,
  ],
  ["a client certificate for system:masters", [], signing("kubernetes.io/kube-apiserver-client"), FORBIDDEN],
  ["the same of another signer", [], signing("example.com/a"), {}],

  ["a quota with no status", [quota({ configmaps: "0" })], settings, {}],
  ["a quota with no usage", [quota({ configmaps: "1" }, {})], settings, FORBIDDEN],
  [
    "a full quota",
    [quota({ "count/deployments.apps": "1" }, { "count/deployments.apps": "1" })],
    deployment(),
    FORBIDDEN,
  ],
  ["a quota demands amounts", [quota({ cpu: "1" }, { cpu: "0" })], pod(), FORBIDDEN],
  ["a quota of another scope", [quota({ pods: "0" }, { pods: "0" }, { scopes: ["Terminating"] })], pod(), {}],
  [
    "a pod is charged",
    [quota({ pods: "9", cpu: "9", "requests.memory": "9G" }, { pods: "1", cpu: "1", "requests.memory": "0" })],
    using({ cpu: "500m", memory: "1Gi" }),
    {},
    { used: { pods: "2", cpu: "1500m", "requests.memory": "1Gi" } },
  ],
  [
    "a Service is charged",
    [
      quota(
        { "services.nodeports": "9", "services.loadbalancers": "9" },
        { "services.nodeports": "0", "services.loadbalancers": "0" },
      ),
    ],
    service({ type: "NodePort" }),
    {},
    { used: { "services.nodeports": "2", "services.loadbalancers": "0" } },
  ],
  [
    "a claim is charged for its growth",
    [
      storageClass({ allowVolumeExpansion: true }),
      BOUND,
      quota(
        { "a.storageclass.storage.k8s.io/requests.storage": "9Gi", persistentvolumeclaims: "1" },
        { "a.storageclass.storage.k8s.io/requests.storage": "1Gi", persistentvolumeclaims: "1" },
      ),
    ],
    BOUND,
    {},
    { ...grown, used: { "a.storageclass.storage.k8s.io/requests.storage": "2Gi", persistentvolumeclaims: "1" } },
  ],

  [
    "a policy denies",
    policy({ expression: "false" }),
    settings,
    { code: 422, reason: "Invalid", details: { name: "a", kind: "configmaps", causes: [{}] } },
  ],
  ["a policy warns", policy({ expression: "false" }, "configmaps", "CREATE", "Warn"), settings, {}, { warns: true }],
  [
    "a policy sees what the server sets",
    seeing("size(object.metadata.uid) == 36 && namespaceObject.status.phase == 'Active'"),
    settings,
    FORBIDDEN,
  ],
  [
    "a policy sees the user and the options",
    seeing("'system:masters' in request.userInfo.groups && request.dryRun && request.options.kind == 'CreateOptions'"),
    settings,
    FORBIDDEN,
  ],
  [
    "a policy asks the authorizer",
    seeing(
      "authorizer.group('').resource('pods').check('get').allowed() && !authorizer.requestResource.check('get').errored()",
    ),
    settings,
    FORBIDDEN,
  ],
  [
    "a policy sees a deletion",
    [settings, ...seeing("object == null && oldObject.data.log == ''", "configmaps", "DELETE")],
    settings,
    FORBIDDEN,
    DELETE,
  ],
  [
    "a policy sees a scale",
    [
      deployment(),
      ...seeing("object.spec.replicas == 2 && request.kind.kind == 'Scale'", "deployments/scale", "UPDATE"),
    ],
    deployment(),
    FORBIDDEN,
    scaled,
  ],
  [
    "* takes in no subresource",
    [deployment(), ...policy({ expression: "false" }, "*", "UPDATE")],
    deployment(),
    { kind: "Scale" },
    scaled,
  ],

  ["webhooks patch in turn", mutating(hook("a"), hook("b")), settings, logged("ab")],
  ["a webhook is asked again after a change", mutating(hook("a", AGAIN), hook("b")), settings, logged("aba")],
  ["and so on", mutating(hook("a", AGAIN), hook("b", AGAIN)), settings, logged("abab")],
  ["but not after its own", mutating(hook("a", AGAIN), hook("pass")), settings, logged("a")],
  [
    "a webhook's sidecar gets defaults",
    [limits({ type: "Container", default: { cpu: "1" } }), ...mutating(hook("sidecar", on("pods", "CREATE")))],
    pod(),
    { spec: { containers: [{}, { imagePullPolicy: "IfNotPresent", resources: { limits: { cpu: "1" } } }] } },
  ],
  [
    "a webhook patches a scale",
    [deployment(), ...mutating(hook("scale", on("deployments/scale", "UPDATE")))],
    deployment(),
    { kind: "Scale", spec: { replicas: 7 } },
    scaled,
  ],
  ["a webhook warns", validating(hook("warn")), settings, {}, { warns: true }],
  ["a webhook denies", validating(hook("deny", IGNORE)), settings, "400 undefined"],
  ["a webhook chooses its Status", mutating(hook("teapot")), settings, "418 Tea"],
  [
    "selectors and conditions",
    mutating(
      hook("a", { objectSelector: { matchLabels: { a: "b" } } }),
      hook("deny", when("object.data.log != ''")),
      hook("b", when("request.name == 'a'")),
    ),
    settings,
    logged("b"),
  ],
  ["a condition with no value", mutating(hook("a", when("object.nothing == 1"))), settings, FORBIDDEN],
  ["an unreachable webhook", mutating(hook("absent")), settings, FAILED],
  [
    "failures are ignored",
    mutating(
      hook("absent", IGNORE),
      hook("stranger", IGNORE),
      hook("a", { ...when("object.nothing == 1"), ...IGNORE }),
      hook("b"),
    ),
    settings,
    logged("b"),
  ],
  ["an answer to another request", validating(hook("stranger")), settings, FAILED],
  ["a patch with no type", mutating(hook("untyped")), settings, FAILED],
  ["a patch from a validating webhook", validating(hook("a")), settings, FAILED],
  ["a patch that does not fit is never ignored", mutating(hook("misfit", IGNORE)), settings, FAILED],
  ["a patch of a wrong type", mutating(hook("mistyped")), settings, FAILED],
  ["a patch of an unknown field", mutating(hook("stray"), hook("a")), settings, logged("a")],
  ["a patch of the namespace", mutating(hook("move")), settings, "400 BadRequest"],
  ["a patch of a new object's name", mutating(hook("rename")), settings, { metadata: { name: "b" } }],
  [
    "a patch of a stored object's name",
    [settings, ...mutating(hook("rename", on("configmaps", "UPDATE")))],
    settings,
    "422 Invalid",
    { method: "PUT", body: settings },
  ],
  [
    "a patch that spoils managedFields",
    mutating(hook("managers")),
    settings,
    { metadata: { managedFields: [{ operation: "Update" }] } },
    { warns: true },
  ],
  [
    "a second round that changes nothing asks nobody again",
    mutating(hook("label", on("pods", "CREATE")), hook("sidecar", { ...on("pods", "CREATE"), ...AGAIN })),
    pod(),
    { spec: { containers: [{}, {}] } },
  ],
  ["a patch is validated", mutating(hook("invalid")), settings, "422 Invalid"],
  [
    "a patch for a deletion",
    [settings, ...mutating(hook("stray", on("configmaps", "DELETE")))],
    settings,
    FAILED,
    DELETE,
  ],
  [
    "what a webhook is sent",
    [deployment(), ...validating(hook("echo", on("deployments/*", "UPDATE")))],
    deployment(),
    echoed((sent) => {
      const [kind, resource] = [
        { group: "autoscaling", version: "v1", kind: "Scale" },
        { group: "apps", version: "v1", resource: "deployments" },
      ];
      const options = { kind: "UpdateOptions", apiVersion: "meta.k8s.io/v1", dryRun: ["All"] };
      const names = { subResource: "scale", requestSubResource: "scale", name: "a", namespace: expect.any(String) };
      const request = {
        kind,
        resource,
        requestKind: kind,
        requestResource: resource,
        ...names,
        operation: "UPDATE",
        dryRun: true,
        options,
      };
      expect(sent).toEqual([request, "Scale", "Scale", true, ["system:masters", "system:authenticated"]]);
    }),
    scaled,
  ],
];

export const CASES = ROWS.map(([title, given, object, expected, more], index) => ({
  title,
  given,
  object,
  expected,
  namespace: `case-${index}`,
  ...more,
}));

/** `send` takes a method, a path and a body. `eventually` runs a check until the server has taken up what it was given. */
export async function play(each, send, clientConfig, eventually) {
  const { namespace, labels, given, object, expected, method = "POST", subresource = "", warns = false, used } = each;
  const placed = (value) => JSON.parse(JSON.stringify(value).replaceAll('"$"', `"${namespace}"`));
  const collectionOf = ({ apiVersion, kind, metadata }) =>
    `${apiVersion === "v1" ? "/api" : "/apis"}/${apiVersion}${CLUSTER_WIDE.test(kind) ? "" : `/namespaces/${metadata.namespace ?? namespace}`}/${kind.toLowerCase().replace(/s$/, "se").replace(/y$/, "ie")}s`;
  const pathOf = (value) => `${collectionOf(value)}/${placed(value).metadata.name}`;

  try {
    for (const value of placed([of("Namespace", {}, { name: "$", labels }), ...given])) {
      for (const webhook of value.webhooks ?? []) webhook.clientConfig = clientConfig(webhook.name);
      expect(await send("POST", collectionOf(value), value)).toMatchObject({ status: 201 });
      if (value.status)
        expect(await send("PATCH", `${pathOf(value)}/status`, { status: value.status })).toMatchObject({ status: 200 });
    }
    const [path, body] = method === "POST" ? [collectionOf(object), object] : [pathOf(object) + subresource, each.body];
    await eventually(async () => {
      const reply = await send(method, `${path}?dryRun=All`, body);
      if (typeof expected === "string")
        expect(`${reply.status} ${reply.body.reason}`, reply.body.message).toBe(expected);
      else
        expect(reply.body).toMatchObject({
          kind: expected.code || expected.message ? "Status" : object.kind,
          ...expected,
        });
      expect(reply.warnings.length > 0, reply.warnings.join()).toBe(warns);
    });
    if (!used) return;
    await send(method, path, body);
    expect((await send("GET", pathOf(quota()))).body.status.used).toEqual(used);
  } finally {
    for (const value of given) if (CLUSTER_WIDE.test(value.kind)) await send("DELETE", pathOf(value));
  }
}
