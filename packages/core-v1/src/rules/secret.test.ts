import { Secret, ServiceAccount } from "@kubekinds/core-v1";
import { ruleTable } from "@kubekinds/testing";
import { describe, expect, test } from "vitest";

const secret = { apiVersion: "v1", kind: "Secret", metadata: { name: "login" } };
const typed = (type, fields = {}) => ({ type: `kubernetes.io/${type}`, ...fields });
const DOCKER = ".dockerconfigjson";

describe("a Secret", () => {
  ruleTable(Secret, secret, [
    ["may be of any type", { type: "Any Thing" }, []],
    ["has file names as keys", { stringData: { "a b": "" } }, ['invalid stringData["a b"]']],
    ["holds a mebibyte at most", { stringData: { a: "x".repeat(2 ** 20 + 1) } }, ["too-long data"]],
    ["counts a replaced key once", { stringData: { a: "x".repeat(2 ** 20) }, data: { a: "eA==" } }, []],
    [
      "names the account of a token",
      typed("service-account-token"),
      ['required metadata.annotations["kubernetes.io/service-account.name"]'],
    ],
    ["needs Docker's file", typed("dockercfg"), ['required data[".dockercfg"]']],
    ["holds JSON in it", typed("dockerconfigjson", { data: { [DOCKER]: btoa("[]") } }), [`invalid data["${DOCKER}"]`]],
    ["prefers stringData", typed("dockerconfigjson", { data: { [DOCKER]: "" }, stringData: { [DOCKER]: "{}" } }), []],
    ["needs a user or a password", typed("basic-auth"), ["required data.username"]],
    ["which may be empty", typed("basic-auth", { data: { password: "" } }), []],
    [
      "needs a real SSH key",
      typed("ssh-auth", { stringData: { "ssh-privatekey": "" } }),
      ["required stringData.ssh-privatekey"],
    ],
    ["needs both TLS files", typed("tls"), ['required data["tls.crt"]', 'required data["tls.key"]']],
    [
      "warns if they are not PEM",
      typed("tls", { data: { "tls.crt": "", "tls.key": "" } }),
      ['warning invalid data["tls.crt"]', 'warning invalid data["tls.key"]'],
    ],
  ]);

  test.each([
    { data: { a: "hunter2" } },
    { data: "hunter2" },
    { stringData: "hunter2" },
    { stringData: { a: 20240229 } },
    typed("dockerconfigjson", { stringData: { [DOCKER]: "hunter2" } }),
  ])("keeps its value out of the message for %j", (fields) => {
    const issues = Secret.check({ ...secret, ...fields });
    expect(issues).toHaveLength(1);
    expect(JSON.stringify(issues)).not.toMatch(/hunter2|20240229/);
  });
});

describe("a ServiceAccount", () =>
  ruleTable(ServiceAccount, { ...secret, kind: "ServiceAccount", secrets: [{}], imagePullSecrets: [{ name: "_" }] }, [
    [
      "warns of mountable secrets",
      { "metadata.annotations": { "kubernetes.io/enforce-mountable-secrets": "true" } },
      ['warning deprecated metadata.annotations["kubernetes.io/enforce-mountable-secrets"]'],
    ],
  ]));
