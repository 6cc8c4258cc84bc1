// Admission policies, each with an object and what the API server makes of it. policies.test.ts holds checkAll to this
// table, and policies.cluster.test.ts holds a real server to it.

const namespace = (name, labels) => ({ apiVersion: "v1", kind: "Namespace", metadata: { name, labels } });
const configMap = (name, space, data, labels) => ({
  apiVersion: "v1",
  kind: "ConfigMap",
  metadata: { name, namespace: space, labels },
  data,
});

/** What the cluster holds in every case. */
export const CONTEXT = [
  namespace("prod", { tier: "prod" }),
  namespace("dev"),
  configMap("limits", "prod", { most: "3" }, { limits: "yes" }),
  configMap("tight", "prod", { most: "1" }, { limits: "yes" }),
  configMap("limits", "dev", { most: "9" }),
];

const pod = { containers: [{ name: "web", image: "nginx:1", resources: { limits: { cpu: 0.5 } } }] };
const template = { metadata: { labels: { app: "web" } }, spec: pod };
const inProd = (apiVersion, kind, rest) => ({ apiVersion, kind, metadata: { namespace: "prod" }, ...rest });
const deployment = (replicas, metadata) => ({
  ...inProd("apps/v1", "Deployment", { spec: { replicas, selector: { matchLabels: { app: "web" } }, template } }),
  metadata: { namespace: "prod", ...metadata },
});
const role = { apiVersion: "rbac.authorization.k8s.io/v1", kind: "ClusterRole" };
const autoscaler = inProd("autoscaling/v2", "HorizontalPodAutoscaler", {
  spec: { maxReplicas: 2, scaleTargetRef: { apiVersion: "apps/v1", kind: "Deployment", name: "web" } },
});

const rule = (changes) => ({ apiGroups: ["*"], apiVersions: ["*"], operations: ["*"], resources: ["*"], ...changes });
const constrained = (changes) => ({ policy: { matchConstraints: { resourceRules: [rule()], ...changes } } });
const ruled = (changes) => constrained({ resourceRules: [rule(changes)] });
const bound = (matchResources) => ({ binding: { matchResources } });
const validating = (...expressions) => ({ validations: expressions.map((expression) => ({ expression })) });
const holds = (expression, more) => ({ policy: validating(expression), ...more });
const conditions = (...expressions) => ({
  matchConditions: expressions.map((expression, index) => ({ name: `c${index}`, expression })),
});
const withParams = (paramRef, policy, more) => ({
  policy: {
    paramKind: { apiVersion: "v1", kind: "ConfigMap" },
    ...validating("object.spec.replicas <= int(params.data.most)"),
    ...policy,
  },
  binding: { paramRef: paramRef && { parameterNotFoundAction: "Deny", ...paramRef } },
  ...more,
});

const BROKEN = "object.spec.nothing == 1";
const IGNORE = { failurePolicy: "Ignore" };
/** Costs about 6 for each pair of `count` characters. */
const pairs = (count) => `['${"a".repeat(count)}'.split('')].all(l, l.all(a, l.all(b, a == b)))`;
/** Costs 902,500, and takes no time. */
const NEAR_THE_LIMIT = `!'${"a".repeat(9500)}'.contains('${"b".repeat(9500)}')`;
const autoscalingV1 = rule({ apiGroups: ["autoscaling"], apiVersions: ["v1"] });

