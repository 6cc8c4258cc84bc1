import { EndpointSlice } from "@kubekinds/discovery-v1";
import { ruleTable } from "@kubekinds/testing";

const slice = {
  apiVersion: "discovery.k8s.io/v1",
  kind: "EndpointSlice",
  metadata: { name: "db" },
  addressType: "IPv4",
  endpoints: [{ addresses: ["10.0.0.1"] }],
};
const address = (addressType, text) => ({ addressType, "endpoints.0.addresses.0": text });
const INVALID = "invalid endpoints[0].addresses[0]";

ruleTable(EndpointSlice, slice, [
  ["may be empty", { endpoints: undefined }, []],
  ["gives an endpoint an address", { "endpoints.0.addresses": [] }, ["required endpoints[0].addresses"]],
  ["keeps to its family", address("IPv6", "10.0.0.1"), [INVALID]],
  ["has no loopback", address("IPv4", "127.0.0.1"), [INVALID]],
  ["spells IPv6 one way", address("IPv6", "FD00::1"), [INVALID]],
  ["or any way in 1.31", address("IPv6", "FD00::1"), [], { kubernetesVersion: "1.31" }],
  ["warns of domains", address("FQDN", "db.example.com."), ["warning deprecated addressType"]],
  ["wants two parts in them", address("FQDN", "db"), [INVALID, "warning deprecated addressType"]],
  ["does not check a port's number", { ports: [{ port: -1 }] }, []],
  ["has one unnamed port", { ports: [{}, { name: "" }] }, ["duplicate ports[1].name"]],
  ["drops the old topology", { "endpoints.0.deprecatedTopology": { "a b": "c" } }, []],
  [
    "hints at a zone once",
    { "endpoints.0.hints.forZones": [{ name: "a" }, { name: "a" }] },
    ["duplicate endpoints[0].hints.forZones[1].name"],
  ],
]);
