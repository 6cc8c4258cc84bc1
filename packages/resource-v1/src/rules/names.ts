import { isDnsSubdomain, isDriverName } from "@kubekinds/apimachinery/internal";
import type { Report } from "@kubekinds/runtime/internal";

export function poolName(name: string, report: Report): void {
  if (name.length > 253 || !name.split("/").every(isDnsSubdomain))
    report.invalid("", name, 'be up to 253 characters of lower-case domain names, joined by "/"');
}

/** Of an attribute or a capacity. */
export function attributeName(name: string, report: Report): void {
  const parts = name.split("/");
  // The server does not look at a name with several slashes.
  if (parts.length > 2) return;
  if (!/^[a-z_]\w{0,31}$/i.test(parts.pop() as string) || !parts.every(isDriverName))
    report.invalid(
      "",
      name,
      'be up to 32 letters, digits and "_", after an optional prefix such as "gpu.example.com/"',
    );
}

export function fullAttributeName(name: string, report: Report): void {
  if (name.includes("/")) attributeName(name, report);
  else report.invalid("", name, 'start with a domain, as in "gpu.example.com/model"');
}
