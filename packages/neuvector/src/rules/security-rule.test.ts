import { NvClusterSecurityRule, NvGroupDefinition, NvSecurityRule } from "@kubekinds/neuvector";
import { ruleTable } from "@kubekinds/testing";
import { describe } from "vitest";

const is = (key, value, op = "=") => ({ key, op, value });
const peer = { name: "partners", criteria: [is("address", "10.0.0.0/8")] };
const rule = {
  apiVersion: "neuvector.com/v1",
  kind: "NvSecurityRule",
  metadata: { name: "nv.web.shop", namespace: "shop" },
  spec: {
    target: {
      policymode: "Protect",
      selector: { name: "nv.web.shop", criteria: [is("service", "web.shop"), is("domain", "shop")] },
    },
    ingress: [{ name: "in", action: "allow", ports: "tcp/80, udp/53-54", applications: ["http"], selector: peer }],
    egress: [{ name: "out", action: "deny", ports: "any", selector: { name: "external" } }],
    process: [{ action: "allow", name: "nginx", path: "/usr/sbin/nginx" }],
    file: [{ behavior: "block_access", filter: "/etc/*.conf" }],
  },
};
const TARGET = "spec.target.selector";
const refused = (code, field) => [`controller ${code} ${field}`];

describe("the target", () => {
  ruleTable(NvSecurityRule, rule, [
    ["no spec", { spec: undefined }, refused("required", "spec")],
    ["another namespace", { "metadata.namespace": "bank" }, refused("invalid", `${TARGET}.criteria`)],
    ["a namespace left to the request", { "metadata.namespace": undefined }, []],
    ["criteria from a definition", { [`${TARGET}.criteria`]: undefined, [`${TARGET}.name_referral`]: true }, []],
    ["another service", { [`${TARGET}.criteria.0.value`]: "db" }, refused("invalid", `${TARGET}.criteria[0].value`)],
    ["a learned label", { [`${TARGET}.criteria.0.key`]: "app" }, refused("invalid", `${TARGET}.criteria[0].key`)],
    ["a learned prefix", { [`${TARGET}.criteria.0.op`]: "prefix" }, refused("invalid", `${TARGET}.criteria[0].op`)],
    ["no mode for a learned group", { "spec.target.policymode": "N/A" }, refused("invalid", "spec.target.policymode")],
    ["a mode for a custom group", { [`${TARGET}.name`]: "web" }, refused("invalid", "spec.target.policymode")],
    ["a mode that the CRD refuses", { "spec.target.policymode": "protect" }, ["enum spec.target.policymode"]],
    ["a negative limit", { [`${TARGET}.grp_sess_cur`]: -1 }, refused("range", `${TARGET}.grp_sess_cur`)],
  ]);
});

describe("network rules", () => {
  const PEER = "spec.ingress.0.selector";
  const AT = "spec.ingress[0].selector";
  const criterion = (...args) => ({ [`${PEER}.criteria`]: [is(...args)] });
  ruleTable(NvSecurityRule, rule, [
    ["a repeated name", { "spec.egress.0.name": "in" }, refused("duplicate", "spec.egress[0].name")],
    ["an empty name", { "spec.egress.0.name": "" }, refused("required", "spec.egress[0].name")],
    ["a port too high", { "spec.egress.0.ports": "tcp/70000" }, refused("invalid", "spec.egress[0].ports")],
    ["a reversed range", { "spec.egress.0.ports": "90-80" }, refused("invalid", "spec.egress[0].ports")],
    ["other spellings of ports", { "spec.egress.0.ports": "icmp,UDP/Any 443" }, []],
    [
      "an unknown application",
      { "spec.egress.0.applications": ["FTP"] },
      refused("enum", "spec.egress[0].applications[0]"),
    ],
    ["a priority too high", { "spec.egress.0.priority": 101 }, refused("range", "spec.egress[0].priority")],
    ["a group with no criteria", { [`${PEER}.criteria`]: [] }, refused("required", `${AT}.criteria`)],
    ["criteria for external", { [`${PEER}.name`]: "external" }, refused("forbidden", `${AT}.criteria`)],
    ["a space in a group's name", { [`${PEER}.name`]: "a b" }, refused("invalid", `${AT}.name`)],
    ["a federal peer", { [`${PEER}.name`]: "fed.partners" }, refused("invalid", `${AT}.name`)],
    ["an address range", criterion("address", "10.0.0.1-10.0.0.9"), []],
    ["a wildcard host", criterion("address", "*.my-shop.example"), []],
    ["a wildcard top-level domain", criterion("address", "*.com"), refused("invalid", `${AT}.criteria[0].value`)],
    ["reversed addresses", criterion("address", "10.0.0.9-10.0.0.1"), refused("invalid", `${AT}.criteria[0].value`)],
    ["an unknown operator", criterion("image", "x", "=="), refused("enum", `${AT}.criteria[0].op`)],
    ["RE2's own syntax", criterion("image", "(?i)[(\\]]web\\(", "regex"), []],
    ["an open group", criterion("image", "(web", "regex"), refused("invalid", `${AT}.criteria[0].value`)],
    ["a glob as a regex", criterion("image", "*web", "regex"), refused("invalid", `${AT}.criteria[0].value`)],
    ["addresses and labels", { [`${PEER}.criteria.1`]: is("app", "x") }, refused("invalid", `${AT}.criteria`)],
    ["a repeated criterion", { [`${PEER}.criteria.1`]: peer.criteria[0] }, refused("duplicate", `${AT}.criteria[1]`)],
    ["one group twice", { "spec.egress.0.selector": peer }, []],
    [
      "one name for two groups",
      { "spec.egress.0.selector": { ...peer, criteria: [is("app", "x")] } },
      refused("invalid", "spec.egress[0].selector.criteria"),
    ],
  ]);
});