/** A title, the verdict, and how the case differs from a policy that denies everything and a Deployment of 2 replicas. */
const ROWS = [
  ["any resource", "denied", {}],
  ["another group", "admitted", ruled({ apiGroups: [""] })],
  ["another resource", "admitted", ruled({ resources: ["pods"] })],
  ["only a subresource", "admitted", ruled({ resources: ["deployments/scale"] })],
  ["a resource and its subresources", "denied", ruled({ resources: ["deployments/*"] })],
  ["another operation", "admitted", ruled({ operations: ["UPDATE", "DELETE"] })],
  ["an update", "denied", { ...ruled({ operations: ["UPDATE"] }), previous: deployment(1) }],
  ["another name", "admitted", ruled({ resourceNames: ["other"] })],
  ["another scope", "admitted", ruled({ scope: "Cluster" })],
  ["a Namespace has the cluster's scope", "denied", { ...ruled({ scope: "Cluster" }), object: namespace() }],
  ["an exclusion", "admitted", constrained({ excludeResourceRules: [rule({ resources: ["deployments"] })] })],
  ["a version that is not served", "admitted", ruled({ apiVersions: ["v7"] })],
  ["an equivalent version", "denied", { ...constrained({ resourceRules: [autoscalingV1] }), object: autoscaler }],
  [
    "an equivalent version has its own fields",
    "admitted",
    {
      policy: {
        matchConstraints: { resourceRules: [autoscalingV1] },
        ...validating("object.spec.targetCPUUtilizationPercentage == 80"),
      },
      object: autoscaler,
    },
  ],
  [
    "an exact version",
    "admitted",
    { ...constrained({ resourceRules: [autoscalingV1], matchPolicy: "Exact" }), object: autoscaler },
  ],
  ["a binding's narrower rule", "admitted", bound({ resourceRules: [rule({ resources: ["pods"] })] })],
  ["a binding for another policy", "admitted", { binding: { policyName: "none" } }],
  [
    "a policy is exempt",
    "admitted",
    {
      object: {
        apiVersion: "admissionregistration.k8s.io/v1",
        kind: "ValidatingAdmissionPolicyBinding",
        spec: { policyName: "none", validationActions: ["Deny"] },
      },
    },
  ],

  ["a selected namespace", "denied", bound({ namespaceSelector: { matchLabels: { tier: "prod" } } })],
  [
    "one that is not",
    "admitted",
    { ...bound({ namespaceSelector: { matchLabels: { tier: "prod" } } }), object: deployment(2, { namespace: "dev" }) },
  ],
  [
    "a namespace by its name",
    "denied",
    bound({ namespaceSelector: { matchLabels: { "kubernetes.io/metadata.name": "prod" } } }),
  ],
  [
    "what has no namespace is always selected",
    "denied",
    { ...bound({ namespaceSelector: { matchLabels: { a: "b" } } }), object: role },
  ],
  [
    "a Namespace is selected by its own labels",
    "admitted",
    { ...bound({ namespaceSelector: { matchLabels: { a: "b" } } }), object: namespace() },
  ],
  ["an object that is not selected", "admitted", constrained({ objectSelector: { matchLabels: { a: "b" } } })],
  [
    "one that was before",
    "denied",
    {
      ...constrained({ objectSelector: { matchLabels: { a: "b" } } }),
      previous: deployment(2, { labels: { a: "b" } }),
    },
  ],

  ["a false condition", "admitted", { policy: conditions("true", "object.spec.replicas > 2") }],
  ["a false condition beside a broken one", "admitted", { policy: conditions(BROKEN, "false") }],
  ["a broken condition", "denied", { policy: { ...conditions(BROKEN), ...validating("true") } }],
  ["an ignored one", "admitted", { policy: { ...conditions(BROKEN), ...IGNORE } }],
  ["conditions see no Namespace", "admitted", { policy: conditions("namespaceObject != null") }],

  [
    "defaults",
    "admitted",
    holds("object.spec.strategy.type == 'RollingUpdate' && object.spec.revisionHistoryLimit == 10"),
  ],
  ["canonical quantities", "admitted", holds("object.spec.template.spec.containers[0].resources.limits.cpu == '500m'")],
  [
    "what the server sets is there",
    "admitted",
    holds("has(object.metadata.uid) && has(object.metadata.creationTimestamp)"),
  ],
  [
    "a Pod's default tolerations",
    "admitted",
    holds("object.spec.tolerations.size() == 2", { object: inProd("v1", "Pod", { spec: pod }) }),
  ],
  ["no old object on a create", "admitted", holds("oldObject == null && request.operation == 'CREATE'")],
  [
    "the old object",
    "admitted",
    holds("oldObject.spec.replicas == 1 && request.operation == 'UPDATE'", { previous: deployment(1) }),
  ],
  [
    "the request",
    "admitted",
    holds(
      "request.resource.resource == 'deployments' && request.kind.group == 'apps' && request.namespace == 'prod' && request.name == object.metadata.name && !has(request.subResource)",
    ),
  ],
  [
    "the request for a Namespace",
    "admitted",
    holds("request.namespace == request.name && namespaceObject == null", { object: namespace() }),
  ],
  [
    "the Namespace",
    "admitted",
    holds(
      "namespaceObject.metadata.labels.tier == 'prod' && !has(namespaceObject.metadata.annotations) && namespaceObject.status.phase == 'Active'",
    ),
  ],
  [
    "a dyn that holds an optional",
    "admitted",
    holds("object.spec.?template.spec.containers[0].name.orValue('') == 'web'"),
  ],

  [
    "variables",
    "admitted",
    {
      policy: {
        variables: [
          { name: "a", expression: "object.spec.replicas" },
          { name: "b", expression: "variables.a * 2" },
        ],
        ...validating("variables.b == 4"),
      },
    },
  ],
  [
    "a broken variable that is not read",
    "admitted",
    { policy: { variables: [{ name: "a", expression: BROKEN }], ...validating("true || variables.a") } },
  ],
  [
    "a variable that is null",
    "admitted",
    { policy: { variables: [{ name: "a", expression: "oldObject" }], ...validating("variables.a == null") } },
  ],

  ["a parameter from the object's namespace", "admitted", withParams({ name: "limits" })],
  [
    "one from a named namespace",
    "denied",
    withParams({ name: "tight", namespace: "prod" }, {}, { object: deployment(2, { namespace: "dev" }) }),
  ],
  ["every selected parameter", "denied", withParams({ selector: { matchLabels: { limits: "yes" } } })],
  ["a missing parameter", "denied", withParams({ name: "none" })],
  ["one that may be missing", "admitted", withParams({ name: "none", parameterNotFoundAction: "Allow" })],
  ["one whose absence is ignored", "admitted", withParams({ name: "none" }, IGNORE)],
  ["no paramRef", "admitted", withParams(undefined, validating("params == null"))],
  [
    "no namespace to look in",
    "denied",
    withParams({ name: "limits", parameterNotFoundAction: "Allow" }, {}, { object: role }),
  ],
  [
    "a missing parameter denies under Warn",
    "denied",
    { policy: withParams().policy, binding: { ...withParams({ name: "none" }).binding, validationActions: ["Warn"] } },
  ],

  ["Warn", "warned", { binding: { validationActions: ["Warn"] } }],
  ["Audit", "admitted", { binding: { validationActions: ["Audit"] } }],
  ["an error", "denied", holds(BROKEN)],
  ["an error under Warn", "warned", holds(BROKEN, { binding: { validationActions: ["Warn"] } })],
  ["an ignored error", "admitted", { policy: { ...validating(BROKEN), ...IGNORE } }],
  ["an ignored error beside a denial", "denied", { policy: { ...validating(BROKEN, "false"), ...IGNORE } }],
  [
    "a broken audit annotation denies under Audit",
    "denied",
    {
      policy: { ...validating("true"), auditAnnotations: [{ key: "a", valueExpression: "string(object.nothing)" }] },
      binding: { validationActions: ["Audit"] },
    },
  ],

  ["within the cost limit", "admitted", holds(pairs(390))],
  ["past it", "denied", holds(pairs(420))],
  [
    "past it, beside a denial",
    "denied",
    { policy: { ...validating(`${NEAR_THE_LIMIT} && ${NEAR_THE_LIMIT}`, "false"), ...IGNORE } },
  ],
  ["within the budget", "admitted", { policy: validating(...Array(11).fill(NEAR_THE_LIMIT)) }],
  [
    "past the budget, which voids a denial",
    "admitted",
    { policy: { ...validating("false", ...Array(12).fill(NEAR_THE_LIMIT)), ...IGNORE } },
  ],
  [
    "past the budget of conditions",
    "denied",
    { policy: { ...conditions(...Array(3).fill(NEAR_THE_LIMIT)), ...validating("true") } },
  ],
];

/** Every binding selects a label of its own, so that all the cases can be in one cluster. */
export const CASES = ROWS.map(([title, verdict, { policy, binding, object = deployment(2), previous }], index) => {
  const name = `case-${index}`;
  const labelled = (each) =>
    each && { ...each, metadata: { ...each.metadata, name, labels: { ...each.metadata?.labels, case: name } } };
  const admission = (kind, spec) => ({
    apiVersion: "admissionregistration.k8s.io/v1",
    kind,
    metadata: { name: `${name}-policy` },
    spec,
  });
  const matchResources = { ...binding?.matchResources, objectSelector: { matchLabels: { case: name } } };
  return {
    title,
    verdict,
    object: labelled(object),
    previous: labelled(previous),
    policies: [
      admission("ValidatingAdmissionPolicy", { ...constrained().policy, ...validating("false"), ...policy }),
      admission("ValidatingAdmissionPolicyBinding", {
        policyName: `${name}-policy`,
        validationActions: ["Deny"],
        ...binding,
        matchResources,
      }),
    ],
  };
});
