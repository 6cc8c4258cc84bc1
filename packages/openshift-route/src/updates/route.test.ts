import { Route } from "@kubekinds/openshift-route/updates";
import { updateTable } from "@kubekinds/testing";

const spec = { to: { name: "web" }, host: "shop.example.com" };
const wildcard = { "spec.wildcardPolicy": "Subdomain" };
const longHost = (letter) => ({ "spec.host": `${letter.repeat(64)}.example.com` });

updateTable(Route, { apiVersion: "route.openshift.io/v1", kind: "Route", metadata: { name: "web" }, spec }, [
  ["its wildcard policy is immutable", {}, wildcard, ["forbidden spec.wildcardPolicy"]],
  ["its host is carried over", wildcard, { "spec.host": undefined }, []],
  ["a host with a long label may become another", longHost("a"), longHost("b"), ["warning invalid spec.host"]],
  ["a sound one may not", {}, longHost("b"), ["invalid spec.host"]],
  ["a path with a space may stay", { "spec.path": "/a b" }, { "spec.to.name": "db" }, ["warning invalid spec.path"]],
  ["but not change", { "spec.path": "/a b" }, { "spec.path": "/a c" }, ["invalid spec.path"]],
]);
