// The process and file rules of a security rule.
import { cleanPath, duplicate, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { IFileRule, IProcessRule } from "../../generated/types.js";

function verifyProcessRule(rule: Wire<IProcessRule>, context: RuleContext): void {
  const path = rule.path?.trim() ?? "";
  const name = rule.name?.trim();
  const clean = cleanPath(path);
  const isAnyPath = path === "" || path === "*";
  if (!isAnyPath && (!/^\/[^<>*]*(?:\*[^<>*]*)?$/.test(path) || path.endsWith("/") || clean === "/")) {
    context.invalid("path", rule.path, 'be "*" or the absolute path of a file, with at most one "*" and no "<" or ">"');
  } else if (!name && isAnyPath) context.required("name", "unless path names a file");
  else if (name === "*" && !path) context.required("path", 'when name is "*"');
  else if (rule.action === "deny" && (name || "*") === "*" && (clean === "*" || clean === "/*")) {
    context.invalid("action", "deny", "not deny every process; allow the wanted ones in Protect mode");
  }
}

export function verifyProcessRules(rules: Wire<IProcessRule>[], context: RuleContext): void {
  for (const [index, rule] of rules.entries()) context.within([index], rule, verifyProcessRule);
}

export function verifyFileRules(rules: Wire<IFileRule>[], context: RuleContext): void {
  const seen = new Set<string>();
  for (const [index, { filter, behavior, recursive }] of rules.entries()) {
    if (filter == null) continue;
    const path = cleanPath(filter.trim());
    const key = `${behavior} ${!!recursive} ${path}`;
    if (path === "/" || !path.includes("/") || /[[\]()<>]|\.\./.test(path)) {
      context.invalid([index, "filter"], filter, 'be a path such as "/etc/*.conf", with no brackets and no ".."');
    } else if (seen.has(key)) duplicate(filter, context, [index, "filter"]);
    seen.add(key);
  }
}
