// No message here may quote a value.
import { isObject, type Path, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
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

function requireKey(secret: Secret, key: string, context: RuleContext): string | undefined {
  const content = contentOf(secret, key);
  if (content === undefined) context.required(pathOf(secret, key), `in a Secret of type ${secret.type}`);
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

function verifyJsonKey(secret: Secret, key: string, context: RuleContext): void {
  if (!isJsonObject(requireKey(secret, key, context) ?? "{}"))
    context.error("invalid", pathOf(secret, key), "must hold a JSON object");
}

/** The server also warns if the key does not fit the certificate, which takes cryptography to tell. */
function verifyPemKey(secret: Secret, key: string, label: string, context: RuleContext): void {
  const content = requireKey(secret, key, context);
  if (content !== undefined && !content.includes(`${label}-----`))
    context.warn("invalid", pathOf(secret, key), `holds no PEM block of a ${label.toLowerCase()}`);
}

function verifyKeysOfType(secret: Secret, context: RuleContext): void {
  const inType = `in a Secret of type ${secret.type}`;
  switch (secret.type) {
    case "kubernetes.io/service-account-token":
      if (!annotationOf(secret, ACCOUNT_NAME)) context.required(annotationPath(ACCOUNT_NAME), inType);
      break;
    case "kubernetes.io/dockercfg":
      verifyJsonKey(secret, ".dockercfg", context);
      break;
    case "kubernetes.io/dockerconfigjson":
      verifyJsonKey(secret, ".dockerconfigjson", context);
      break;
    case "kubernetes.io/basic-auth":
      if ((contentOf(secret, "username") ?? contentOf(secret, "password")) === undefined)
        context.required(pathOf(secret, "username"), `${inType}, unless it has a password`);
      break;
    case "kubernetes.io/ssh-auth":
      if (!contentOf(secret, "ssh-privatekey"))
        context.required(pathOf(secret, "ssh-privatekey"), `${inType}, and must not be empty`);
      break;
    case "kubernetes.io/tls":
      verifyPemKey(secret, "tls.crt", "CERTIFICATE", context);
      verifyPemKey(secret, "tls.key", "PRIVATE KEY", context);
  }
}

export function checkSecret(secret: Secret, context: RuleContext): void {
  for (const field of ["data", "stringData"] as const)
    for (const key in secret[field]) if (!isConfigKey(key)) configKey(key, context, [field, key]);
  verifyDataSize(secret.stringData, secret.data, context);
  verifyKeysOfType(secret, context);
}

export function checkServiceAccount(account: Wire<IServiceAccount>, context: RuleContext): void {
  if (context.release >= 32)
    deprecatedAnnotation(
      account,
      context,
      "kubernetes.io/enforce-mountable-secrets",
      "keep Secrets apart by namespace",
    );
}
