import { organizationsOf, pemBlocks } from "@kubekinds/certificates-v1/internal";
import { textAt } from "../field-patterns.js";
import { type AdmissionPlugin, denial } from "./request.js";

/** A client certificate for system:masters could never be revoked. */
export const certificateSubjectRestriction: AdmissionPlugin = {
  isLiveOnly: true,
  validate(request) {
    if (!request.is("CertificateSigningRequest.certificates.k8s.io", "CREATE")) return undefined;
    if (textAt(request.object, "spec", "signerName") !== "kubernetes.io/kube-apiserver-client") return undefined;
    const [block] = pemBlocks(atob(textAt(request.object, "spec", "request") ?? ""));
    if (!organizationsOf(block?.bytes ?? "").includes("system:masters")) return undefined;
    return denial(["spec", "request"], "asks for the group system:masters, which this signer may not give");
  },
};
