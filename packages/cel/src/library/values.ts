// CEL's values are chosen so that most JSON is one already: a number or a bigint is an int, an array is a list, and any
// other object is a map. The types that JSON lacks, double among them, are boxed.
import { spendOnVisits } from "./cost.js";

export type Int = number | bigint;

/** What a rule throws when it has no value. It is not an Error, because rules absorb many and a stack trace is slow. */
export class EvaluationError {
  constructor(readonly message: string) {}
}

/** What is thrown in place of a value that only a cluster knows. Its message names that value. */
export class Unknown extends EvaluationError {}

export function raise(message: string): never {
  throw new EvaluationError(message);
}

/** Text for an error's message. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}

export class Box<T = unknown> {
  /** If set, `==` fails with this message when the value is its right operand, and `!=` is true. */
  declare equalityFault?: string;

  constructor(
    /** CEL's name for the type. */
    readonly type: string,
    readonly value: T,
    /** Equal for equal values of the type. */
    readonly identity: unknown = value,
  ) {}
}

export type Double = Box<number>;
export type Uint = Box<bigint>;
/** In nanoseconds. */
export type Duration = Box<bigint>;
/** Holds `undefined` when it is empty. */
export type Optional = Box<unknown>;

/** A map that a rule builds, whose keys need not be strings. Entries are filed under `keyOf` their key. */
export type BuiltMap = Map<unknown, [key: unknown, value: unknown]>;

/** A list of `x-kubernetes-list-type` set or map, whose order does not count. */
export interface UnorderedList extends Array<unknown> {
  /** The fields that identify an item. Empty in a set. */
  keyFields?: string[];
}

export function celDouble(value: number): Double {
  return new Box("double", value);
}

export function celInt(value: bigint): Int {
  if (BigInt.asIntN(64, value) !== value) raise("the result does not fit in an int");
  return Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

export function celUint(value: bigint): Uint {
  if (BigInt.asUintN(64, value) !== value) raise("the result does not fit in a uint");
  return new Box("uint", value);
}

export function celBytes(bytes: number[]): Uint8Array {
  return Uint8Array.from(bytes);
}

/** Empty when given nothing. */
export function celOptional(value?: unknown): Optional {
  return new Box("optional_type", value);
}

export function celType(name: string): Box<string> {
  return new Box("type", name);
}

export function typeName(value: unknown): string {
  if (typeof value === "string") return "string";
  if (typeof value === "number" || typeof value === "bigint") return "int";
  if (typeof value === "boolean") return "bool";
  if (value === null || value === undefined) return "null_type";
  if (Array.isArray(value)) return "list";
  if (value instanceof Box) return value.type;
  // A field that could not be read fails only the rules that look at it.
  if (value instanceof EvaluationError) throw value;
  return value instanceof Uint8Array ? "bytes" : "map";
}

export function celTypeOf(value: unknown): Box<string> {
  return celType(typeName(value));
}

/** An int, uint or double without its box. */
export function numberIn(value: unknown): Int | undefined {
  if (typeof value === "number" || typeof value === "bigint") return value;
  return value instanceof Box && (value.type === "double" || value.type === "uint") ? value.value : undefined;
}

/** The same primitive for numbers that are equal, whatever their types. Charges for comparing it. */
export function keyOf(value: unknown): unknown {
  if (typeof value === "string") spendOnVisits(value.length / 100);
  const number = numberIn(value);
  if (number === undefined) return value;
  if (Number.isSafeInteger(Number(number))) return Number(number);
  return Number.isInteger(number) ? BigInt(number) : number;
}
