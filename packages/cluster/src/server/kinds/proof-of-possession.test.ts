import { constants, generateKeyPairSync, sign } from "node:crypto";
import { expect, test } from "vitest";
import { testCluster } from "../../../../../test/support/test-cluster.js";

const PATH = "/apis/certificates.k8s.io/v1beta1/namespaces/default/podcertificaterequests";
const names = { podName: "a", serviceAccountName: "a", serviceAccountUID: "a", nodeName: "a", nodeUID: "a" };

test.each([
  ["ed25519", {}, null, {}],
  ["ec", { namedCurve: "P-256" }, "sha256", {}],
  ["ec", { namedCurve: "P-521" }, "sha256", {}],
  ["rsa", { modulusLength: 3072 }, "sha256", { padding: constants.RSA_PKCS1_PSS_PADDING }],
])("a key of %s %j proves itself for its own pod only", async (type, shape, hash, padding) => {
  const { post } = await testCluster({ kubernetesVersion: "1.35" });
  const { publicKey, privateKey } = generateKeyPairSync(type, shape);
  const spec = {
    ...names,
    signerName: "example.com/serving",
    pkixPublicKey: publicKey.export({ type: "spki", format: "der" }).toString("base64"),
    proofOfPossession: sign(hash, Buffer.from("own"), { key: privateKey, ...padding }).toString("base64"),
  };
  const create = (podUID) => post(PATH, { metadata: { name: "a" }, spec: { ...spec, podUID } });
  expect((await create("other")).details.causes).toMatchObject([{ field: "spec.proofOfPossession" }]);
  expect((await create("own")).metadata.name).toBe("a");
});
