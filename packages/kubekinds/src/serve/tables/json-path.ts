// The JSONPath of a CRD's printer columns, in the dialect of client-go's util/jsonpath.
import { type Fields, isObject, ownValue } from "@kubekinds/runtime/internal";

type Step = (value: unknown) => unknown[];

/** `..`, `.name`, `[?(filter)]` or `[indexes]`. A backslash makes the next character part of a name. */
const STEP =
  /(\.\.)|(?:\.|(?<=\.\.))((?:\\.|[^\s.,[\]$@{}\\])*)|\[\?\(((?:"[^"]*"|'[^']*'|[^"')])*)\)\]|\[([^\]]*)\]/gy;
const COMPARISON = /^([^!<>=]+)([!<>=]+)(.+)$/s;
const SLICE = /^(-?\d*)(?:(:)(-?\d*)(?::(\d*))?)?$/;

type Scalar = string | number;
const OPERATORS: Record<string, (a: Scalar, b: Scalar) => boolean> = {
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  "<": (a, b) => a < b,
  ">": (a, b) => a > b,
  "<=": (a, b) => a <= b,
  ">=": (a, b) => a >= b,
};

const children: Step = (value) => (typeof value === "object" && value ? Object.values(value) : []);
const itemsOf: Step = (value) => (Array.isArray(value) ? value : []);
const withDescendants: Step = (value) =>
  children(value).length > 0 ? [value, ...children(value).flatMap(withDescendants)] : [];

function named(name: string): Step {
  const key = name.replaceAll("\\", "");
  if (name === "*") return children;
  return (value) =>
    name === "" ? [value] : isObject(value) && Object.hasOwn(value, key) ? [(value as Fields)[key]] : [];
}

function operand(text: string): Step {
  if (text.startsWith("@")) return compile(text.slice(1));
  const literal = /^["']/.test(text) ? text.slice(1, -1) : JSON.parse(text);
  return () => [literal];
}

function filter(text: string): Step {
  const [, left = text, sign, right] = COMPARISON.exec(text) ?? [];
  const [readLeft, readRight] = [operand(left.trim()), right === undefined ? undefined : operand(right.trim())];
  const passes = (item: unknown): boolean => {
    const [[a], [b] = []] = [readLeft(item), readRight?.(item)];
    if (!readRight || a === undefined) return a !== undefined;
    return typeof a === typeof b && !!ownValue(OPERATORS, sign ?? "")?.(a as Scalar, b as Scalar);
  };
  return (value) => itemsOf(value).filter(passes);
}

/** One of the parts between the commas of `[…]`. */
function subscript(text: string): Step {
  if (text === "*") return itemsOf;
  // A quoted name is read as a path, so its dots need backslashes too.
  if (text.startsWith("'")) return compile(`.${text.slice(1, -1)}`);
  const [isSlice, from, colon, to, stride] = SLICE.exec(text) ?? [];
  if (isSlice === undefined) throw new SyntaxError(`${text} is no index`);
  const start = Number(from);
  const end = colon ? (to ? Number(to) : undefined) : start + 1 || undefined;
  return (value) => {
    // An index past either end is an error there, and so finds nothing.
    const isWithin = Math.max(Math.abs(start), Math.abs(end ?? 0)) <= itemsOf(value).length;
    return isWithin
      ? itemsOf(value)
          .slice(start, end)
          .filter((_, index) => index % Number(stride || 1) === 0)
      : [];
  };
}

function compile(path: string): Step {
  const matches = [...path.matchAll(STEP)];
  if (matches.map(([text]) => text).join("") !== path) throw new SyntaxError(`${path} is no JSONPath`);
  const steps = matches.map(([, descent, name, condition, indexes = ""]): Step => {
    if (descent) return withDescendants;
    if (name !== undefined) return named(name);
    if (condition !== undefined) return filter(condition);
    const parts = indexes.split(",").map((part) => subscript(part.trim()));
    return (value) => parts.flatMap((part) => part(value));
  });
  // Only the first result is ever used, so repeats can go. Otherwise each `..` or `[0,0]` would multiply the work.
  return (root) => steps.reduce((values, step) => [...new Set(values.flatMap(step))], [root]);
}

/** A function that gives the first value at the path. Undefined if the path is malformed. */
export function jsonPath(path: string): ((root: unknown) => unknown) | undefined {
  try {
    const find = compile(path.trimEnd());
    return (root) => find(root)[0];
  } catch {
    return undefined;
  }
}
