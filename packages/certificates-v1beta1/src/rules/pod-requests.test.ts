import { PodCertificateRequestSpec } from "@kubekinds/certificates-v1beta1";
import { ruleTable } from "@kubekinds/testing";

const spec = {
  signerName: "example.com/signer",
  podName: "web",
  podUID: "1",
  serviceAccountName: "web",
  serviceAccountUID: "2",
  nodeName: "node-1",
  nodeUID: "3",
  maxExpirationSeconds: 86401,
  pkixPublicKey: "MCowBQYDK2VwAyEA51ZMx40heQ8QNESNx6zWHUrU0EUDGxNrG02nxmbFMeU=",
  proofOfPossession: "tehMx+tIiJRqfRA6QYdmbdS21NmZWVIJNi3o/zYZRBBJGXawc0cQXFFeTkR9zqt4rCDJnRWTx4JsPfT7jCrtCA==",
};

ruleTable(PodCertificateRequestSpec, spec, [
  ["it lasts an hour or more", { maxExpirationSeconds: 3599 }, ["range maxExpirationSeconds"]],
  ["a built-in signer's lasts a day at most", { signerName: "kubernetes.io/pod" }, ["range maxExpirationSeconds"]],
  ["it has a key", { pkixPublicKey: "" }, ["required pkixPublicKey"]],
  ["the key is DER", { pkixPublicKey: btoa("key") }, ["invalid pkixPublicKey"]],
  ["and needs a proof", { proofOfPossession: "" }, ["required proofOfPossession"]],
  ["so is a stub request", { stubPKCS10Request: spec.pkixPublicKey }, ["invalid stubPKCS10Request"]],
  ["an annotation has a prefix", { "unverifiedUserAnnotations.team": "a" }, ["invalid unverifiedUserAnnotations.team"]],
]);
