// Mutating policies, each with an object and what the API server makes of it. mutations.test.ts holds checkAll and the
// cluster for tests to this table, and mutations.cluster.test.ts holds a real server to it.

const apiVersion = "admissionregistration.k8s.io/v1beta1";
const inShop = (kind, rest, metadata = {}) => ({
  apiVersion: "v1",
  kind,
  metadata: { namespace: "shop", ...metadata },
  ...rest,
});

/** What the cluster holds in every case. */
export const CONTEXT = [
  { apiVersion: "v1", kind: "Namespace", metadata: { name: "shop", labels: { tier: "prod" } } },
  inShop("ConfigMap", { data: { key: "a" } }, { name: "a", labels: { params: "yes" } }),
  inShop("ConfigMap", { data: { key: "b" } }, { name: "b", labels: { params: "yes" } }),
  inShop("LimitRange", { spec: { limits: [{ type: "Container", default: { cpu: "1" } }] } }, { name: "cpu" }),
  {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: "sites.example.com" },
    spec: {
      group: "example.com",
      scope: "Namespaced",
      names: { kind: "Site", plural: "sites" },
      versions: [
        {
          name: "v1",
          served: true,
          storage: true,
          schema: {
            openAPIV3Schema: {
              type: "object",
              properties: {
                spec: {
                  type: "object",
                  properties: {
                    size: { type: "integer", maximum: 9 },
                    hosts: { type: "array", items: { type: "string" } },
                    ports: {
                      type: "array",
                      "x-kubernetes-list-type": "map",
                      "x-kubernetes-list-map-keys": ["name"],
                      items: {
                        type: "object",
                        required: ["name"],
                        properties: { name: { type: "string" }, port: { type: "integer", default: 80 } },
                      },
                    },
                  },
                },
              },
            },
          },
        },
      ],
    },
  },
];

const web = { name: "web", image: "nginx:1" };
const pod = (spec) => inShop("Pod", { spec: { containers: [web], ...spec } });
const site = { ...inShop("Site", { spec: { size: 1, ports: [{ name: "a" }] } }), apiVersion: "example.com/v1" };
const autoscaler = {
  ...inShop("HorizontalPodAutoscaler", {
    spec: { maxReplicas: 2, scaleTargetRef: { apiVersion: "apps/v1", kind: "Deployment", name: "web" } },
  }),
  apiVersion: "autoscaling/v2",
};
const settings = (data) => inShop("ConfigMap", { data });

const apply = (fields) => ({
  patchType: "ApplyConfiguration",
  applyConfiguration: { expression: `Object{${fields}}` },
});
const patch = (...operations) => ({
  patchType: "JSONPatch",
  jsonPatch: { expression: `[${operations.map((fields) => `JSONPatch{${fields}}`)}]` },
});
const add = (path, value) => `op: 'add', path: '${path}', value: ${value}`;
const spec = (fields) => apply(`spec: Object.spec{${fields}}`);
const label = (key, value = "'x'") => apply(`metadata: Object.metadata{labels: {${key}: ${value}}}`);
const labelled = (labels) => ({ metadata: { labels } });
const IGNORE = { failurePolicy: "Ignore" };
const BROKEN = label("'a'", "object.spec.nothing");
const withParams = (paramRef) => ({
  paramKind: { apiVersion: "v1", kind: "ConfigMap" },
  paramRef: { parameterNotFoundAction: "Deny", ...paramRef },
});
const condition = (expression) => ({ matchConditions: [{ name: "c", expression }] });
const APPEND = patch(`op: 'replace', path: '/data/log', value: object.data.log + 'x'`);

