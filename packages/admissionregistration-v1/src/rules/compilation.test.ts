import {
  MutatingAdmissionPolicy,
  ValidatingAdmissionPolicy,
  ValidatingWebhookConfiguration,
} from "@kubekinds/admissionregistration-v1";
import { ruleTable } from "@kubekinds/testing";
import { describe } from "vitest";

const object = (kind, rest) => ({
  apiVersion: "admissionregistration.k8s.io/v1",
  kind,
  metadata: { name: "pods" },
  ...rest,
});
const matchConstraints = {
  resourceRules: [{ apiGroups: [""], apiVersions: ["v1"], operations: ["CREATE"], resources: ["pods"] }],
};
const policy = object("ValidatingAdmissionPolicy", {
  spec: { matchConstraints, validations: [{ expression: "true" }] },
});
const test = (expression) => ({ "spec.validations.0.expression": expression });
const REFUSED = ["invalid spec.validations[0].expression"];

/** Rows of a title, an expression that compiles, and its neighbour that does not. */
function pairs(rows) {
  ruleTable(
    ValidatingAdmissionPolicy,
    policy,
    rows.flatMap(([title, good, bad]) => [
      [title, test(good), []],
      [`${title}: not ${bad.slice(0, 50)}`, test(bad), REFUSED],
    ]),
  );
}

describe("syntax", () => {
  pairs([
    ["equality", "object.a == 1 // = 2", "object.a = 1"],
    ["conjunction", "object.a && true", "object.a and true"],
    ["brackets", "(object.a[0] > 1)", "(object.a[0] > 1"],
    ["strings", `"""a"b""" == 'a"b'`, "object.a == 'b"],
    ["escapes", String.raw`r'\d' == '\\d\x41\101\u00e9'`, String.raw`object.a == '\d'`],
    ["backquotes", "object['a-b'] == 1", "object.`a-b` == 1"],
    ["integers", "-9223372036854775808 < 0", "9223372036854775808 > 0"],
    ["reserved words", "object.if.all(x, x)", "object.a.all(if, true)"],
    ["commas", "[1, 2,].size() > 0", "[1,, 2].size() > 0"],
    ["nesting", `${"(".repeat(20)}true${")".repeat(20)}`, `${"(".repeat(300)}true${")".repeat(300)}`],
    ["chains", `${"true && ".repeat(2000)}true`, `${"1 + ".repeat(2000)}1 > 0`],
    ["length", `'${"a".repeat(99_000)}' != ''`, `'${"a".repeat(100_000)}' != ''`],
  ]);
});

describe("names", () => {
  pairs([
    ["variables", "oldObject == null", "self == null"],
    ["the request's fields", "request.userInfo.uid == ''", "request.uid == ''"],
    ["the namespace's fields", "namespaceObject.metadata.labels.a == ''", "namespaceObject.labels.a == ''"],
    ["methods", "object.a.lowerAscii() == ''", "object.a.toLowerCase() == ''"],
    ["functions", "sets.contains(object.a, [1])", "contains(object.a, 'a')"],
    ["types", "type(object.a) == string || type(object.a) == google.protobuf.Duration", "type(object.a) == text"],
    ["their packages", "type(object.a) == net.IP", "object.a == kubernetes.io"],
    ["a loop's variable", "object.a.all(x, x > 0)", "object.a.all(x, true) && x > 0"],
    ["bindings", "[true].all(x, x)", "cel.bind(x, true, x)"],
  ]);
});

describe("types", () => {
  pairs([
    ["the result", "object.spec.hostNetwork == true", "object.spec.hostNetwork"],
    ["an optional's content", "!object.?a.orValue(false)", "object.?a.orValue(false)"],
    ["optionals", "object.?a.b[?'c'].hasValue()", "object.?a.b == 'c' && request.?name == 'c'"],
    ["operands of logic", "!request.dryRun", "!request.name"],
    ["equality", "1.0 == 1.0", "1 == 1.0"],
    ["null", "request.userInfo != null", "request.name != null"],
    ["order", "1 < 1.5", "quantity('1') < quantity('2')"],
    ["sums", "'a' + object.a != ''", "'a' + 1 != ''"],
    ["times", "timestamp(0) - timestamp(1) < duration('1h')", "timestamp(0) + timestamp(1) > timestamp(2)"],
    ["signs", "-object.a < 0", "-request.name < 0"],
    ["membership", "request.name in ['a']", "request.name in [1]"],
    ["indexes", "request.userInfo.groups[0] != ''", "request.userInfo.groups['a'] != ''"],
    ["branches", "(true ? 'a' : object.a) != ''", "(true ? 'a' : null) != ''"],
    ["arguments", "request.name.startsWith('a')", "request.name.startsWith(1)"],
    ["their number", "request.name.substring(1, 2) != ''", "request.name.substring() != ''"],
    ["receivers", "authorizer.requestResource.check('get').allowed()", "authorizer.check('get').allowed()"],
  ]);
});

describe("macros", () => {
  pairs([
    ["presence", "has(object.a.b)", "has(object.a['b'])"],
    ["a name first", "object.a.exists(x, x)", "object.a.exists(x.y, true)"],
    ["then an expression", "object.a.map(x, x > 0, x).size() > 0", "object.a.map(x).size() > 0"],
    ["ranges", "request.userInfo.extra.all(x, x != '')", "request.name.all(x, x != '')"],
    ["conditions", "['a'].filter(x, x != '').size() > 0", "['a'].filter(x, x).size() > 0"],
    ["what map makes", "['a'].map(x, size(x))[0] > 0", "['a'].map(x, x)[0] > 0"],
  ]);
});

