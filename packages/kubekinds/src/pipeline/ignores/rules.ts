import { formatField } from "@kubekinds/runtime/internal";
import type { Candidate, Ignores, UnusedIgnore } from "./ignores.js";

export const RULE_KEYS = ["code", "kind", "name", "namespace", "field"] as const;

/** It accepts an issue that matches all of its keys. In each, `*` stands for any text. */
export type IgnoreRule = { [Key in (typeof RULE_KEYS)[number]]?: string } & {
  /** Where it is written. With none, it is not reported if unused. */
  place?: { file: string; line: number } | undefined;
};

/** Takes each part of the pattern at its first place, which is enough for `*` and never backtracks. */
function matches(pattern: string, text: string): boolean {
  const [first = "", ...parts] = pattern.split("*");
  const last = parts.pop();
  if (last === undefined) return text === pattern;
  let offset = first.length;
  for (const part of parts) {
    const index = text.indexOf(part, offset);
    if (index === -1) return false;
    offset = index + part.length;
  }
  return text.startsWith(first) && text.endsWith(last) && text.length - last.length >= offset;
}

function applies(rule: IgnoreRule, { issue, resource }: Candidate): boolean {
  const { apiVersion, kind, name, namespace } = resource;
  const fits = (pattern: string | undefined, ...texts: (string | null)[]): boolean =>
    pattern === undefined || texts.some((text) => matches(pattern, text ?? ""));
  return (
    fits(rule.code, issue.code) &&
    fits(rule.kind?.toLowerCase(), kind?.toLowerCase() ?? "", `${apiVersion}/${kind}`.toLowerCase()) &&
    fits(rule.name, name) &&
    fits(rule.namespace, namespace) &&
    // A field stands for all that is below it.
    (rule.field === undefined ||
      fits(rule.field, ...issue.path.map((_, index) => formatField(issue.path.slice(0, index + 1)))))
  );
}

export class RuleIgnores implements Ignores {
  readonly #rules: readonly IgnoreRule[];
  readonly #used: Set<IgnoreRule> = new Set();

  constructor(rules: readonly IgnoreRule[]) {
    this.#rules = rules;
  }

  accepts(candidate: Candidate): boolean {
    const applying = this.#rules.filter((rule) => applies(rule, candidate));
    for (const rule of applying) this.#used.add(rule);
    return applying.length > 0;
  }

  *unused(): Generator<UnusedIgnore> {
    for (const rule of this.#rules) {
      if (!rule.place || this.#used.has(rule)) continue;
      const keys = RULE_KEYS.filter((key) => key in rule).map((key) => `${key}=${rule[key]}`);
      yield { ...rule.place, message: `no issue matches the ignore ${keys.join(",")}; remove it` };
    }
  }
}