/** A title, a part of the stored object or else the code and the reason, the mutations, and what else there is to say. */
const ROWS = [
  ["a label", labelled({ a: "x" }), [label("'a'")]],
  [
    "one mutation after another",
    labelled({ a: "x", b: "xy" }),
    [label("'a'"), label("'b'", "object.metadata.labels.a + 'y'")],
  ],
  [
    "a variable",
    labelled({ a: "WEB" }),
    [label("'a'", "variables.v")],
    { variables: [{ name: "v", expression: "object.spec.containers[0].name.upperAscii()" }] },
  ],
  [
    "the Namespace and the request",
    labelled({ prod: "CREATE" }),
    [label("namespaceObject.metadata.labels.tier", "request.operation")],
  ],
  ["a new object has no uid yet", labelled({ a: "false" }), [label("'a'", "string(has(object.metadata.uid))")]],
  [
    "each parameter",
    labelled({ a: "x", b: "x" }),
    [label("params.data.key")],
    withParams({ selector: { matchLabels: { params: "yes" } } }),
  ],
  ["a missing parameter", "403 Forbidden", [label("'a'")], withParams({ name: "none" })],
  ["a missing parameter, ignored", {}, [label("'a'")], { ...withParams({ name: "none" }), ...IGNORE }],
  ["a false condition", {}, [BROKEN], condition("false")],
  ["a condition with no value", "403 Invalid", [label("'a'")], condition("object.nothing == 1")],
  ["an expression with no value", "403 Invalid", [BROKEN]],
  ["an ignored failure spares the next mutation", labelled({ b: "x" }), [BROKEN, label("'b'")], IGNORE],
  [
    "a container is merged by name",
    { spec: { containers: [{ ...web, tty: true }] } },
    [spec("containers: [Object.spec.containers{name: 'web', tty: true}]")],
  ],
  [
    "a sidecar gets defaults, and those of a LimitRange",
    { spec: { containers: [web, { name: "log", imagePullPolicy: "Always", resources: { limits: { cpu: "1" } } }] } },
    [spec("containers: [Object.spec.containers{name: 'log', image: 'log'}]")],
  ],
  [
    "the next mutation sees the defaults",
    labelled({ a: "Always" }),
    [
      spec("initContainers: [Object.spec.initContainers{name: 'i', image: 'i'}]"),
      label("'a'", "object.spec.initContainers[0].imagePullPolicy"),
    ],
  ],
  [
    "an optional field",
    { spec: { hostname: "a" } },
    [spec("?hostname: optional.of('a'), ?subdomain: object.spec.?nothing")],
  ],
  ["an atomic list", "403 Invalid", [spec("tolerations: [Object.spec.tolerations{key: 'a', operator: 'Exists'}]")]],
  [
    "an atomic list in an item",
    "403 Invalid",
    [spec("containers: [Object.spec.containers{name: 'web', args: ['a']}]")],
  ],
  ["an atomic map", "403 Invalid", [spec("nodeSelector: {'a': 'b'}")]],
  ["an item with no key has an empty one", "422 Invalid", [spec("containers: [Object.spec.containers{image: 'a'}]")]],
  [
    "an item twice",
    "403 Invalid",
    [spec("containers: [Object.spec.containers{name: 'web'}, Object.spec.containers{name: 'web'}]")],
  ],
  ["an unknown field", "403 Invalid", [spec("nothing: 1")]],
  ["a wrong type", "403 Invalid", [spec("hostname: 1")]],
  ["a wrong type name", "403 Invalid", [apply("spec: Object.metadata{hostname: 'a'}")]],
  [
    "a required field mends the object",
    { spec: { containers: [web] } },
    [patch(add("/spec/containers/0/image", "'nginx:1'"))],
    { object: pod({ containers: [{ name: "web" }] }) },
  ],
  ["a bad value breaks it", "422 Invalid", [spec("hostname: 'A_'")]],
  [
    "an escaped key",
    labelled({ "a/b": "x" }),
    [
      patch(
        add("/metadata/labels", "{}"),
        "op: 'add', path: '/metadata/labels/' + jsonpatch.escapeKey('a/b'), value: 'x'",
      ),
    ],
  ],
  [
    "a patch of an atomic list",
    { spec: { containers: [{ args: ["a"] }] } },
    [patch(add("/spec/containers/0/args", "['a']"))],
  ],
  [
    "an object as a value",
    { spec: { securityContext: { runAsUser: 7 } } },
    [patch(add("/spec/securityContext", "Object.spec.securityContext{runAsUser: 7}"))],
  ],
  [
    "a copy",
    { spec: { hostname: "web" } },
    [patch("op: 'copy', from: '/spec/containers/0/name', path: '/spec/hostname'")],
  ],
  [
    "a failed test skips the patch",
    {},
    [patch("op: 'test', path: '/spec/restartPolicy', value: 'Never'", add("/spec/hostname", "'A_'"))],
  ],
  [
    "a list of objects as a value, even if ignored",
    "500 InternalError",
    [patch(add("/spec/hostAliases", "[Object.spec.hostAliases{ip: '10.0.0.1'}]"))],
    IGNORE,
  ],
  [
    "a map of objects as a value",
    "500 InternalError",
    [patch(add("/spec/securityContext", "{'seccompProfile': Object.a{type: 'RuntimeDefault'}}"))],
  ],
  [
    "a list of maps as a value",
    { spec: { hostAliases: [{ ip: "10.0.0.1" }] } },
    [patch(add("/spec/hostAliases", "[{'ip': '10.0.0.1'}]"))],
  ],
  [
    "objects within an object as a value",
    { spec: { containers: [web, { env: [{ name: "A" }] }] } },
    [
      patch(
        add(
          "/spec/containers/-",
          "Object.spec.containers{name: 'b', image: 'b', env: [Object.spec.containers.env{name: 'A'}]}",
        ),
      ),
    ],
  ],
  [
    "a part of the object as a value",
    { spec: { initContainers: [{ name: "i" }] } },
    [patch(add("/spec/initContainers", "object.spec.containers"), add("/spec/initContainers/0/name", "'i'"))],
  ],
  ["a map for a struct", { spec: { securityContext: { runAsUser: 7 } } }, [spec("securityContext: {'runAsUser': 7}")]],
  ["a list of maps for structs", "403 Invalid", [spec("hostAliases: [{'ip': '10.0.0.1'}]")]],
  [
    "a map of maps for structs",
    "403 Invalid",
    [spec("securityContext: {'seccompProfile': {'type': 'RuntimeDefault'}}")],
  ],
  [
    "a list of maps in an object as a value",
    "403 Invalid",
    [patch(add("/spec/dnsConfig", "Object.spec.dnsConfig{options: [{'name': 'a'}]}"))],
  ],
  [
    "items made by a macro",
    { spec: { containers: [{ ...web, tty: true }] } },
    [spec("containers: object.spec.containers.map(c, Object.spec.containers{name: c.name, tty: true})")],
  ],
  ["an empty list", { spec: { containers: [web] } }, [spec("containers: object.spec.containers.filter(c, false)")]],
  ["an empty atomic list", "403 Invalid", [spec("tolerations: []")]],
  ["a null", "403 Invalid", [spec("restartPolicy: null")]],
  [
    "a number for a quantity",
    { spec: { containers: [{ resources: { limits: { memory: "5" } } }] } },
    [
      spec(
        "containers: [Object.spec.containers{name: 'web', resources: Object.spec.containers.resources{limits: {'memory': 5}}}]",
      ),
    ],
  ],
  [
    "a set of finalizers",
    { metadata: { finalizers: ["a.com/b"] } },
    [apply("metadata: Object.metadata{finalizers: ['a.com/b']}")],
  ],
  [
    "a port with no protocol",
    { spec: { containers: [{ ports: [{ name: "a", containerPort: 80 }] }] } },
    [
      spec(
        "containers: [Object.spec.containers{name: 'web', ports: [Object.spec.containers.ports{containerPort: 80, name: 'a'}]}]",
      ),
    ],
    { object: pod({ containers: [{ ...web, ports: [{ containerPort: 80 }] }] }) },
  ],
  ["an atomic struct", "403 Invalid", [spec("imagePullSecrets: [Object.spec.imagePullSecrets{name: 'a'}]")]],
  [
    "an empty patch",
    {},
    [{ patchType: "JSONPatch", jsonPatch: { expression: "true ? [] : [JSONPatch{op: 'remove', path: '/spec'}]" } }],
  ],
  [
    "a removal brings the default back",
    { spec: { restartPolicy: "Always" } },
    [patch("op: 'remove', path: '/spec/restartPolicy'")],
    { object: pod({ restartPolicy: "Never" }) },
  ],
  [
    "an absent field is replaced",
    { spec: { hostname: "a" } },
    [patch("op: 'replace', path: '/spec/hostname', value: 'a'")],
  ],
  [
    "a default has a place for a patch",
    { spec: { securityContext: { runAsUser: 7 } } },
    [patch(add("/spec/securityContext/runAsUser", "7"))],
  ],
  ["a test below an absent field", "403 Invalid", [patch("op: 'test', path: '/metadata/labels/a', value: 'x'")]],
  ["a path that leads nowhere", "403 Invalid", [patch(add("/metadata/labels/a", "'x'"))]],
  ["an unknown operation", "403 Invalid", [patch("op: 'set', path: '/spec'")]],
  ["a patch of an unknown field, even if ignored", "500 InternalError", [patch(add("/spec/nothing", "1"))], IGNORE],
  ["a patch of a wrong type", "500 InternalError", [patch(add("/spec/hostname", "1"))]],
  [
    "another version of a built-in kind",
    "403 Invalid",
    [spec("targetCPUUtilizationPercentage: 50")],
    { object: autoscaler, apiVersions: ["v1"] },
  ],
  ["one run", { data: { log: "x" } }, [APPEND], { object: settings({ log: "" }) }],
  [
    "a second run if needed",
    { data: { log: "xx" } },
    [APPEND],
    { object: settings({ log: "" }), reinvocationPolicy: "IfNeeded" },
  ],
  [
    "an update",
    { data: { log: "old" } },
    [apply("data: {'log': oldObject.data.log}")],
    { object: settings({ log: "new" }), previous: settings({ log: "old" }), operations: ["UPDATE"] },
  ],
  [
    "a custom resource's map list",
    { spec: { ports: [{ name: "a" }, { name: "b", port: 80 }] } },
    [spec("ports: [Object.spec.ports{name: 'b'}]")],
    { object: site },
  ],
  ["a custom resource's plain list", "403 Invalid", [spec("hosts: ['a']")], { object: site }],
  ["a custom resource's unknown field", "403 Invalid", [spec("nothing: 1")], { object: site }],
  [
    "a custom resource is pruned",
    { spec: { size: 2 } },
    [patch(add("/spec/nothing", "1"), add("/spec/size", "2"))],
    { object: site },
  ],
  ["a custom resource is validated", "422 Invalid", [spec("size: 10")], { object: site }],
  ["a custom resource's wrong type", "422 Invalid", [patch(add("/spec/size", "'a'"))], { object: site }],
];

export const CASES = ROWS.map(([title, expected, mutations, more], index) => {
  const { object = pod(), previous, operations = ["CREATE"], apiVersions = ["*"], paramRef, ...policy } = more ?? {};
  const name = `case-${index}`;
  const named = (each) => each && { ...each, metadata: { ...each.metadata, name } };
  const rule = { apiGroups: ["*"], apiVersions, resources: ["*"], operations, resourceNames: [name] };
  const spec = { matchConstraints: { resourceRules: [rule] }, reinvocationPolicy: "Never", mutations, ...policy };
  const policies = [
    { apiVersion, kind: "MutatingAdmissionPolicy", metadata: { name }, spec },
    { apiVersion, kind: "MutatingAdmissionPolicyBinding", metadata: { name }, spec: { policyName: name, paramRef } },
  ];
  return { title, expected, object: named(object), previous: named(previous), policies };
});
