import { isDnsSubdomain, isDriverName } from "@kubekinds/apimachinery/internal";
import type { RuleContext } from "@kubekinds/runtime/internal";

export function poolName(name: string, context: RuleContext): void {
  if (name.length > 253 || !name.split("/").every(isDnsSubdomain))
    context.invalid("", name, 'be up to 253 characters of lower-case domain names, joined by "/"');
}

/** The name of a device's attribute or capacity. */
export function attributeName(name: string, context: RuleContext): void {
  const parts = name.split("/");
  // `validateQualifiedName` has no case for a name with several slashes, so it passes.
  if (parts.length > 2) return;
  if (!/^[a-z_]\w{0,31}$/i.test(parts.pop() as string) || !parts.every(isDriverName))
    context.invalid(
      "",
      name,
      'be up to 32 letters, digits and "_", after an optional prefix such as "gpu.example.com/"',
    );
}

export function fullAttributeName(name: string, context: RuleContext): void {
  if (name.includes("/")) attributeName(name, context);
  else context.invalid("", name, 'start with a domain, as in "gpu.example.com/model"');
}
