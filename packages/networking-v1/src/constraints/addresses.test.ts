import { IPAddress, ServiceCIDR } from "@kubekinds/networking-v1";
import { ruleTable } from "@kubekinds/testing";
import { describe } from "vitest";

const named = (kind, name, spec) => ({ apiVersion: "networking.k8s.io/v1", kind, metadata: { name }, spec });

describe("an IPAddress", () =>
  ruleTable(IPAddress, named("IPAddress", "fd00::a", { parentRef: { resource: "services", name: "web" } }), [
    ["is named in the preferred spelling", { "metadata.name": "FD00::A" }, ["invalid metadata.name"]],
    ["has a parent", { spec: {} }, ["required spec.parentRef"]],
    ["whose name fits a URL", { "spec.parentRef.name": "a/b" }, ["invalid spec.parentRef.name"]],
  ]));

describe("a ServiceCIDR", () =>
  ruleTable(ServiceCIDR, named("ServiceCIDR", "more", { cidrs: ["10.1.0.0/16", "fd01::/112"] }), [
    ["has a range", { "spec.cidrs": [] }, ["required spec.cidrs"]],
    ["has no host bits", { "spec.cidrs.0": "10.1.0.1/16" }, ["invalid spec.cidrs[0]"]],
    ["has one range per family", { "spec.cidrs.1": "10.2.0.0/16" }, ["invalid spec.cidrs[1]"]],
  ]));
