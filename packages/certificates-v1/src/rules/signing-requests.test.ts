import { CertificateSigningRequest } from "@kubekinds/certificates-v1";
import { ruleTable } from "@kubekinds/testing";

const PEM = `-----BEGIN CERTIFICATE REQUEST-----
MIGNMEECAQAwDjEMMAoGA1UEAwwDd2ViMCowBQYDK2VwAyEA51ZMx40heQ8QNESN
x6zWHUrU0EUDGxNrG02nxmbFMeWgADAFBgMrZXADQQBHzZOqdAnDaweZoGEVQC3z
TjKJpb0Id/OMlNe97sAeup1f44nr1gF4108PY6uU0PPvFpmblakJs1sUgNAxspYN
-----END CERTIFICATE REQUEST-----
`;

const request = {
  apiVersion: "certificates.k8s.io/v1",
  kind: "CertificateSigningRequest",
  metadata: { name: "Web:1" },
  spec: { request: btoa(PEM), signerName: "example.com/signer", usages: ["client auth"] },
};
const holding = (text) => ({ "spec.request": btoa(text) });
const refused = ["invalid spec.request"];

ruleTable(CertificateSigningRequest, request, [
  ["text may surround the block", holding(`Subject: web\n${PEM}more`), []],
  ["lines may end in CRLF", holding(PEM.replaceAll("\n", "\r\n")), []],
  ["but may not be indented", holding(PEM.replaceAll("-----B", " -----B")), refused],
  ["the block has one label", holding(PEM.replaceAll("CERT", "NEW CERT")), refused],
  ["it is whole", holding(PEM.replace(/\n.{64}\n/, "\n")), refused],
  ["and ends", holding(PEM.replace("END", "FIN")), refused],
  ["a request is not empty", holding(""), ["required spec.request"]],
  ["it needs usages", { "spec.usages": [] }, ["required spec.usages"]],
  ["each once", { "spec.usages": ["any", "any"] }, ["duplicate spec.usages[1]"]],
  ["it lasts ten minutes or more", { "spec.expirationSeconds": 599 }, ["range spec.expirationSeconds"]],
  ...["example/signer", "example.com", "example.com/a/b", "example.com/A", "kubernetes.io/legacy-unknown"].map(
    (name) => [`"${name}" is no signer`, { "spec.signerName": name }, ["invalid spec.signerName"]],
  ),
]);
