// Reads the syntax of Go's text/template.
import { TemplateError } from "./template-error.js";

/** A number is a float64, and a bigint is an int. */
type Constant = null | boolean | number | bigint | string;

export type Operand = (
  | { type: "constant"; value: Constant }
  | { type: "function" | "variable"; name: string }
  | { type: "dot" }
  | { type: "group"; pipeline: Pipeline }
) & { fields: string[] };

export interface Pipeline {
  /** The variables that it declares or, with `isAssignment`, sets. */
  variables: string[];
  isAssignment: boolean;
  commands: Operand[][];
}

export type Node = (
  | { type: "text"; text: string }
  | { type: "print"; pipeline: Pipeline }
  | { type: "if" | "with" | "range"; pipeline: Pipeline; body: Node[]; otherwise: Node[] }
  | { type: "template"; name: string; pipeline: Pipeline | undefined }
  | { type: "break" | "continue" }
) & { offset: number };

export interface Template {
  body: Node[];
  defined: Map<string, Node[]>;
}

const STRING = /"(?:[^"\\\n]|\\.)*"|`[^`]*`|'(?:[^'\\\n]|\\.)+'/y;
const NUMBER = /[+-]?(?:0x[\da-f_]*\.?[\da-f_]*p[+-]?\d+|0[xob][\da-f_]+|(?:\d[\d_]*\.?\d*|\.\d+)(?:e[+-]?\d+)?)/iy;
const NAME = /[\p{L}_][\p{L}\d_]*/uy;
const VARIABLE = /\$[\p{L}\d_]*/uy;
const FIELD = /\.[\p{L}_][\p{L}\d_]*/uy;
const DECLARATION = /\s*(\$[\p{L}\d_]*)\s*(?:,\s*(\$[\p{L}\d_]*)\s*)?(:?=)/uy;
const CLOSE = /\s+-\}\}\s*|\s*\}\}/y;
const COMMAND_END = /(?=\s+-\}\}|\s*(?:\}\}|[|)]))/y;
const KEYWORD = /\s*(if|with|range|else|end|define|block|template|break|continue)(?![\p{L}\d_])/uy;
const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };
const CONSTANTS: Map<string, Constant> = new Map(Object.entries({ true: true, false: false, nil: null }));

function unquote(literal: string): string {
  if (literal[0] === "`") return literal.slice(1, -1).replaceAll("\r", "");
  return literal.slice(1, -1).replace(/\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[0-7]{3}|.)/g, (_, code) => {
    if (code.length > 1) return String.fromCodePoint(code < "8" ? parseInt(code, 8) : parseInt(code.slice(1), 16));
    if (code === "\\" || code === literal[0] || ESCAPES[code]) return ESCAPES[code] ?? code;
    throw new TemplateError(`\\${code} is no escape in a quoted string; write \\\\${code}`);
  });
}

function numberOf(literal: string): number | bigint {
  const digits = literal.replace(/^[+-]|_/g, "");
  const [, whole, fraction = "", exponent] = /^0x(\w*)\.?(\w*)p(.*)/i.exec(digits) ?? [];
  const size = exponent
    ? parseInt(whole + fraction, 16) * 2 ** (Number(exponent) - 4 * fraction.length)
    : /^[^xX]*[.eE]/.test(digits)
      ? Number(digits)
      : BigInt(digits.replace(/^0(?=\d)/, "0o"));
  return literal[0] === "-" ? -size : size;
}