describe("process and file rules", () => {
  const process = (name, path, action = "allow") => ({ "spec.process": [{ name, path, action }] });
  ruleTable(NvSecurityRule, rule, [
    ["a name from the path", process("", "/bin/sh"), []],
    ["a relative path", process("sh", "bin/sh"), refused("invalid", "spec.process[0].path")],
    ["a folder", process("sh", "/bin/"), refused("invalid", "spec.process[0].path")],
    ["no name and any path", process("", "*"), refused("required", "spec.process[0].name")],
    ["any name and no path", process("*", ""), refused("required", "spec.process[0].path")],
    ["denying all", process("*", "/*", "deny"), refused("invalid", "spec.process[0].action")],
    ["the root as a filter", { "spec.file.0.filter": "/etc/.." }, refused("invalid", "spec.file[0].filter")],
    [
      "a filter twice",
      { "spec.file.1": { behavior: "block_access", filter: "/etc//*.conf" } },
      refused("duplicate", "spec.file[1].filter"),
    ],
  ]);
});

describe("cluster-wide rules", () => {
  const base = { ...rule, kind: "NvClusterSecurityRule", spec: { target: { selector: { name: "nodes" } } } };
  ruleTable(NvClusterSecurityRule, base, [
    ["files of nodes", { "spec.file": rule.spec.file }, refused("forbidden", "spec.file")],
    [
      "zero drift on nodes",
      { "spec.process_profile.baseline": "zero-drift" },
      refused("invalid", "spec.process_profile.baseline"),
    ],
    ["a firewall for addresses", { [TARGET]: peer, "spec.waf": {} }, refused("forbidden", "spec.waf")],
  ]);
});

describe("group definitions", () => {
  const base = { ...rule, kind: "NvGroupDefinition", metadata: { name: "partners" }, spec: { selector: peer } };
  ruleTable(NvGroupDefinition, base, [
    ["another name", { "metadata.name": "friends" }, refused("invalid", "spec.selector.name")],
    ["no criteria", { "spec.selector.criteria": undefined }, refused("required", "spec.selector.criteria")],
  ]);
});

describe("built-in and federal groups", () => {
  const federal = { name: "fed.web", criteria: [is("service", "web")] };
  const base = {
    ...rule,
    kind: "NvClusterSecurityRule",
    metadata: { name: "fed.web" },
    spec: { target: { selector: federal } },
  };
  const from = (selector) => ({ "spec.ingress": [{ name: "in", action: "allow", selector }] });
  const external = (name) => ({ "metadata.name": name, [TARGET]: { name: "external" } });
  const PEER = "spec.ingress[0].selector";
  ruleTable(NvClusterSecurityRule, base, [
    ["another name than the target's", { "metadata.name": "web" }, refused("invalid", "metadata.name")],
    ["a local peer", from(peer), refused("invalid", `${PEER}.name`)],
    ["a federal peer of fed.external", { ...external("fed.external"), ...from(federal) }, []],
    [
      "a local peer of fed.external",
      { ...external("fed.external"), ...from(peer) },
      refused("invalid", `${PEER}.name`),
    ],
    ["a federal peer of external", { ...external("web"), ...from(federal) }, refused("invalid", `${PEER}.name`)],
    ["all containers", from({ name: "fed.containers", criteria: [is("container", "*")] }), []],
    ["some containers", from({ ...federal, name: "fed.containers" }), refused("invalid", `${PEER}.criteria`)],
    [
      "any baseline on fed.nodes",
      { "metadata.name": "fed.nodes", [TARGET]: { name: "fed.nodes" }, "spec.process_profile.baseline": "zero-drift" },
      [],
    ],
  ]);
  describe("in a namespace", () =>
    ruleTable(NvSecurityRule, rule, [
      [
        "containers is no target, whatever its criteria",
        { "spec.target": { selector: { name: "containers", criteria: [is("domain", "shop")] } } },
        refused("invalid", `${TARGET}.name`),
      ],
    ]));
});
