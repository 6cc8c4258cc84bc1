import { InputError } from "../input-error.js";
import { backtracksLinearly } from "./backtracking.js";
import { writeNative } from "./native.js";
import { type PatternNode, parsePattern } from "./syntax.js";

/** V8 refuses to compile a literal much larger than this. */
const MAX_NATIVE_LENGTH = 20_000;

/**
 * Where a pattern is not anchored, a repeat at that edge need match only as often as it must: a text holds `[a-z]+:` if
 * it holds `[a-z]:`, and the search for the second is linear.
 */
function trimEdge(node: PatternNode, edge: 0 | -1): PatternNode {
  if (node.kind === "repeat") return node.min === 0 ? { kind: "sequence", parts: [] } : { ...node, max: node.min };
  if (node.kind === "choice") return { ...node, parts: node.parts.map((part) => trimEdge(part, edge)) };
  const outermost = node.kind === "sequence" && node.parts.at(edge);
  return outermost ? { ...node, parts: node.parts.with(edge, trimEdge(outermost, edge)) } : node;
}

/** A JavaScript literal that matches the same texts in linear time, if one can be proved to. */
function nativeForm(pattern: string): string | undefined {
  const tree = trimEdge(trimEdge(parsePattern(pattern), 0), -1);
  const literal = writeNative(tree);
  return literal.length <= MAX_NATIVE_LENGTH && backtracksLinearly(tree) ? literal : undefined;
}

/** CRDs repeat a few patterns hundreds of times. */
const nativeForms = new Map<string, string | undefined>();
const MAX_REMEMBERED = 1000;

/**
 * A pure expression for an object whose `test(text)` searches as RE2 does, in linear time. `use` gives the identifier
 * for an export of @kubekinds/crd-runtime. Throws if RE2 refuses the pattern.
 */
export function compilePattern(pattern: string, use: (name: string) => string): string {
  if (nativeForms.size > MAX_REMEMBERED) nativeForms.clear();
  if (!nativeForms.has(pattern)) nativeForms.set(pattern, nativeForm(pattern));
  return nativeForms.get(pattern) ?? `/*#__PURE__*/ ${use("linearPattern")}(${JSON.stringify(pattern)})`;
}

/** Runs something that parses a CRD's pattern, and blames the pattern if that fails. */
export function readingPattern<T>(pattern: string, read: (pattern: string) => T): T {
  try {
    return read(pattern);
  } catch (error) {
    throw new InputError(`the pattern ${JSON.stringify(pattern)} is not valid: ${(error as Error).message}`);
  }
}
