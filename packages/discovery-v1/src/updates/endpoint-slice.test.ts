import { EndpointSlice } from "@kubekinds/discovery-v1/updates";
import { updateTable } from "@kubekinds/testing";

const slice = {
  apiVersion: "discovery.k8s.io/v1",
  kind: "EndpointSlice",
  metadata: { name: "a" },
  addressType: "IPv4",
  endpoints: [],
};
const loopback = { endpoints: [{ addresses: ["127.0.0.1"] }] };
const FAULT = "invalid endpoints[0].addresses[0]";

updateTable(EndpointSlice, slice, [
  ["its address type is immutable", {}, { addressType: "IPv6" }, ["forbidden addressType"]],
  ["unchanged endpoints are not checked", loopback, { ports: [{ port: 80 }] }, [`warning ${FAULT}`]],
  ["changed ones are", loopback, { "endpoints.0.zone": "a" }, [FAULT]],
]);
