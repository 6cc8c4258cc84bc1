// Runs Go templates as Argo CD does. helm cannot: it has no missingkey=error, hides <no value>, and has other functions.
import { ensure } from "@kubekinds/cluster/internal";
import { didYouMean, nearest } from "@kubekinds/runtime/internal";
import { type Node, type Operand, type Pipeline, parse, type Template } from "../../go-template/parse.js";
import { TemplateError } from "../../go-template/template-error.js";
import { checkArguments, FUNCTIONS } from "./functions.js";
import { NOT_RUN, RUN_BY_HELM, Sprig } from "./sprig.js";
import {
  type Dict,
  describe,
  entriesOf,
  isCollection,
  isDict,
  isEmpty,
  isOfStrings,
  type Key,
  print,
  sortedEntries,
  type Value,
  type Written,
  writtenAt,
} from "./values.js";

/** A value that a template read from the parameters. */
export type Read = [value: Value, written: Written | undefined];

/** A part of a template's result, made at `offset` in the template, after `readCount` reads. */
export interface Piece {
  text: string;
  offset: number;
  isLiteral: boolean;
  readCount: number;
}

export interface Rendering {
  pieces: Piece[];
  reads: Read[];
}

/** For all the templates of one set. A step is an action, a value that is handled, or 64 characters. */
const MAX_STEPS = 5_000_000;
const MAX_CHARACTERS = 50_000_000;
const MAX_CALL_DEPTH = 1000;
/** They cost the same, however large the map or list that they look in. */
const LOOKUPS = new Set(["index", "get", "hasKey", "dig", "len"]);

/** Go does not take an int64 for an int, so `trunc (sub 63 1)` fails. */
const GIVES_INT64 = /^(?:add1?|sub|mul|div|mod|max|min|biggest|int64)$/;
const TAKES_INT = /^(?:trunc|n?indent|substr|repeat|until(?:Step)?|abbrev(?:both)?|wrap|slugify)$/;

function isInt64(operand: Operand | undefined, scope: Scope): boolean {
  if (operand?.type === "group") return isInt64(operand.pipeline.commands.at(-1)?.[0], scope);
  if (operand?.type === "variable") return variableOf(operand.name, scope).isInt64 === true;
  return operand?.type === "function" && GIVES_INT64.test(operand.name);
}

function checkFunction(name: string): void {
  if (name === "and" || name === "or" || FUNCTIONS.has(name) || RUN_BY_HELM.has(name) || NOT_RUN.has(name)) return;
  const hint = didYouMean(nearest(name, [...FUNCTIONS.keys(), ...RUN_BY_HELM]));
  throw new TemplateError(`Argo CD has no function ${name}, and a parameter is written .${name}${hint}`);
}

interface Variable {
  name: string;
  value: Value;
  isInt64?: boolean;
}

interface Scope extends Rendering {
  template: Template;
  variables: Variable[];
  depth: number;
}

export class GoTemplates {
  readonly #parsed: Map<string, Template> = new Map();
  readonly #sprig: Sprig = new Sprig();
  #steps = 0;
  #characters = 0;

  /** `missingKey` is the value of Go's option. */
  constructor(private readonly missingKey: string | undefined) {}

