import { show } from "@kubekinds/runtime/internal";
import { CelFault, celText, celTokens } from "./tokens.js";

export type CelNode =
  | { kind: "literal"; sort: string; text: string }
  | { kind: "name"; name: string }
  | { kind: "select"; operand: CelNode; field: string; isOptional: boolean }
  /** A method's name starts with a dot, and its first operand is the receiver. */
  | { kind: "call"; name: string; operands: CelNode[] }
  /** Besides the usual signs: `[]`, `[?]`, `?:`, and `?` before an optional entry. */
  | { kind: "operator"; name: string; operands: CelNode[] }
  | { kind: "list" | "map"; keys: CelNode[]; values: CelNode[] }
  | { kind: "object"; type: CelNode; values: CelNode[] };

const MAX_DEPTH = 250;
const NAME = /^(?!(?:true|false|null|in)$)[a-z_]\w*$|^`./i;
/** From the loosest to the tightest. */
const OPERATORS = [/^\|\|$/, /^&&$/, /^(?:[<>]=?|[=!]=|in)$/, /^[-+]$/, /^[*/%]$/];

function literal(token: string): CelNode | undefined {
  const of = (sort: string, text = token): CelNode => ({ kind: "literal", sort, text });
  if (token === "null") return of("null");
  if (token === "true" || token === "false") return of("bool");
  if (/^b?r?["']/i.test(token)) return of(/^b/i.test(token) ? "bytes" : "string", celText(token));
  if (!/^\.?\d/.test(token)) return undefined;
  return of(/u$/i.test(token) ? "uint" : /^(?:0x.*|\d+)$/i.test(token) ? "int" : "double");
}

function operator(name: string, ...operands: CelNode[]): CelNode {
  return { kind: "operator", name, operands };
}

class Parser {
  readonly #tokens: string[];
  #position = 0;
  #depth = 0;

  constructor(tokens: string[]) {
    this.#tokens = tokens;
  }

  whole(): CelNode {
    const node = this.#expression();
    if (this.#peek()) throw this.#unexpected();
    return node;
  }

  #peek(): string {
    return this.#tokens[this.#position] ?? "";
  }

  #accept(token: string): boolean {
    if (this.#peek() !== token) return false;
    this.#position++;
    return true;
  }

  #unexpected(): CelFault {
    return new CelFault(this.#peek() ? `${show(this.#peek())} is out of place` : "it ends too soon");
  }

  #expect(token: string): void {
    if (!this.#accept(token)) throw this.#unexpected();
  }

  #name(): string {
    const name = this.#peek();
    if (!NAME.test(name)) throw this.#unexpected();
    this.#position++;
    return name;
  }

  #expression(end?: string): CelNode {
    if (++this.#depth > MAX_DEPTH) throw new CelFault(`it nests more than ${MAX_DEPTH} deep`);
    let node = this.#operation(0);
    if (this.#accept("?")) {
      const first = this.#operation(0);
      this.#expect(":");
      node = operator("?:", node, first, this.#expression());
    }
    if (end) this.#expect(end);
    this.#depth--;
    return node;
  }

  #operation(level: number): CelNode {
    const signs = OPERATORS[level];
    if (!signs) return this.#unary();
    let node = this.#operation(level + 1);
    for (let sign = this.#peek(); signs.test(sign); sign = this.#peek()) {
      this.#position++;
      const right = this.#operation(level + 1);
      // A chain of && or || is flat, as it may be of any length.
      if (level < 2 && node.kind === "operator" && node.name === sign) node.operands.push(right);
      else node = operator(sign, node, right);
    }
    return node;
  }

  #unary(): CelNode {
    let [nots, minuses] = [0, 0];
    while (this.#accept("!")) nots++;
    while (this.#accept("-")) minuses++;
    let node = this.#member();
    // The server cancels a pair of signs before it looks at types, and reads a sign as part of a number.
    if (minuses % 2 && !(node.kind === "literal" && /^(?:int|double)$/.test(node.sort))) node = operator("-", node);
    return nots % 2 ? operator("!", node) : node;
  }

  #member(): CelNode {
    let node = this.#primary();
    for (;;) {
      if (this.#accept(".")) {
        const isOptional = this.#accept("?");
        const field = this.#name();
        node =
          !isOptional && this.#accept("(")
            ? { kind: "call", name: `.${field}`, operands: [node, ...this.#arguments()] }
            : { kind: "select", operand: node, field, isOptional };
      } else if (this.#accept("[")) node = operator(this.#accept("?") ? "[?]" : "[]", node, this.#expression("]"));
      else if ((node.kind === "name" || node.kind === "select") && this.#accept("{"))
        node = { kind: "object", type: node, values: this.#entries("}", () => this.#name()).values };
      else return node;
    }
  }

  #primary(): CelNode {
    const node = literal(this.#peek());
    if (node) {
      this.#position++;
      return node;
    }
    if (this.#accept("(")) return this.#expression(")");
    if (this.#accept("[")) return { kind: "list", ...this.#entries<CelNode>("]") };
    if (this.#accept("{")) return { kind: "map", ...this.#entries("}", () => this.#expression()) };
    this.#accept(".");
    const name = this.#name();
    return this.#accept("(") ? { kind: "call", name, operands: this.#arguments() } : { kind: "name", name };
  }

  /** The inside of a list, a map or an object, and its end. A comma may come last, and even alone. */
  #entries<Key>(end: string, readKey?: () => Key): { keys: Key[]; values: CelNode[] } {
    const [keys, values]: [Key[], CelNode[]] = [[], []];
    if (!this.#accept(",")) {
      while (this.#peek() !== end) {
        const isOptional = this.#accept("?");
        if (readKey) {
          keys.push(readKey());
          this.#expect(":");
        }
        values.push(isOptional ? operator("?", this.#expression()) : this.#expression());
        if (!this.#accept(",")) break;
      }
    }
    this.#expect(end);
    return { keys, values };
  }

  #arguments(): CelNode[] {
    const nodes: CelNode[] = [];
    if (this.#accept(")")) return nodes;
    do nodes.push(this.#expression());
    while (this.#accept(","));
    this.#expect(")");
    return nodes;
  }
}

export function parseCel(expression: string): CelNode {
  return new Parser(celTokens(expression)).whole();
}
