import { expect, test } from "vitest";
import { CONFIG_MAPS, testCluster } from "../../../../../test/support/test-cluster.js";

/** Each object's uid is its name. */
const owned = (name, owners = [], finalizers = undefined) => ({
  apiVersion: "v1",
  kind: "ConfigMap",
  metadata: {
    name,
    uid: name,
    finalizers,
    ownerReferences: owners.map((uid) => ({
      apiVersion: "v1",
      kind: "ConfigMap",
      name: uid,
      uid,
      blockOwnerDeletion: true,
    })),
  },
});

const family = [owned("leaf", ["child"], ["example.com/hold"]), owned("child", ["root"]), owned("root")];

test.each([
  ["Background", ["leaf (deleting)"]],
  ["Foreground", ["child (deleting)", "leaf (deleting)", "root (deleting)"]],
  ["Orphan", ["child", "leaf"]],
])("deletion in the mode %s leaves %j", async (propagationPolicy, expected) => {
  const { get, remove, patch, names } = await testCluster({ objects: family });
  await remove(`${CONFIG_MAPS}/root`, { propagationPolicy });
  const { items } = await get(CONFIG_MAPS);
  expect(items.map(({ metadata }) => metadata.name + (metadata.deletionTimestamp ? " (deleting)" : ""))).toEqual(
    expected,
  );
  await patch(`${CONFIG_MAPS}/leaf`, { metadata: { finalizers: null } });
  expect(await names(CONFIG_MAPS)).toEqual(propagationPolicy === "Orphan" ? expected : []);
});

test("an object with another owner only loses the reference", async () => {
  const { get, remove } = await testCluster({ objects: [owned("a"), owned("b"), owned("c", ["a", "b"])] });
  await remove(`${CONFIG_MAPS}/a`);
  expect((await get(`${CONFIG_MAPS}/c`)).metadata.ownerReferences.map(({ name }) => name)).toEqual(["b"]);
});

test("an object whose owner never existed goes at once, unless the owner's kind is not served", async () => {
  const { post, names } = await testCluster();
  const foreign = owned("b", ["none"]);
  foreign.metadata.ownerReferences[0].apiVersion = "example.com/v1";
  for (const object of [owned("a", ["none"]), foreign]) await post(CONFIG_MAPS, object);
  expect(await names(CONFIG_MAPS)).toEqual(["b"]);
});

test("objects that own each other are deleted in the foreground", async () => {
  const { remove, names } = await testCluster({ objects: [owned("a", ["b"]), owned("b", ["a"])] });
  await remove(`${CONFIG_MAPS}/a`, { propagationPolicy: "Foreground" });
  expect(await names(CONFIG_MAPS)).toEqual([]);
});

test("a chain of any length is collected", async () => {
  const objects = Array.from({ length: 3000 }, (_, index) => owned(`n${index}`, index ? [`n${index - 1}`] : []));
  const { remove, names } = await testCluster({ objects });
  await remove(`${CONFIG_MAPS}/n0`);
  expect(await names(CONFIG_MAPS)).toEqual([]);
});

test("deletions that admission refuses cost a later write one attempt, and all follow once it allows them", async () => {
  const rules = [{ apiGroups: [""], apiVersions: ["v1"], resources: ["configmaps"], operations: ["DELETE"] }];
  const hook = {
    name: "guard.example.com",
    rules,
    clientConfig: { url: "https://guard.example" },
    sideEffects: "None",
  };
  const configuration = {
    apiVersion: "admissionregistration.k8s.io/v1",
    kind: "ValidatingWebhookConfiguration",
    metadata: { name: "guard" },
    webhooks: [{ ...hook, admissionReviewVersions: ["v1"] }],
  };
  const guard = { isOpen: false, calls: 0 };
  const validate = ({ uid, name }) => {
    guard.calls++;
    return { uid, allowed: guard.isOpen || name === "root" };
  };
  const objects = [configuration, owned("root"), ...["a", "b", "c"].map((name) => owned(name, ["root"]))];
  const { post, remove, names } = await testCluster({ objects, webhooks: [{ name: hook.name, validate }] });
  await remove(`${CONFIG_MAPS}/root`);
  guard.calls = 0;
  await post(CONFIG_MAPS, owned("x"));
  expect(guard.calls).toBe(1);
  guard.isOpen = true;
  await post(CONFIG_MAPS, owned("y"));
  expect(await names(CONFIG_MAPS)).toEqual(["x", "y"]);
});
