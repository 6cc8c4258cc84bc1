// Parses a rule with cel-js. A few spellings that the API server takes and cel-js does not are rewritten first.
import { type ASTNode, Environment } from "@marcbachmann/cel-js";

export type Node = ASTNode;

/** A rule that is malformed, ill-typed or past a limit. */
export class RuleError extends Error {}

/** The API server's limits. */
export const MAX_DEPTH = 250;
const MAX_LENGTH = 100_000;

/** `?item` becomes `MARK ? 0 : item`, which parses wherever an item can stand. */
const OPTIONAL_MARK = "__optional_entry__";

const COMMENT = String.raw`//[^\n]*`;
// An unclosed string runs to the end, so that no text is scanned twice.
const RAW_STRING = String.raw`[bB]?[rR](?:"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|"[^"\n]*"?|'[^'\n]*'?)`;
const STRING = String.raw`[bB]?(?<quote>"""|'''|"|')(?:\\[^]?|[^\\])*?(?:\k<quote>|$)`;
const NUMBER = String.raw`\d+\.\d+|\.\d+`;
const TOKEN = [COMMENT, RAW_STRING, STRING, NUMBER, String.raw`\w+|\S|\f`].join("|");

function rewriteString(token: string): string {
  const [opening = "", bytes = "", raw, quote = ""] = /^(b?)(r?)("""|'''|"|')/i.exec(token) ?? [];
  if (token.length < opening.length + quote.length || !token.endsWith(quote)) return token;
  let body = token.slice(opening.length, -quote.length).replace(/\r\n?/g, "\n");
  if (raw) body = body.replaceAll("\\", "\\\\");
  if (bytes) body = body.replace(/[\u0080-\uffff]+/g, (run) => encodeURIComponent(run).replaceAll("%", "\\x"));
  return bytes + quote + body + quote;
}

function rewrite(rule: string): string {
  let previous = "";
  return rule.replace(new RegExp(TOKEN, "g"), (token) => {
    if (token.startsWith("//") || token === "\f") return " ";
    const before = previous;
    previous = token;
    if (token === "?" && /^[[{,]$/.test(before)) return `${OPTIONAL_MARK} ? 0 : `;
    // A leading dot says that a name is global, as every name here is.
    if (token === "." && (before === "in" || !/[\w)\]}"']$/.test(before))) return " ";
    if (/^\.\d/.test(token)) return `0${token}`;
    return /^[br]{0,2}["']/i.test(token) ? rewriteString(token) : token;
  });
}

let environment: Environment | undefined;

export function parseRule(rule: string): Node {
  if (rule.length > MAX_LENGTH) throw new RuleError(`it is longer than ${MAX_LENGTH} characters`);
  environment ??= new Environment({
    enableOptionalTypes: true,
    limits: { maxDepth: MAX_DEPTH, maxListElements: MAX_LENGTH, maxMapEntries: MAX_LENGTH },
  });
  try {
    return environment.parse(rewrite(rule)).ast;
  } catch (error) {
    if (error instanceof RangeError) throw new RuleError(`it nests more than ${MAX_DEPTH} deep`);
    throw new RuleError(`it does not parse: ${(error as Error).message.split("\n", 1)[0]}`);
  }
}

/** The item, where the node is `?item` in a list, a map or an index. */
export function optionalEntry(node: Node): Node | undefined {
  return node.op === "?:" && node.args[0].op === "id" && node.args[0].args === OPTIONAL_MARK ? node.args[2] : undefined;
}

/** `a.b.c` as text, where the node is no more than that. */
export function dottedName(node: Node): string | undefined {
  if (node.op === "id") return node.args;
  const start = node.op === "." && dottedName(node.args[0]);
  return start ? `${start}.${node.args[1]}` : undefined;
}

export function mentions(root: Node, name: string): boolean {
  const pending: unknown[] = [root];
  for (const item of pending) {
    if (Array.isArray(item)) for (const part of item) pending.push(part);
    else if (typeof item === "object" && item !== null && "op" in item) {
      const node = item as Node;
      if (node.op === "id" && node.args === name) return true;
      pending.push(node.args);
    }
  }
  return false;
}
