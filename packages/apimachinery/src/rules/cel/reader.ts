// Reads an expression once, from left to right, and works out types as it goes. It finds faults of syntax, unknown
// names and operands that cannot go together. It does not match arguments to functions, or estimate cost.
import { show } from "@kubekinds/runtime/internal";
import { celResult } from "./functions.js";
import { CelFault } from "./tokens.js";
import { type CelScope, type CelType, celSort } from "./types.js";

const MAX_DEPTH = 250;
const NAME = /^(?!(?:true|false|null|in)$)[a-z_]\w*$|^`./i;
/** Types are values too. The last four only begin the names of types. */
const TYPE_NAME =
  /^(?:bool|u?int|double|string|bytes|list|map|type|dyn|(?:null|optional)_type|google|net|kubernetes|apiserver)$/;
const PREDICATE_MACRO = /^(?:all|exists|exists_one|existsOne)$/;
const OTHER_MACRO = /^(?:map|filter|sortBy|optMap|optFlatMap|transform(?:List|Map|MapEntry))$/;
/** From the loosest to the tightest. */
const OPERATORS = [/^\|\|$/, /^&&$/, /^(?:[<>]=?|[=!]=|in)$/, /^[-+]$/, /^[*/%]$/];

/** Whether the server would hold the type against an operand. */
function isFirm(type: CelType): boolean {
  return type !== "dyn" && type !== "unknown" && type !== "null";
}

function isNumber(type: CelType): boolean {
  return type === "int" || type === "uint" || type === "double";
}

function needBool(type: CelType, operator: string): "bool" {
  if (isFirm(type) && type !== "bool") throw new CelFault(`"${operator}" needs bool, not ${celSort(type)}`);
  return "bool";
}

function combine(operator: string, left: CelType, right: CelType): CelType {
  if (operator === "&&" || operator === "||") return needBool(left, operator) && needBool(right, operator);
  if (operator === "in") return "bool";
  const ordersNumbers = /[<>]/.test(operator) && isNumber(left) && isNumber(right);
  if (isFirm(left) && isFirm(right) && celSort(left) !== celSort(right) && !ordersNumbers)
    throw new CelFault(`"${operator}" does not take ${celSort(left)} with ${celSort(right)}`);
  if (/[<>=]/.test(operator)) return "bool";
  return [left, right].find((type) => type === "string" || isNumber(type)) ?? "unknown";
}

function literalType(token: string): CelType | undefined {
  if (token === "null") return "null";
  if (token === "true" || token === "false") return "bool";
  if (/^b?r?["']/i.test(token)) return /^b/i.test(token) ? "bytes" : "string";
  if (!/^\.?\d/.test(token)) return undefined;
  return /u$/i.test(token) ? "uint" : /^(?:0x.*|\d+)$/i.test(token) ? "int" : "double";
}

function elementOf(type: CelType): CelType {
  return typeof type === "object" && type.sort !== "object" ? type.element : "unknown";
}

function fieldOf(type: CelType, name: string): CelType {
  if (type === "dyn") return type;
  if (!isFirm(type) || name.startsWith("`")) return "unknown";
  if (celSort(type) === "map") return elementOf(type);
  const field = typeof type === "object" && type.sort === "object" && type.field(name);
  if (!field) throw new CelFault(`the ${celSort(type)} before it has no field ${show(name)}`);
  return field;
}

export class CelReader {
  readonly #tokens: string[];
  #scope: CelScope;
  #position = 0;
  #depth = 0;

  constructor(tokens: string[], scope: CelScope) {
    this.#tokens = tokens;
    this.#scope = scope;
  }