/** @throws {TemplateError} also for a function or a variable that does not exist, as Go does before it runs anything. */
export function parse(text: string, checkFunction: (name: string) => void): Template {
  const defined = new Map<string, Node[]>();
  let [position, offset] = [0, 0];
  let declared = ["$"];

  function take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = position;
    const match = pattern.exec(text);
    if (match) position = pattern.lastIndex;
    return match;
  }

  function fail(message?: string): never {
    const next = /\S/.exec(text.slice(position))?.[0];
    const hint = next === "-" ? '; read a key that has one with index, as in index . "a-b"' : "";
    throw new TemplateError(message ?? (next ? `${JSON.stringify(next)} is out of place${hint}` : "{{ has no }}"));
  }

  const expect = (pattern: RegExp): string => take(pattern)?.[0] ?? fail();
  const known = (name: string): string => (declared.includes(name) ? name : fail(`${name} is not declared`));

  function operand(): Operand {
    const fields: string[] = [];
    const chained = (term: Operand): Operand => {
      for (let field = take(FIELD); field; field = take(FIELD)) fields.push(field[0].slice(1));
      return term;
    };
    const constant = (value: Constant): Operand => ({ type: "constant", value, fields });
    const literal = take(STRING)?.[0];
    if (literal) return constant(literal[0] === "'" ? BigInt(unquote(literal).codePointAt(0) ?? 0) : unquote(literal));
    const number = take(NUMBER)?.[0];
    if (number) return constant(numberOf(number));
    const variable = take(VARIABLE)?.[0];
    if (variable) return chained({ type: "variable", name: known(variable), fields });
    if (take(/\(/y)) return chained({ type: "group", pipeline: pipeline(/\s*\)/y), fields });
    if (take(/(?=\.[\p{L}_])|\./uy)) return chained({ type: "dot", fields });
    const name = expect(NAME);
    if (CONSTANTS.has(name)) return constant(CONSTANTS.get(name) ?? null);
    checkFunction(name);
    return chained({ type: "function", name, fields });
  }

  function pipeline(end: RegExp, isRange: boolean = false): Pipeline {
    const [, first, second, sign] = take(DECLARATION) ?? [];
    if (second && !isRange) fail("only range declares two variables");
    const variables = [first ?? [], second ?? []].flat();
    for (const name of variables) sign === "=" ? known(name) : declared.push(name);
    const commands: Operand[][] = [];
    do {
      const command: Operand[] = [];
      while (!take(COMMAND_END)) {
        expect(command.length > 0 ? /\s+/y : /\s*/y);
        command.push(operand());
      }
      if (command.length > 0) commands.push(command);
      else if (commands.length === 0 || text[position] === "|") fail("a value is missing");
    } while (take(/\s*\|/y));
    expect(end);
    return { variables, isAssignment: sign === "=", commands };
  }

  function control(type: "if" | "with" | "range", isInLoop: boolean): Node {
    const [start, outer] = [offset, declared.length];
    const condition = pipeline(CLOSE, type === "range");
    const [body, ending] = list(isInLoop || type === "range", "else", "end");
    let otherwise: Node[] = [];
    if (ending === "else" && type !== "range" && take(new RegExp(`\\s+${type}\\b`, "y")))
      otherwise = [control(type, isInLoop)];
    else if (ending === "else") {
      expect(CLOSE);
      [otherwise] = list(isInLoop, "end");
    }
    declared.length = outer;
    return { type, pipeline: condition, body, otherwise, offset: start };
  }

  function named(keyword: string): Node[] {
    expect(/\s*/y);
    const [name, start] = [unquote(expect(STRING)), offset];
    const argument = (keyword === "define" ? expect(CLOSE) : take(CLOSE)) ? undefined : pipeline(CLOSE);
    if (keyword !== "template") {
      const outer = declared;
      declared = ["$"];
      defined.set(name, list(false, "end")[0]);
      declared = outer;
    }
    return keyword === "define" ? [] : [{ type: "template", name, pipeline: argument, offset: start }];
  }

  /** Reads up to one of the endings, and gives which. With none, it reads to the end of the text. */
  function list(isInLoop: boolean, ...endings: string[]): [Node[], string?] {
    const nodes: Node[] = [];
    for (;;) {
      const [start, open] = [position, text.indexOf("{{", position)];
      const before = text.slice(position, open < 0 ? undefined : open);
      if (open < 0 && endings.length > 0) fail("an {{end}} is missing");
      if (open < 0) return [[...nodes, { type: "text", text: before, offset: start }]];
      [offset, position] = [open, open + 2];
      nodes.push({ type: "text", text: take(/-\s/y) ? before.trimEnd() : before, offset: start });
      if (take(/\/\*[^*]*(?:\*(?!\/)[^*]*)*\*\/(?:\s-\}\}\s*|\}\})/y)) continue;
      const keyword = take(KEYWORD)?.[1];
      if (keyword === "else" || keyword === "end") {
        if (!endings.includes(keyword)) fail(`this {{${keyword}}} belongs to nothing`);
        if (keyword === "end") expect(CLOSE);
        return [nodes, keyword];
      }
      if (keyword === "break" || keyword === "continue") {
        if (!isInLoop) fail(`{{${keyword}}} is outside a range`);
        expect(CLOSE);
        nodes.push({ type: keyword, offset });
      } else if (keyword === "if" || keyword === "with" || keyword === "range") nodes.push(control(keyword, isInLoop));
      else if (keyword) nodes.push(...named(keyword));
      else nodes.push({ type: "print", offset, pipeline: pipeline(CLOSE) });
    }
  }

  try {
    return { body: list(false)[0], defined };
  } catch (error) {
    const fault = error instanceof SyntaxError ? new TemplateError("a number is malformed") : error;
    if (fault instanceof TemplateError) fault.offset = offset;
    throw fault;
  }
}
