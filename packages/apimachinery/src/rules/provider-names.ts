// The names of controllers, drivers and signers.
import type { Path, RuleContext } from "@kubekinds/runtime/internal";
import { isDnsLabel, isDnsSubdomain } from "./names.js";

export function isDriverName(name: string): boolean {
  return name.length <= 63 && isDnsSubdomain(name.toLowerCase());
}

/** The name of a CSI driver or a device driver. */
export function driverName(name: string, context: RuleContext, path: Path = ""): void {
  if (!isDriverName(name)) context.invalid(path, name, 'be a domain of up to 63 characters, such as "gpu.example.com"');
}

export function controllerName(name: string, context: RuleContext, path: Path = ""): void {
  const [, domain = ""] = /^([^/]*)\/[-\w/.~%!$&'()*+,;=:]+$/.exec(name) ?? [];
  if (!isDnsSubdomain(domain))
    context.invalid(path, name, 'be a lower-case domain and a path, such as "example.com/controller"');
}

export function signerName(name: string, context: RuleContext, path: Path = ""): void {
  const [domain = "", rest = "", extra] = name.split("/");
  const hasDomain = domain.length <= 253 && domain.includes(".") && domain.split(".").every(isDnsLabel);
  if (hasDomain && extra === undefined && name.length <= 571 && rest.split(".").every(isDnsSubdomain)) return;
  context.invalid(path, name, 'be a lower-case domain, one "/" and a name, such as "example.com/my-signer"');
}