  /** @throws {TemplateError} */
  async render(text: string, parameters: Dict): Promise<Rendering> {
    const template = ensure(this.#parsed, text, () => parse(text, checkFunction));
    const rendering: Rendering = { pieces: [], reads: [[parameters, undefined]] };
    const variables = [{ name: "$", value: parameters }];
    await this.#run(template.body, parameters, { ...rendering, template, variables, depth: 0 });
    return rendering;
  }

  /** Counts a text that goes into an Application. */
  chargeOutput(text: string): void {
    this.#characters += text.length;
    if (this.#characters > MAX_CHARACTERS)
      throw new TemplateError(`its templates give over ${MAX_CHARACTERS} characters`, true);
  }

  /** Counts the work of handling a value. */
  charge(value: Value): void {
    this.#steps += 1 + (typeof value === "string" ? value.length / 64 : 0);
    if (this.#steps > MAX_STEPS) throw new TemplateError(`its templates take over ${MAX_STEPS} steps`, true);
    if (isCollection(value)) for (const item of value.values()) this.charge(item);
  }

  /** Gives the `break` or `continue` that ended it. */
  async #run(nodes: readonly Node[], dot: Value, scope: Scope): Promise<string | undefined> {
    for (const node of nodes) {
      try {
        const jump = await this.#step(node, dot, scope);
        if (jump) return jump;
      } catch (error) {
        if (error instanceof TemplateError) error.offset ??= node.offset;
        throw error;
      }
    }
    return undefined;
  }

  async #step(node: Node, dot: Value, scope: Scope): Promise<string | undefined> {
    if (node.type === "text" || node.type === "print") {
      const value = node.type === "text" ? node.text : await this.#pipeline(node.pipeline, dot, scope);
      this.charge(value);
      const isLiteral = node.type === "text";
      const text = isLiteral || node.pipeline.variables.length === 0 ? print(value ?? "<no value>") : "";
      this.chargeOutput(text);
      if (text) scope.pieces.push({ text, offset: node.offset, isLiteral, readCount: scope.reads.length });
      return undefined;
    }
    if (node.type === "template") {
      const body = scope.template.defined.get(node.name);
      if (!body) throw new TemplateError(`no template is defined as ${JSON.stringify(node.name)}`);
      if (scope.depth >= MAX_CALL_DEPTH)
        throw new TemplateError(`its templates call each other over ${MAX_CALL_DEPTH} deep`, true);
      this.charge(null);
      const value = await (node.pipeline && this.#pipeline(node.pipeline, dot, scope));
      return this.#run(body, value, { ...scope, variables: [{ name: "$", value }], depth: scope.depth + 1 });
    }
    if (!("body" in node)) return node.type;
    const outer = scope.variables.length;
    const value = await this.#pipeline(node.pipeline, dot, scope);
    const isRange = node.type === "range";
    if (isRange && value !== undefined && !isCollection(value) && typeof value !== "bigint")
      throw new TemplateError(`range cannot go over ${describe(value)}`);
    let jump: string | undefined;
    if (isEmpty(value)) jump = await this.#run(node.otherwise, dot, scope);
    else if (isRange) await this.#range(value, node.pipeline.variables, node.body, scope);
    else jump = await this.#run(node.body, node.type === "with" ? value : dot, scope);
    scope.variables.length = outer;
    return jump;
  }

  async #range(over: Value, names: readonly string[], body: readonly Node[], scope: Scope): Promise<void> {
    const entries = isDict(over) ? sortedEntries(over) : entriesOf(over);
    if (typeof over === "bigint" && names.length > 1)
      throw new TemplateError("a range over an integer has one variable");
    // A loop that breaks at once has still listed them all.
    this.#steps += entries.length;
    const outer = scope.variables.length;
    for (let count = 0; count < (typeof over === "bigint" ? over : entries.length); count++) {
      const [key, item] = entries[count] ?? [count, BigInt(count)];
      const values = names.length > 1 ? [isDict(over) ? key : BigInt(count), item] : [item];
      for (const [index, name] of names.entries()) variableOf(name, scope).value = values[index];
      noteRead(over, key, item, scope);
      if ((await this.#run(body, item, scope)) === "break") break;
      scope.variables.length = outer;
    }
  }

  async #pipeline({ variables, isAssignment, commands }: Pipeline, dot: Value, scope: Scope): Promise<Value> {
    let piped: Value[] = [];
    for (const [first, ...operands] of commands as [Operand, ...Operand[]][]) {
      if (first.type === "constant" && first.value === null) throw new TemplateError("nil can only be an argument");
      // From one command to the next, null becomes a missing value.
      piped = [(await this.#command(first, operands, piped, dot, scope)) ?? undefined];
    }
    const [value] = piped;
    for (const name of variables) {
      const variable = { name, value, isInt64: isInt64(commands.at(-1)?.[0], scope) };
      if (isAssignment) Object.assign(variableOf(name, scope), variable);
      else scope.variables.push(variable);
    }
    return value;
  }

  async #command(first: Operand, operands: Operand[], piped: Value[], dot: Value, scope: Scope): Promise<Value> {
    this.charge(null);
    let value = dot;
    if (first.type === "function") value = await this.#call(first.name, operands, piped, dot, scope);
    else if (operands.length + piped.length > 0) throw new TemplateError("only a function can be given arguments");
    else if (first.type === "constant") value = first.value;
    else if (first.type === "group") value = await this.#pipeline(first.pipeline, dot, scope);
    else if ("name" in first) value = variableOf(first.name, scope).value;
    return first.fields.reduce((parent: Value, key) => this.#field(parent, key, scope), value);
  }

  #field(parent: Value, key: string, scope: Scope): Value {
    if (parent === undefined && this.missingKey !== "error") return undefined;
    if (!isDict(parent)) throw new TemplateError(`.${key} cannot be read from ${describe(parent)}`);
    if (parent.has(key)) return noteRead(parent, key, parent.get(key), scope);
    if (this.missingKey === "error")
      throw new TemplateError(`there is no parameter .${key}${didYouMean(nearest(key, parent.keys()))}`);
    return this.missingKey === "zero" ? (isOfStrings(parent) ? "" : null) : undefined;
  }

  async #call(name: string, operands: Operand[], piped: Value[], dot: Value, scope: Scope): Promise<Value> {
    const isLogical = name === "and" || name === "or";
    const args: Value[] = [];
    for (const operand of operands) {
      args.push(await this.#command(operand, [], [], dot, scope));
      if (isLogical && isEmpty(args.at(-1)) === (name === "and")) return args.at(-1);
    }
    args.push(...piped);
    if (NOT_RUN.has(name)) throw new TemplateError(`kubekinds cannot tell what ${name} gives`, true);
    const [signature, run] = FUNCTIONS.get(name) ?? [isLogical ? "aa*" : "a*"];
    checkArguments(name, signature, args);
    if (isLogical) return args.at(-1);
    if (TAKES_INT.test(name) && operands.some((operand) => isInt64(operand, scope)))
      throw new TemplateError(`${name} takes an int, and arithmetic gives an int64; pass that through int`);
    this.charge(LOOKUPS.has(name) ? args.filter((arg) => !isCollection(arg)) : args);
    const result = run ? run(...(args as never[])) : await this.#sprig.call(name, args);
    if (name === "index" || name === "get")
      noteRead(args[0], typeof args[1] === "string" ? args[1] : Number(args[1]), result, scope);
    else this.charge(result);
    return result;
  }
}

function variableOf(name: string, { variables }: Scope): Variable {
  const variable = variables.findLast((other) => other.name === name);
  if (!variable) throw new TemplateError(`${name} is not declared`);
  return variable;
}

function noteRead(parent: Value, key: Key, value: Value, { reads }: Scope): Value {
  const written = writtenAt(parent, key);
  if (written) reads.push([value, written]);
  return value;
}
