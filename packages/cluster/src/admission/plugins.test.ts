import { createCluster } from "kubekinds/cluster";
import { expect, test } from "vitest";
import { CASES, play, WEBHOOKS } from "../../../../test/support/admission-cases.js";
import { CONFIG_MAPS, refusal, testCluster } from "../../../../test/support/test-cluster.js";

test.each(CASES)("$title", async (each) => {
  const cluster = await createCluster({ kubernetesVersion: "1.34", webhooks: WEBHOOKS });
  const send = (method, path, body) =>
    cluster.request(method, path, {
      body,
      contentType: method === "PATCH" ? "application/merge-patch+json" : undefined,
    });
  await play(
    each,
    send,
    () => ({ url: "https://127.0.0.1" }),
    (check) => check(),
  );
});

const settings = (name, rest) => ({ apiVersion: "v1", kind: "ConfigMap", metadata: { name }, ...rest });

test("a Namespace that is being deleted takes nothing new, and says why", async () => {
  const held = {
    apiVersion: "v1",
    kind: "ConfigMap",
    metadata: { name: "a", namespace: "shop", finalizers: ["a.com/b"] },
  };
  const { post, remove } = await testCluster({
    objects: [{ apiVersion: "v1", kind: "Namespace", metadata: { name: "shop" } }, held],
  });
  await remove("/api/v1/namespaces/shop");
  expect(await post("/api/v1/namespaces/shop/configmaps", settings("b"))).toMatchObject({
    code: 403,
    details: { causes: [{ reason: "NamespaceTerminating" }] },
  });
});

test("a change to a policy, a binding or a parameter holds at once", async () => {
  const [apiVersion, metadata] = ["admissionregistration.k8s.io/v1", { name: "p" }];
  const resourceRules = [{ apiGroups: [""], apiVersions: ["v1"], resources: ["configmaps"], operations: ["CREATE"] }];
  const validations = [{ expression: "params.data.open == 'yes'" }];
  const spec = { paramKind: { apiVersion: "v1", kind: "ConfigMap" }, matchConstraints: { resourceRules }, validations };
  const paramRef = { selector: {}, parameterNotFoundAction: "Deny" };
  const { post, patch, remove } = await testCluster({
    objects: [
      settings("door", { data: { open: "no" } }),
      { apiVersion, kind: "ValidatingAdmissionPolicy", metadata, spec },
      {
        apiVersion,
        kind: "ValidatingAdmissionPolicyBinding",
        metadata,
        spec: { policyName: "p", validationActions: ["Deny"], paramRef },
      },
    ],
  });
  const verdict = async () => refusal(await post(`${CONFIG_MAPS}?dryRun=All`, settings("a")));
  expect(await verdict()).toBe("422 Invalid");
  await patch(`${CONFIG_MAPS}/door`, { data: { open: "yes" } });
  expect(await verdict()).toBe("");
  await patch(`/apis/${apiVersion}/validatingadmissionpolicies/p`, {
    spec: { validations: [{ expression: "false" }] },
  });
  expect(await verdict()).toBe("422 Invalid");
  await remove(`/apis/${apiVersion}/validatingadmissionpolicybindings/p`);
  expect(await verdict()).toBe("");
});

test("requests at one time cannot overrun a quota", async () => {
  const hard = { configmaps: "2" };
  const quota = {
    apiVersion: "v1",
    kind: "ResourceQuota",
    metadata: { name: "q" },
    spec: { hard },
    status: { hard, used: { configmaps: "0" } },
  };
  const webhooks = [{ kind: settings(), validate: async () => ({ allowed: true }) }];
  const { post, names } = await testCluster({ objects: [quota], webhooks });
  await Promise.all(["a", "b", "c", "d"].map((name) => post(CONFIG_MAPS, settings(name))));
  expect(await names(CONFIG_MAPS)).toEqual(["a", "b"]);
});
