import {
  NvAdmissionControlSecurityRule,
  NvComplianceProfile,
  NvDlpSecurityRule,
  NvResponseRuleSecurityRule,
  NvVulnerabilityProfile,
  NvWafSecurityRule,
} from "@kubekinds/neuvector";
import { ruleTable } from "@kubekinds/testing";
import { describe } from "vitest";

const table = (type, name, spec, rows) =>
  describe(type.kind, () =>
    ruleTable(type, { apiVersion: type.apiVersion, kind: type.kind, metadata: { name }, spec }, rows),
  );
const refused = (code, field) => [`controller ${code} ${field}`];

const CRITERION = "spec.rules[0].criteria[0]";
const criterion = (name, op, value, rest) => ({ "spec.rules.0.criteria.0": { name, op, value, ...rest } });
table(
  NvAdmissionControlSecurityRule,
  "local",
  { rules: [{ action: "deny", criteria: [{ name: "runAsRoot", op: "=", value: "true" }] }] },
  [
    ["another name", { "metadata.name": "mine" }, refused("enum", "metadata.name")],
    ["no criteria", { "spec.rules.0.criteria": [] }, refused("required", "spec.rules[0].criteria")],
    [
      "a mode for allowing",
      { "spec.rules.0.action": "allow", "spec.rules.0.rule_mode": "protect" },
      refused("forbidden", "spec.rules[0].rule_mode"),
    ],
    ["an unknown criterion", criterion("runAsroot", "=", "true"), refused("enum", `${CRITERION}.name`)],
    [
      "a criterion only for denying",
      { "spec.rules.0.action": "allow", ...criterion("imageNoOS", "=", "true") },
      refused("enum", `${CRITERION}.name`),
    ],
    ["a wrong operator", criterion("namespace", "=", "shop"), refused("enum", `${CRITERION}.op`)],
    ["an operator's former name", criterion("user", "regexContainsAny", "a"), refused("enum", `${CRITERION}.op`)],
    ["only empty values", criterion("namespace", "containsAny", " , "), refused("required", "spec.rules[0].criteria")],
    ["an empty value beside another", { "spec.rules.0.criteria.1": { name: "cveHighCount", op: ">=", value: "" } }, []],
    [
      "only empty parts",
      criterion("cveHighCount", ">=", "2", { sub_criteria: [{ name: "publishDays", op: ">=", value: "" }] }),
      refused("required", `${CRITERION}.sub_criteria`),
    ],
    [
      "a custom path's value of another type",
      criterion("x", ">", "many", { type: "customPath", value_type: "number" }),
      refused("invalid", `${CRITERION}.value`),
    ],
    ["a risky role", criterion("x", "containsTagAny", "risky_role_create_pod", { type: "saBindRiskyRole" }), []],
    [
      "an unknown risky role",
      criterion("x", "containsTagAny", "risky_role_create_pod,admin", { type: "saBindRiskyRole" }),
      refused("enum", `${CRITERION}.value`),
    ],
    ["a wrong flag", criterion("runAsRoot", "=", "yes"), refused("enum", `${CRITERION}.value`)],
    ["a count in words", criterion("cveHighCount", ">=", "two"), refused("invalid", `${CRITERION}.value`)],
    [
      "a count and an age",
      criterion("cveHighCount", ">=", "2", { sub_criteria: [{ name: "publishDays", op: ">=", value: "30" }] }),
      [],
    ],
    [
      "a wrong part",
      criterion("resourceLimit", "", "", { sub_criteria: [{ name: "count", op: ">", value: "1" }] }),
      refused("enum", `${CRITERION}.sub_criteria[0].name`),
    ],
    ["a custom path", criterion("x", "exist", "", { type: "customPath", path: "item.spec", value_type: "key" }), []],
    [
      "a custom path's operator",
      criterion("x", ">", "1", { type: "customPath", value_type: "boolean" }),
      refused("enum", `${CRITERION}.op`),
    ],
    [
      "storage and pods",
      { "spec.rules.0.criteria.1": { name: "storageClassName", op: "containsAny", value: "fast" } },
      refused("invalid", `${CRITERION}.name`),
    ],
  ],
);

const RULE = "spec.sensor.rules[0]";
const pattern = (value) => ({ key: "pattern", op: "regex", context: "body", value });
const patterns = (...values) => ({ "spec.sensor.rules.0.patterns": values.map(pattern) });
const sensor = { sensor: { name: "cards", rules: [{ name: "visa", patterns: [pattern("(?<!\\d)4\\d{15}")] }] } };
for (const type of [NvDlpSecurityRule, NvWafSecurityRule]) {
  table(type, "cards", sensor, [
    ["another name", { "metadata.name": "other" }, refused("invalid", "spec.sensor.name")],
    ["a space in a rule's name", { "spec.sensor.rules.0.name": "a b" }, refused("invalid", `${RULE}.name`)],
    ["an empty rule name", { "spec.sensor.rules.0.name": "" }, refused("invalid", `${RULE}.name`)],
    ["no pattern", patterns(), refused("required", `${RULE}.patterns`)],
    ["a pattern for all", patterns(".*"), refused("invalid", `${RULE}.patterns[0].value`)],
    ["an open class", patterns("[0-9"), refused("invalid", `${RULE}.patterns[0].value`)],
    [
      "an empty pattern",
      patterns(""),
      type === NvWafSecurityRule ? refused("required", `${RULE}.patterns[0].value`) : [],
    ],
    ["a long pattern", patterns("a".repeat(513)), refused("too-long", `${RULE}.patterns[0].value`)],
    ["long patterns", patterns(...Array(3).fill("a".repeat(400))), refused("too-long", `${RULE}.patterns`)],
  ]);
}

const conditions = [{ type: "cve-high-with-fix", value: "1/30" }];
table(
  NvResponseRuleSecurityRule,
  "alerts",
  { rule: { policy_name: "default", event: "cve-report", actions: ["quarantine"], conditions } },
  [
    ["no condition", { "spec.rule.conditions": undefined }, refused("required", "spec.rule.conditions")],
    ["no action", { "spec.rule.actions": [] }, ["invalid spec.rule.actions"]],
    ["another event's condition", { "spec.rule.event": "compliance" }, refused("enum", "spec.rule.conditions[0].type")],
    [
      "days on a plain count",
      { "spec.rule.conditions.0.type": "cve-high" },
      refused("invalid", "spec.rule.conditions[0].value"),
    ],
    [
      "a condition twice",
      { "spec.rule.conditions.1": conditions[0] },
      refused("duplicate", "spec.rule.conditions[1].type"),
    ],
  ],
);

const ENTRY = "spec.profile.entries[0]";
table(NvVulnerabilityProfile, "default", { profile: { entries: [{ name: "CVE-2024-*", images: ["shop/web:*"] }] } }, [
  ["another name", { "metadata.name": "mine" }, refused("enum", "metadata.name")],
  ["an unknown reserved entry", { "spec.profile.entries.0.name": "_Recent" }, refused("enum", `${ENTRY}.name`)],
  ["an empty entry", { "spec.profile.entries.0.name": "" }, refused("required", `${ENTRY}.name`)],
  ["a registry", { "spec.profile.entries.0.images": ["host:5000/web"] }, refused("invalid", `${ENTRY}.images[0]`)],
]);

table(NvComplianceProfile, "default", { templates: { entries: [{ test_number: "K.1.1.1", tags: ["PCI"] }] } }, [
  ["another name", { "metadata.name": "mine" }, refused("enum", "metadata.name")],
]);
