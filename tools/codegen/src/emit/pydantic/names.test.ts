import { expect, test } from "vitest";
import { fieldNames, snakeCase } from "./names.js";

test.each([
  ["imagePullPolicy", "image_pull_policy"],
  ["podIPs", "pod_ips"],
  ["insecureSkipTLSVerify", "insecure_skip_tls_verify"],
  ["HPAReplicas", "hpa_replicas"],
  ["stubPKCS10Request", "stub_pkcs10_request"],
  ["ipv6", "ipv6"],
  ["$ref", "ref"],
  ["x-kubernetes-list-type", "x_kubernetes_list_type"],
  ["3d", "field_3d"],
  ["名前", "field"],
])("%s is %s", (name, expected) => expect(snakeCase(name, "field")).toBe(expected));

test("a field that is spelt as Python would keeps its name, but for a kind's own two", () => {
  const fields = ["fooBar", "foo_bar", "from", "api_version"].map((name) => ({ name, schema: {} }));
  expect(Object.fromEntries(fieldNames([...fields, { name: "apiVersion", schema: { fixed: "v1" } }]))).toEqual({
    apiVersion: "api_version",
    api_version: "api_version_",
    foo_bar: "foo_bar",
    fooBar: "foo_bar_",
    from: "from_",
  });
});
