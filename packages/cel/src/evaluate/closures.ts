// Makes a plan into nested closures, so that an expression is walked once however often it runs.
import type { Step } from "@kubekinds/cel/internal";
// Imported by the package's name. With a relative path, the build would put this namespace in the library's own module,
// and users' bundles could then drop none of its functions.
import * as library from "@kubekinds/cel/internal/library";

export interface Frame {
  variables: Readonly<Record<string, unknown>>;
  locals: unknown[];
}

export type Closure = (frame: Frame) => unknown;

type AnyFunction = (...args: unknown[]) => unknown;
type Operands = [Closure, Closure, Closure];

const COMPARISONS: Record<string, (left: number, right: number) => boolean> = {
  // An int may be a number or a bigint.
  "==": (left, right) => left <= right && left >= right,
  "!=": (left, right) => left < right || left > right,
  "===": (left, right) => left === right,
  "!==": (left, right) => left !== right,
  "<": (left, right) => left < right,
  "<=": (left, right) => left <= right,
  ">": (left, right) => left > right,
  ">=": (left, right) => left >= right,
};

function operatorClosure(sign: string, operands: Closure[]): Closure {
  const [first, second, third] = operands as Operands;
  switch (sign) {
    case "!":
      return (frame) => !first(frame);
    case "&&":
      return (frame) => operands.every((operand) => operand(frame));
    case "||":
      return (frame) => operands.some((operand) => operand(frame));
    case "?:":
      return (frame) => (first(frame) ? second(frame) : third(frame));
    case ",":
      return (frame) => {
        first(frame);
        return second(frame);
      };
    default: {
      const compare = COMPARISONS[sign] as AnyFunction;
      return (frame) => compare(first(frame), second(frame));
    }
  }
}

function callClosure(callee: Closure, args: Closure[]): Closure {
  const [first, second] = args as Operands;
  if (args.length === 1) return (frame) => (callee(frame) as AnyFunction)(first(frame));
  if (args.length === 2) return (frame) => (callee(frame) as AnyFunction)(first(frame), second(frame));
  return (frame) => (callee(frame) as AnyFunction)(...args.map((arg) => arg(frame)));
}

/** The library tells the forms of a loop apart by the number of parameters that its body declares. */
function lambdaClosure([firstSlot, secondSlot]: number[], body: Closure): Closure {
  if (firstSlot === undefined) return (frame) => () => body(frame);
  const withFirst = (frame: Frame, value: unknown): unknown => {
    frame.locals[firstSlot] = value;
    return body(frame);
  };
  if (secondSlot === undefined) return (frame) => (first: unknown) => withFirst(frame, first);
  return (frame) => (first: unknown, second: unknown) => {
    frame.locals[secondSlot] = second;
    return withFirst(frame, first);
  };
}

/** Calls `make` on first use, so that its faults are those of a run. */
function remembering(make: Closure): Closure {
  let value: unknown;
  return (frame) => {
    value ??= make(frame);
    return value;
  };
}

export function closureOf(step: Step): Closure {
  switch (step.kind) {
    case "constant":
      return () => step.value;
    case "variable":
      return ({ variables }) => variables[step.name];
    case "local":
      return ({ locals }) => locals[step.slot];
    case "function": {
      // biome-ignore lint/performance/noDynamicNamespaceImportAccess: an expression may call any function
      const implementation = library[step.name];
      return () => implementation;
    }
    case "call":
      return callClosure(closureOf(step.callee), step.args.map(closureOf));
    case "array": {
      const items = step.items.map(closureOf);
      return (frame) => items.map((item) => item(frame));
    }
    case "lambda":
      return lambdaClosure(step.slots, closureOf(step.body));
    case "operator":
      return operatorClosure(step.sign, step.operands.map(closureOf));
    case "once":
      return remembering(closureOf(step.value));
    case "match": {
      const text = closureOf(step.text);
      return (frame) => library.celMatches(text(frame) as string, step.pattern);
    }
  }
}
