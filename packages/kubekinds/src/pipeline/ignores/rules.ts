import { formatField } from "@kubekinds/runtime/internal";
import type { Candidate, Ignores, UnusedIgnore } from "./ignores.js";

export const RULE_KEYS = ["code", "kind", "name", "namespace", "field"] as const;

/** It accepts an issue that matches all of its keys. In each, `*` stands for any text. */
export type IgnoreRule = { [Key in (typeof RULE_KEYS)[number]]?: string } & {
  /** Where it is written. With none, it is not reported if unused. */
  place?: { file: string; line: number } | undefined;
};

/**
 * The rules share one tree, with an edge for each character of their patterns. An issue follows only the branches that
 * it fits, so the other rules cost it nothing.
 */
interface Node {
  next: Map<string, Node>;
  /** A `*` leads here, so it takes any character and stays. */
  isWildcard: boolean;
  isUsed?: boolean;
}

// The edges that are no character: after a key's pattern, and in place of a key that the rule lacks.
const END = "end";
const ABSENT = "absent";

function insert(root: Node, rule: IgnoreRule): Node {
  const patterns = { ...rule, kind: rule.kind?.toLowerCase() };
  const edges = RULE_KEYS.flatMap((key) => (patterns[key] === undefined ? ABSENT : [...patterns[key], END]));
  return edges.reduce((node, edge) => {
    const child = node.next.get(edge) ?? { next: new Map(), isWildcard: edge === "*" };
    node.next.set(edge, child);
    return child;
  }, root);
}

/** Where the patterns that start at these nodes end, of those that match the text. */
function follow(starts: Iterable<Node>, text: string): Node[] {
  let nodes = new Set(starts);
  for (const edge of [...text, END]) {
    const reached = new Set<Node>();
    for (const node of nodes) {
      // A wildcard may stand for nothing. The loop goes on to a node that is added here.
      const [wildcard, child] = [node.next.get("*"), node.next.get(edge)];
      if (wildcard) nodes.add(wildcard);
      if (child) reached.add(child);
      if (node.isWildcard && edge !== END) reached.add(node);
    }
    nodes = reached;
    if (nodes.size === 0) break;
  }
  return [...nodes];
}

/** The texts that each key's pattern may match. */
function textsOf({ issue, resource }: Candidate): Record<(typeof RULE_KEYS)[number], string[]> {
  const { apiVersion, kind, name, namespace } = resource;
  // A field stands for all that is below it.
  const fields = issue.path.map((_, index) => formatField(issue.path.slice(0, index + 1)));
  return {
    code: [issue.code],
    kind: [kind ?? "", `${apiVersion}/${kind}`].map((text) => text.toLowerCase()),
    name: [name ?? ""],
    namespace: [namespace ?? ""],
    field: fields,
  };
}

export class RuleIgnores implements Ignores {
  readonly #root: Node = { next: new Map(), isWildcard: false };
  readonly #ends: [IgnoreRule, Node][];

  constructor(rules: readonly IgnoreRule[]) {
    this.#ends = rules.map((rule) => [rule, insert(this.#root, rule)]);
  }

  accepts(candidate: Candidate): boolean {
    if (this.#ends.length === 0) return false;
    const texts = textsOf(candidate);
    let ends = [this.#root];
    for (const key of RULE_KEYS) {
      const starts = ends;
      const matching = new Set(texts[key].flatMap((text) => follow(starts, text)));
      ends = [...matching, ...starts.flatMap(({ next }) => next.get(ABSENT) ?? [])];
    }
    for (const end of ends) end.isUsed = true;
    return ends.length > 0;
  }

  *unused(): Generator<UnusedIgnore> {
    for (const [rule, end] of this.#ends) {
      if (!rule.place || end.isUsed) continue;
      const keys = RULE_KEYS.filter((key) => key in rule).map((key) => `${key}=${rule[key]}`);
      yield { ...rule.place, message: `no issue matches the ignore ${keys.join(",")}; remove it` };
    }
  }
}
