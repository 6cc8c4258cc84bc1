// What a signer writes to a request for a certificate.
import type { ICertificateSigningRequestStatus } from "@kubekinds/certificates-v1";
import { isCertificate, pemBlocks } from "@kubekinds/certificates-v1/internal";
import type { IPodCertificateRequestStatus } from "@kubekinds/certificates-v1beta1";
import { allowOnly, eachIn, oldValue, type RuleContext, unique, type Wire } from "@kubekinds/runtime/internal";
import { refuseChange } from "@kubekinds/runtime/internal/updates";
import { CONDITION_STATES, verifyConditions } from "./conditions.js";

type SigningStatus = Wire<ICertificateSigningRequestStatus>;
type PodStatus = Wire<IPodCertificateRequestStatus>;

const ISSUED_FIELDS = ["certificateChain", "notBefore", "beginRefreshAt", "notAfter"] as const;

function verifyChain(text: string, context: RuleContext, field: string): void {
  const blocks = pemBlocks(text);
  const isSound = blocks.every(
    ({ label, hasHeaders, bytes }) => label === "CERTIFICATE" && !hasHeaders && isCertificate(bytes),
  );
  if (blocks.length === 0 || !isSound)
    context.error("invalid", field, 'must be one or more "CERTIFICATE" blocks of PEM, with no headers');
}

export function signingRequestStatus({ conditions, certificate }: SigningStatus, context: RuleContext): void {
  const old = (oldValue(context) ?? {}) as SigningStatus;
  // The server takes these two from the stored object. Only /approval changes them.
  const written = conditions?.map((each) => (each.type === "Approved" || each.type === "Denied" ? {} : each));
  unique(written, context, "type", "conditions");
  eachIn(context, "conditions", conditions, ({ type, status }) => {
    if (type === "Approved" || type === "Denied") return;
    if (!type) context.required("type");
    if (!status) context.required("status");
    else allowOnly(status, context, type === "Failed" ? ["True"] : CONDITION_STATES, "status");
  });
  const [hasFailed, hadFailed] = [conditions, old.conditions].map((list) =>
    list?.some(({ type }) => type === "Failed"),
  );
  if (hadFailed && !hasFailed) context.error("forbidden", "conditions", "must keep the condition Failed");
  if (old.certificate && certificate !== old.certificate)
    context.rule("immutable").error("forbidden", "certificate", "cannot change once it is set");
  else if (certificate && !old.certificate) verifyChain(atob(certificate), context, "certificate");
}

/** It is written once, with one condition that says how the request ended. */
export function podCertificateStatus(status: PodStatus, context: RuleContext): void {
  const old = (oldValue(context) ?? {}) as PodStatus;
  const conditions = status.conditions ?? [];
  verifyConditions(status, context);
  eachIn(context, "conditions", conditions, (condition) => {
    allowOnly(condition.type ?? "", context, ["Issued", "Denied", "Failed"], "type");
    if (condition.status !== "True") allowOnly(condition.status ?? "", context, ["True"], "status");
    if (condition !== conditions[0]) context.error("invalid", "type", "is a second outcome; there can be only one");
  });
  const outcome = conditions[0]?.type;
  if (old.conditions?.length || !outcome) {
    const rule = "changes only once, to Issued, Denied or Failed";
    refuseChange(status, old, context, "", rule, "make a new request");
  } else if (outcome !== "Issued") {
    for (const field of ISSUED_FIELDS) if (status[field]) context.forbidden(field, "unless the certificate is Issued");
  } else {
    for (const field of ISSUED_FIELDS) if (!status[field]) context.required(field, "once the certificate is Issued");
    if (!status.certificateChain) return;
    verifyChain(status.certificateChain, context, "certificateChain");
    context.warn("unchecked", "certificateChain", "is not compared with the request's key or the status's times");
  }
}
