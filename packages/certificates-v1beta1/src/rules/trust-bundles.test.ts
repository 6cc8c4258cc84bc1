import { ClusterTrustBundle } from "@kubekinds/certificates-v1beta1";
import { ruleTable } from "@kubekinds/testing";

const AUTHORITY = `-----BEGIN CERTIFICATE-----
MIHuMIGhoAMCAQICFBDDa7eIiEVaAY8I5iNIxLeep0TtMAUGAytlcDANMQswCQYD
VQQDDAJjYTAeFw0yNjEyMjUxNzUzMjlaFw0zNjEyMjIxNzUzMjlaMA0xCzAJBgNV
BAMMAmNhMCowBQYDK2VwAyEA51ZMx40heQ8QNESNx6zWHUrU0EUDGxNrG02nxmbF
MeWjEzARMA8GA1UdEwEB/wQFMAMBAf8wBQYDK2VwA0EAogCXEaMfqY6ghgAskrOJ
uWphkwZlSoV3a1l1nlAU7v9AwDi2B89IQSWr/2tyDu/Lx64EWmly4woC7xw6ZGu1
DQ==
-----END CERTIFICATE-----
`;
const LEAF = `-----BEGIN CERTIFICATE-----
MIHWMIGJAhQjUNVCYqOXciQiFahZmEnSKt5FWzAFBgMrZXAwDjEMMAoGA1UEAwwD
d2ViMB4XDTI2MTIyNTE3NTMyOVoXDTM2MTIyMjE3NTMyOVowDjEMMAoGA1UEAwwD
d2ViMCowBQYDK2VwAyEA51ZMx40heQ8QNESNx6zWHUrU0EUDGxNrG02nxmbFMeUw
BQYDK2VwA0EA6G9ZWfNBTGKm6sL+eStbZ2KgPnIWhoYnOf5QvZmjFsOFYubwQb1c
bSEbkehGU6YykCXkrRPup9Esrje9XxKtCg==
-----END CERTIFICATE-----
`;

const bundle = {
  apiVersion: "certificates.k8s.io/v1beta1",
  kind: "ClusterTrustBundle",
  metadata: { name: "roots" },
  spec: { trustBundle: AUTHORITY },
};
const holding = (text) => ({ "spec.trustBundle": text });
const signed = { "spec.signerName": "example.com/signer" };
const refused = ["invalid spec.trustBundle"];

ruleTable(ClusterTrustBundle, bundle, [
  ["it needs a block", holding("roots"), refused],
  ["of a CA", holding(AUTHORITY + LEAF), refused],
  ["with no headers", holding(AUTHORITY.replace("\n", "\nName: root\n")), refused],
  ["and only once", holding(AUTHORITY + AUTHORITY), ["duplicate spec.trustBundle"]],
  ["a signer's bundle has its prefix", { ...signed, "metadata.name": "example.com:signer:roots" }, []],
  ["always", signed, ["invalid metadata.name"]],
  ["even in generateName", { ...signed, metadata: { generateName: "roots-" } }, ["invalid metadata.generateName"]],
  ["no other has one", { "metadata.name": "example.com:signer:roots" }, ["invalid metadata.name"]],
]);