describe("values written out", () => {
  pairs([
    ["lists", "object.a in [dyn('a'), object.b]", "object.a in ['a', object.b]"],
    ["lists of lists", "[[1], []].size() > 0", "[[1], ['a']].size() > 0"],
    ["maps", "{'a': 1, 'b': 2}.size() > 0", "{'a': 1, 'b': 'c'}.size() > 0"],
    ["the values of a format", "'%s %d'.format(['a', 1]) != ''", "['a', 1].join() != ''"],
    ["the clauses of a format", "'%d'.format([object.a]) != ''", "'%d'.format(['a']) != ''"],
    ["durations", "duration('1h30m') > duration('0')", "duration('1d') > duration('0')"],
    ["timestamps", "timestamp('2030-01-31T12:00:00Z') > timestamp(0)", "timestamp('2030-01-31') > timestamp(0)"],
    ["patterns", "object.a.matches('^[(?!]a')", "object.a.matches('^(?!a)[b]')"],
  ]);
});

describe("releases", () => {
  const since = (minor, expression) => [
    [`${expression} from 1.${minor}`, test(expression), [], { kubernetesVersion: `1.${minor}` }],
    [`${expression} not before`, test(expression), REFUSED, { kubernetesVersion: `1.${minor - 1}` }],
  ];
  ruleTable(ValidatingAdmissionPolicy, policy, [
    ...since(32, "format.uuid().validate('a').hasValue()"),
    ...since(33, "object.a.all(key, value, key != value)"),
    ...since(33, "[1].first().hasValue()"),
    ...since(34, "isSemver('1.0.0')"),
    ...since(35, "[1].sortBy(x, x).size() > 0"),
    ...since(35, "[1].distinct().size() > 0"),
  ]);
});

describe("what each place sees and gives", () => {
  const variables = (...expressions) => ({
    "spec.variables": expressions.map((expression, index) => ({ name: `v${index}`, expression })),
  });
  const message = (expression) => ({ "spec.validations.0.messageExpression": expression });
  const audit = (valueExpression) => ({ "spec.auditAnnotations": [{ key: "a", valueExpression }] });
  ruleTable(ValidatingAdmissionPolicy, policy, [
    ["parameters need a kind", test("params.a == 1"), REFUSED],
    ["and then exist", { ...test("params.a == 1"), "spec.paramKind": { apiVersion: "v1", kind: "ConfigMap" } }, []],
    ["a variable sees those before it", variables("1", "variables.v0 + 1"), []],
    ["and none after", variables("variables.v1", "1"), ["invalid spec.variables[0].expression"]],
    ["it keeps a plain type", { ...variables("['a']"), ...test("variables.v0[0] > 1") }, REFUSED],
    ["and loses any other", { ...variables("quantity('1')"), ...test("variables.v0 > 1") }, []],
    ["a message is a string", message("object.metadata.name"), ["invalid spec.validations[0].messageExpression"]],
    ["which a sum can be", message("'no ' + object.metadata.name"), []],
    [
      "it has no authorizer",
      message("authorizer.path('/').check('get').reason()"),
      ["invalid spec.validations[0].messageExpression"],
    ],
    ["an audit value may be null", audit("null"), []],
    ["but no number", audit("1"), ["invalid spec.auditAnnotations[0].valueExpression"]],
  ]);

  const mutation = (patchType, field, expression) => ({ "spec.mutations": [{ patchType, [field]: { expression } }] });
  const apply = (expression) => mutation("ApplyConfiguration", "applyConfiguration", expression);
  const patch = (expression) => mutation("JSONPatch", "jsonPatch", expression);
  const spec = { matchConstraints, reinvocationPolicy: "Never", mutations: apply("Object{}")["spec.mutations"] };
  ruleTable(MutatingAdmissionPolicy, object("MutatingAdmissionPolicy", { spec }), [
    ["a configuration is an Object", apply("Object{spec: Object.spec{a: 1, ?b: object.?b}}"), []],
    ["and no map", apply("{'a': 1}"), ["invalid spec.mutations[0].applyConfiguration.expression"]],
    ["a patch is a list", patch("[JSONPatch{op: 'remove', path: '/' + jsonpatch.escapeKey('a/b')}]"), []],
    ["of patches", patch("['a']"), ["invalid spec.mutations[0].jsonPatch.expression"]],
    ["and no single step", patch("JSONPatch{op: 'remove'}"), ["invalid spec.mutations[0].jsonPatch.expression"]],
  ]);

  const webhook = {
    name: "pods.hooks.example",
    sideEffects: "None",
    admissionReviewVersions: ["v1"],
    clientConfig: { service: { name: "a", namespace: "a" } },
  };
  const condition = (expression) => ({ "webhooks.0.matchConditions": [{ name: "a", expression }] });
  ruleTable(ValidatingWebhookConfiguration, object("ValidatingWebhookConfiguration", { webhooks: [webhook] }), [
    ["a webhook sees the request", condition("request.operation == 'CREATE'"), []],
    ["and no variables", condition("variables.a == 1"), ["invalid webhooks[0].matchConditions[0].expression"]],
  ]);
});