  read(): CelType {
    const type = this.#expression();
    if (this.#peek()) throw this.#unexpected();
    return type;
  }

  #peek(offset = 0): string {
    return this.#tokens[this.#position + offset] ?? "";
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

  #expression(): CelType {
    if (++this.#depth > MAX_DEPTH) throw new CelFault(`it nests more than ${MAX_DEPTH} deep`);
    let type = this.#operation(0);
    if (this.#accept("?")) {
      needBool(type, "?");
      const first = this.#operation(0);
      this.#expect(":");
      const second = this.#expression();
      if (isFirm(first) && isFirm(second) && celSort(first) !== celSort(second))
        throw new CelFault(`one branch of "?" gives ${celSort(first)}, and the other ${celSort(second)}`);
      type = first === second ? first : "unknown";
    }
    this.#depth--;
    return type;
  }

  #operation(level: number): CelType {
    const operators = OPERATORS[level];
    if (!operators) return this.#unary();
    let type = this.#operation(level + 1);
    for (let operator = this.#peek(); operators.test(operator); operator = this.#peek()) {
      this.#position++;
      type = combine(operator, type, this.#operation(level + 1));
    }
    return type;
  }

  #unary(): CelType {
    let [nots, minuses] = [0, 0];
    while (this.#accept("!")) nots++;
    while (this.#accept("-")) minuses++;
    const type = this.#member();
    // The server cancels a pair of signs before it looks at types.
    if (nots % 2) return needBool(type, "!");
    return minuses % 2 && !isNumber(type) ? "unknown" : type;
  }

  #member(): CelType {
    let type = this.#primary();
    for (;;) {
      if (this.#accept(".")) {
        const isOptional = this.#accept("?");
        const name = this.#name();
        type = this.#accept("(") ? this.#method(name, type) : fieldOf(type, name);
        if (isOptional) type = "unknown";
      } else if (this.#accept("[")) {
        const isOptional = this.#accept("?");
        this.#expression();
        this.#expect("]");
        type = isOptional ? "unknown" : elementOf(type);
      } else if (type === "unknown" && this.#accept("{")) this.#entries("}", () => this.#name());
      else return type;
    }
  }

  #primary(): CelType {
    const literal = literalType(this.#peek());
    if (literal) {
      this.#position++;
      return literal;
    }
    if (this.#accept("(")) {
      const type = this.#expression();
      this.#expect(")");
      return type;
    }
    if (this.#accept("[")) {
      this.#entries("]");
      return { sort: "list", element: "unknown" };
    }
    if (this.#accept("{")) {
      this.#entries("}", () => this.#expression());
      return { sort: "map", element: "unknown" };
    }
    this.#accept(".");
    return this.#reference(this.#name());
  }

  /** The inside of a list, a map or an object, and its end. */
  #entries(end: string, readKey?: () => unknown): void {
    do {
      if (this.#peek() === end || this.#peek() === ",") continue;
      this.#accept("?");
      if (readKey?.()) this.#expect(":");
      this.#expression();
    } while (this.#accept(","));
    this.#expect(end);
  }

  #reference(name: string): CelType {
    if (this.#accept("(")) return this.#call(name);
    const qualified = this.#peek() === "." && this.#peek(2) === "(" && `${name}.${this.#peek(1)}`;
    if (qualified && (qualified === "cel.bind" || celResult(qualified))) {
      this.#position += 3;
      return qualified === "cel.bind" ? this.#macro(qualified, "unknown") : this.#call(qualified);
    }
    const type = this.#scope(name) ?? (TYPE_NAME.test(name) && "unknown");
    if (!type) throw new CelFault(`there is no variable ${show(name)}`);
    return type;
  }

  #method(name: string, receiver: CelType): CelType {
    return PREDICATE_MACRO.test(name) || OTHER_MACRO.test(name) ? this.#macro(name, receiver) : this.#call(name);
  }

  #arguments(): CelType {
    let last: CelType;
    do last = this.#expression();
    while (this.#accept(","));
    this.#expect(")");
    return last;
  }

  #call(name: string): CelType {
    const result = celResult(name);
    if (!result) throw new CelFault(`there is no function ${show(name)}`);
    if (!this.#accept(")")) this.#arguments();
    if (name === "has" && (this.#peek(-2) === "]" || this.#peek(-3) === "("))
      throw new CelFault(`has() needs a field, as in has(a.b); for a key, write 'b' in a`);
    return result;
  }

  #macro(name: string, range: CelType): CelType {
    const isPredicate = PREDICATE_MACRO.test(name);
    const variables = new Map<string, CelType>();
    const first = this.#name();
    this.#expect(",");
    if ((isPredicate || name.startsWith("transform")) && this.#peek(1) === ",") {
      variables.set(first, "unknown").set(this.#name(), elementOf(range));
      this.#position++;
    } else variables.set(first, celSort(range) === "list" ? elementOf(range) : "unknown");
    const outer = this.#scope;
    this.#scope = (variable) => variables.get(variable) ?? outer(variable);
    const body = this.#arguments();
    this.#scope = outer;
    return isPredicate ? needBool(body, name) : "unknown";
  }
}
