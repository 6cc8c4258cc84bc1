import { ConfigMap } from "@kubekinds/core-v1";
import { createCluster } from "kubekinds/cluster";
import { afterEach, expect, test, vi } from "vitest";
import { CONFIG_MAPS, refusal, testCluster } from "../../../../../test/support/test-cluster.js";

const settings = (name) => ({ apiVersion: "v1", kind: "ConfigMap", metadata: { name } });
const CONFIGURATIONS = "/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations";
const everything = {
  apiVersion: "admissionregistration.k8s.io/v1",
  kind: "ValidatingWebhookConfiguration",
  metadata: { name: "all" },
  webhooks: [
    {
      name: "all.example.com",
      admissionReviewVersions: ["v1"],
      sideEffects: "None",
      timeoutSeconds: 2,
      clientConfig: { service: { namespace: "a", name: "b" } },
      rules: [{ apiGroups: ["*"], apiVersions: ["*"], resources: ["*"], operations: ["*"] }],
    },
  ],
};

afterEach(() => vi.useRealTimers());

test("a function for a kind sees its creates and updates, and nothing else", async () => {
  const validate = vi.fn(() => ({ allowed: true }));
  const { post, patch, remove } = await testCluster({ webhooks: [{ kind: ConfigMap, validate }] });
  await post(CONFIG_MAPS, settings("a"));
  await patch(`${CONFIG_MAPS}/a`, { data: { a: "1" } });
  await remove(`${CONFIG_MAPS}/a`);
  await post("/api/v1/namespaces/default/secrets", { metadata: { name: "a" } });
  expect(validate.mock.calls.map(([{ operation }]) => operation)).toEqual(["CREATE", "UPDATE"]);
});

test("a function changes the object only through its patch, which may hold any text", async () => {
  const mutate = ({ object }) => {
    object.metadata.labels = { a: "b" };
    const patch = Buffer.from(JSON.stringify([{ op: "add", path: "/data", value: { a: "é€" } }])).toString("base64");
    return { allowed: true, patchType: "JSONPatch", patch };
  };
  const { post } = await testCluster({ webhooks: [{ kind: ConfigMap, mutate }] });
  const { metadata, data } = await post(CONFIG_MAPS, settings("a"));
  expect([metadata.labels, data]).toEqual([undefined, { a: "é€" }]);
});

test("a function may call the cluster", async () => {
  const validate = async () => ({ allowed: (await names(CONFIG_MAPS)).length === 0 });
  const { post, names } = await testCluster({ webhooks: [{ kind: ConfigMap, validate }] });
  expect([refusal(await post(CONFIG_MAPS, settings("a"))), refusal(await post(CONFIG_MAPS, settings("b")))]).toEqual([
    "",
    "400",
  ]);
});

test("a webhook with no function says how to give one, and can still be removed", async () => {
  const { post, remove } = await testCluster({ objects: [everything] });
  expect(await post(CONFIG_MAPS, settings("a"))).toMatchObject({
    code: 500,
    message: expect.stringContaining('{ name: "all.example.com", validate }'),
  });
  await remove(`${CONFIGURATIONS}/all`);
  expect((await post(CONFIG_MAPS, settings("a"))).kind).toBe("ConfigMap");
});

test.each([
  ["throws", () => JSON.parse("{")],
  ["gives nothing", () => undefined],
  ["gives no uid", () => ({ allowed: true })],
  ["never answers", () => new Promise(() => {})],
])("a function that %s has failed", async (_title, validate) => {
  const { post } = await testCluster({ objects: [everything], webhooks: [{ name: "all.example.com", validate }] });
  vi.useFakeTimers();
  const reply = post(CONFIG_MAPS, settings("a"));
  await vi.advanceTimersByTimeAsync(2000);
  expect(refusal(await reply)).toBe("500 InternalError");
});

test.each([
  [{}],
  [[null]],
  [[{ name: "a" }]],
  [[{ kind: "Pod", validate() {} }]],
  [[{ name: "a", kind: ConfigMap, mutate() {} }]],
])("the webhooks %j are refused", (webhooks) => expect(createCluster({ webhooks })).rejects.toThrow(/^webhooks/));
