// No message here may quote a value.
import { isObject, type Path, type Report, type Wire } from "@kubekinds/runtime/internal";
import type { ISecret, IServiceAccount } from "../../generated/types.js";
import { annotationOf, annotationPath, deprecatedAnnotation } from "./annotations.js";
import { verifyDataSize } from "./config-map.js";
import { configKey, isConfigKey } from "./file-names.js";

type Secret = Wire<ISecret>;

const ACCOUNT_NAME = "kubernetes.io/service-account.name";

function contentOf({ data, stringData }: Secret, key: string): string | undefined {
  const encoded = data?.[key];
  return stringData?.[key] ?? (encoded && atob(encoded));
}

function pathOf({ stringData }: Secret, key: string): Path {
  return [stringData && key in stringData ? "stringData" : "data", key];
}

function requireKey(secret: Secret, key: string, report: Report): string | undefined {
  const content = contentOf(secret, key);
  if (content === undefined) report.required(pathOf(secret, key), `in a Secret of type ${secret.type}`);
  return content;
}

function isJsonObject(text: string): boolean {
  try {
    const parsed: unknown = JSON.parse(text);
    return parsed === null || isObject(parsed);
  } catch {
    return false;
  }
}

function verifyJsonKey(secret: Secret, key: string, report: Report): void {
  if (!isJsonObject(requireKey(secret, key, report) ?? "{}"))
    report.error("invalid", pathOf(secret, key), "must hold a JSON object");
}

/** The server also warns if the key does not fit the certificate, which takes cryptography to tell. */
function verifyPemKey(secret: Secret, key: string, label: string, report: Report): void {
  const content = requireKey(secret, key, report);
  if (content !== undefined && !content.includes(`${label}-----`))
    report.warn("invalid", pathOf(secret, key), `holds no PEM block of a ${label.toLowerCase()}`);
}

function verifyKeysOfType(secret: Secret, report: Report): void {
  const inType = `in a Secret of type ${secret.type}`;
  switch (secret.type) {
    case "kubernetes.io/service-account-token":
      if (!annotationOf(secret, ACCOUNT_NAME)) report.required(annotationPath(ACCOUNT_NAME), inType);
      break;
    case "kubernetes.io/dockercfg":
      verifyJsonKey(secret, ".dockercfg", report);
      break;
    case "kubernetes.io/dockerconfigjson":
      verifyJsonKey(secret, ".dockerconfigjson", report);
      break;
    case "kubernetes.io/basic-auth":
      if ((contentOf(secret, "username") ?? contentOf(secret, "password")) === undefined)
        report.required(pathOf(secret, "username"), `${inType}, unless it has a password`);
      break;
    case "kubernetes.io/ssh-auth":
      if (!contentOf(secret, "ssh-privatekey"))
        report.required(pathOf(secret, "ssh-privatekey"), `${inType}, and must not be empty`);
      break;
    case "kubernetes.io/tls":
      verifyPemKey(secret, "tls.crt", "CERTIFICATE", report);
      verifyPemKey(secret, "tls.key", "PRIVATE KEY", report);
  }
}

export function checkSecret(secret: Secret, report: Report): void {
  for (const field of ["data", "stringData"] as const)
    for (const key in secret[field]) if (!isConfigKey(key)) configKey(key, report, [field, key]);
  verifyDataSize(secret.stringData, secret.data, report);
  verifyKeysOfType(secret, report);
}

export function checkServiceAccount(account: Wire<IServiceAccount>, report: Report): void {
  if (report.release >= 32)
    deprecatedAnnotation(account, report, "kubernetes.io/enforce-mountable-secrets", "keep Secrets apart by namespace");
}
