import { Route } from "@kubekinds/openshift-route";
import { ruleTable } from "@kubekinds/testing";
import { describe } from "vitest";

const spec = { to: { name: "web" }, host: "shop.example.com", tls: {} };
const route = { apiVersion: "route.openshift.io/v1", kind: "Route", metadata: { name: "web" }, spec };
const longHost = `${"a".repeat(64)}.example.com`;
const passthrough = { "spec.tls.termination": "passthrough" };

describe("targets and hosts", () => {
  ruleTable(Route, route, [
    ["no target", { "spec.to": undefined }, ["required spec.to"]],
    ["another kind of target", { "spec.to.kind": "Deployment" }, ["enum spec.to.kind"]],
    ["too much weight", { "spec.to.weight": 257 }, ["range spec.to.weight"]],
    [
      "four alternates",
      { "spec.alternateBackends": Array(4).fill({ name: "a" }) },
      ["too-long spec.alternateBackends"],
    ],
    ["port 0", { "spec.port.targetPort": 0 }, ["required spec.port.targetPort"]],
    ["a URL as the host", { "spec.host": "https://shop.example.com" }, ["invalid spec.host"]],
    ["a long label", { "spec.host": longHost }, ["invalid spec.host"]],
    [
      "a long label that is allowed",
      { "spec.host": longHost, "metadata.annotations": { "route.openshift.io/allow-non-dns-compliant-host": "true" } },
      [],
    ],
    ["a subdomain beside a host", { "spec.subdomain": "shop" }, ["warning invalid spec.subdomain"]],
    ["a wildcard with no host", { "spec.host": "", "spec.wildcardPolicy": "Subdomain" }, ["required spec.host"]],
    ["a relative path", { "spec.path": "api" }, ["invalid spec.path"]],
    ["a fragment", { "spec.path": "/a#b" }, ["invalid spec.path"]],
  ]);
});

describe("TLS", () => {
  const DESTINATION = "spec.tls.destinationCACertificate";
  ruleTable(Route, route, [
    ["a capital letter", { "spec.tls.termination": "Reencrypt", [DESTINATION]: "pem" }, []],
    ["an unknown termination", { "spec.tls.termination": "EDGE" }, ["enum spec.tls.termination"]],
    ["a destination with no termination", { [DESTINATION]: "pem" }, ["required spec.tls.termination"]],
    [
      "a destination at the edge",
      { "spec.tls.termination": "edge", [DESTINATION]: "pem" },
      [`forbidden ${DESTINATION}`],
    ],
    ["a key with passthrough", { ...passthrough, "spec.tls.key": "pem" }, ["forbidden spec.tls.key"]],
    ["a path with passthrough", { ...passthrough, "spec.path": "/" }, ["forbidden spec.path"]],
    [
      "plain HTTP with passthrough",
      { ...passthrough, "spec.tls.insecureEdgeTerminationPolicy": "Allow" },
      ["enum spec.tls.insecureEdgeTerminationPolicy"],
    ],
    [
      "two certificates",
      { "spec.tls": { certificate: "pem", externalCertificate: { name: "tls" } } },
      ["forbidden spec.tls.externalCertificate"],
    ],
  ]);
});

describe("headers", () => {
  const AT = "spec.httpHeaders.actions.request[0]";
  const header = (name, action) => ({ "spec.httpHeaders.actions.request": [{ name, action }] });
  const set = (value) => header("X-Client", { type: "Set", set: { value } });
  ruleTable(Route, route, [
    ["samples", set("100%% %{+Q}[ssl_c_der,base64] %[req.hdr(host),lower]"), []],
    ["a sample of the response", set("%[res.hdr(host)]"), [`invalid ${AT}.action.set.value`]],
    ["a lone percent sign", set("100%"), [`invalid ${AT}.action.set.value`]],
    ["a line break", set("a\nb"), [`invalid ${AT}.action.set.value`]],
    ["nothing to set", header("X-Client", { type: "Set" }), [`required ${AT}.action.set`]],
    ["a cookie", header("Cookie", { type: "Delete" }), [`forbidden ${AT}.name`]],
    ["a space in the name", header("X Client", { type: "Delete" }), [`invalid ${AT}.name`]],
    ["with passthrough", { ...set("a"), ...passthrough }, ["forbidden spec.httpHeaders"]],
  ]);
});
