import { Endpoints } from "@kubekinds/core-v1";
import { ruleTable } from "@kubekinds/testing";

// Later releases warn of the kind itself.
const in131 = { check: (value) => Endpoints.check(value, { kubernetesVersion: "1.31" }) };
const endpoints = {
  apiVersion: "v1",
  kind: "Endpoints",
  metadata: { name: "db" },
  subsets: [{ addresses: [{ ip: "10.0.0.1" }], ports: [{ port: 5432 }] }],
};
const IP = "subsets.0.addresses.0.ip";
const refused = [
  "db",
  "0.0.0.0",
  "::",
  "127.1.2.3",
  "0:0::1",
  "::ffff:127.0.0.1",
  "169.254.1.1",
  "febf::1",
  "224.0.0.9",
  "ff12::1",
];
const accepted = ["0.0.0.1", "::2", "224.0.1.1", "fec0::1", "fe8::1", "ff05::1"];

ruleTable(in131, endpoints, [
  ...refused.map((ip) => [`refuses ${ip}`, { [IP]: ip }, ["invalid subsets[0].addresses[0].ip"]]),
  ...accepted.map((ip) => [`accepts ${ip}`, { [IP]: ip }, []]),
  ["needs an address in a subset", { "subsets.0.addresses": [] }, ["required subsets[0].addresses"]],
  ["needs no port", { "subsets.0.ports": undefined }, []],
  ["names several ports", { "subsets.0.ports.1": { name: "b", port: 1 } }, ["required subsets[0].ports[0].name"]],
  ["has no empty node name", { "subsets.0.addresses.0.nodeName": "" }, ["invalid subsets[0].addresses[0].nodeName"]],
]);
