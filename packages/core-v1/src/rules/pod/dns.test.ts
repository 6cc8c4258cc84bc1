import { many, on, podTable } from "../../../test/pod-table.js";

const alias = { ip: "10.0.0.1", hostnames: ["db.local"] };
const searching = (...searches: string[]) => ({ dnsConfig: { searches } });

podTable("spec", [
  [
    "has labels as host name and subdomain",
    { hostname: "a.b", subdomain: "A" },
    ["invalid hostname", "invalid subdomain"],
  ],
  ["has a known policy", { dnsPolicy: "Cluster" }, ["enum dnsPolicy"]],
  ["has a server without a policy", { dnsPolicy: "None" }, ["required dnsConfig.nameservers"]],
  [
    "has at most three servers",
    { dnsConfig: { nameservers: many(4, (i) => `10.0.0.${i}`) } },
    ["too-long dnsConfig.nameservers"],
  ],
  ["gives their addresses", { dnsConfig: { nameservers: ["dns.local"] } }, ["invalid dnsConfig.nameservers[0]"]],
  ["names its options", { dnsConfig: { options: [{ value: "2" }] } }, ["required dnsConfig.options[0].name"]],
  [
    "searches domains",
    searching("a.local.", "A", "a..b"),
    ["invalid dnsConfig.searches[1]", "invalid dnsConfig.searches[2]"],
  ],
  ["searches the root and underscores on 1.33", searching(".", "_sip._tcp.a_b"), [], on(33)],
  [
    "searches neither on 1.32",
    searching(".", "_a"),
    ["invalid dnsConfig.searches[0]", "invalid dnsConfig.searches[1]"],
    on(32),
  ],
  ["searches at most 32", searching(...many(33, () => "a")), ["too-long dnsConfig.searches"]],
  ["fits them in a line", searching(...many(32, () => "a".repeat(64))), ["too-long dnsConfig.searches"]],
  [
    "has well-formed aliases",
    { hostAliases: [{ ip: "db", hostnames: ["DB"] }] },
    ["invalid hostAliases[0].ip", "invalid hostAliases[0].hostnames[0]"],
  ],
  ["warns of a repeated address", { hostAliases: [alias, alias] }, ["warning duplicate hostAliases[1].ip"]],
  [
    "warns of leading zeros on 1.35",
    { hostAliases: [{ ip: "010.0.0.1" }] },
    ["warning invalid hostAliases[0].ip"],
    on(35),
  ],
  ["refuses them on 1.36", { hostAliases: [{ ip: "010.0.0.1" }] }, ["invalid hostAliases[0].ip"], on(36)],
  ["may override its host name", { hostnameOverride: "a.example.com" }, []],
  ["overrides it briefly", { hostnameOverride: "a".repeat(65) }, ["too-long hostnameOverride"]],
  ["does not override the host's", { hostnameOverride: "a", hostNetwork: true }, ["forbidden hostnameOverride"]],
  ["does not override a full name", { hostnameOverride: "a", setHostnameAsFQDN: true }, ["forbidden hostnameOverride"]],
  ["loses the override on 1.34", { hostnameOverride: "A", hostNetwork: true }, [], on(34)],
]);
