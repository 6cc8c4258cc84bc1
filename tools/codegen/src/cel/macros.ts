// The methods whose arguments are not simply evaluated first: loops, and the lazy methods of optionals.
import { type Compiled, call, compileCondition, declare, expectType, metered, type Scope } from "./compiled.js";
import { type Node, RuleError } from "./parse.js";
import { BOOL, type CelType, DYN, describe, INT, isDynamic, join, named, paramOf } from "./types.js";

type Macro = (target: Compiled, args: Node[], scope: Scope) => Compiled;
type Body = Pick<Compiled, "code" | "cost">;

interface Loop {
  inner: Scope;
  variables: Compiled[];
  /** The call of a runtime function on the range and the body. `overhead` is the server's price for each turn. */
  finish: (name: string, body: Body, overhead: number, type: CelType) => Compiled;
}

/** What the server charges for adding one item to a result. */
const APPEND_COST = 12;

function openLoop(range: Compiled, names: Node[], scope: Scope): Loop {
  const { type: over } = range;
  if (over.name !== "list" && over.name !== "map" && !isDynamic(over)) {
    throw new RuleError(`cannot loop over ${describe(over)}`);
  }
  const types = over.name === "list" && names.length === 2 ? [INT, paramOf(over, 0)] : over.params;
  let inner: Scope = { ...scope, inLoop: true };
  const variables = names.map((name, index): Compiled => {
    const type = types[index] ?? DYN;
    const [extended, code] = declare(inner, name, type);
    inner = extended;
    return { code, type, cost: 1 };
  });
  const finish: Loop["finish"] = (name, body, overhead, type) => {
    const turn = metered({ code: body.code, cost: Math.max(body.cost + overhead, 1) }, inner);
    const step = `(${variables.map((variable) => variable.code).join(", ")}) => ${turn}`;
    return { code: call(scope, name, range.code, step), type, cost: range.cost + 1 };
  };
  return { inner, variables, finish };
}

function quantifier(name: string, overhead: number): Macro {
  return (range, args, scope) => {
    const { inner, finish } = openLoop(range, args.slice(0, -1), scope);
    return finish(name, compileCondition(args.at(-1) as Node, inner), overhead, BOOL);
  };
}

/** The result for one item, or `undefined` where the filter leaves the item out. */
function filtered(filter: Node | undefined, result: Body, inner: Scope): Body {
  if (!filter) return result;
  const test = compileCondition(filter, inner);
  return { code: `(${test.code} ? ${metered(result, inner)} : undefined)`, cost: test.cost };
}

/** A loop with some variables, then perhaps a filter, then an expression. */
function transform(variableCount: number, into: "list" | "values" | "entries"): Macro {
  return (range, args, scope) => {
    const { inner, variables, finish } = openLoop(range, args.slice(0, variableCount), scope);
    const filter = args.slice(variableCount, -1)[0];
    const { code, cost, type } = inner.compile(args.at(-1) as Node, inner);
    if (into === "list") {
      return finish("celCollect", filtered(filter, { code, cost: cost + APPEND_COST }, inner), 0, named("list", type));
    }
    if (into === "entries") {
      expectType({ code, cost, type }, "map");
      const merged = named("map", paramOf(type, 0), paramOf(type, 1));
      return finish("celCollectMap", filtered(filter, { code, cost: cost + 2 }, inner), 0, merged);
    }
    const key = variables[0] as Compiled;
    const entry = { code: call(scope, "celMap", `[[${key.code}, ${code}]]`), cost: cost + 3 };
    return finish("celCollectMap", filtered(filter, entry, inner), 0, named("map", key.type, type));
  };
}

const filter: Macro = (range, [name, test], scope) => transform(1, "list")(range, [name, test, name] as Node[], scope);

const sortBy: Macro = (list, [name, key], scope) => {
  expectType(list, "list");
  const { inner, finish } = openLoop(list, [name as Node], scope);
  return finish("celSortBy", inner.compile(key as Node, inner), APPEND_COST, named("list", paramOf(list.type, 0)));
};

function fallback(takes: "value" | "optional"): Macro {
  return (optional, [node], scope) => {
    expectType(optional, "optional");
    const other = scope.compile(node as Node, scope);
    if (takes === "optional") expectType(other, "optional");
    const keep = scope.use(takes === "value" ? "celIdentity" : "celOptional");
    return {
      code: call(scope, "celEither", optional.code, keep, `() => ${metered(other, scope)}`),
      type: join(takes === "value" ? paramOf(optional.type, 0) : optional.type, other.type),
      cost: optional.cost,
    };
  };
}

function mapOptional(gives: "value" | "optional"): Macro {
  return (optional, [name, node], scope) => {
    expectType(optional, "optional");
    const [inner, variable] = declare(scope, name as Node, paramOf(optional.type, 0));
    const result = inner.compile(node as Node, inner);
    if (gives === "optional") expectType(result, "optional");
    const body = metered(result, scope);
    const present = `(${variable}) => ${gives === "value" ? call(scope, "celOptional", body) : body}`;
    return {
      code: call(scope, "celEither", optional.code, present, scope.use("celOptional")),
      type: gives === "value" ? named("optional", result.type) : result.type,
      cost: optional.cost + 2,
    };
  };
}

/** By name, with the numbers of arguments that each takes. */
export const MACROS: Map<string, [Macro, ...arities: number[]]> = new Map([
  ["all", [quantifier("celAll", 3), 2, 3]],
  ["exists", [quantifier("celExists", 4), 2, 3]],
  ["exists_one", [quantifier("celExistsOne", 0), 2, 3]],
  ["existsOne", [quantifier("celExistsOne", 0), 2, 3]],
  ["map", [transform(1, "list"), 2, 3]],
  ["filter", [filter, 2]],
  ["transformList", [transform(2, "list"), 3, 4]],
  ["transformMap", [transform(2, "values"), 3, 4]],
  ["transformMapEntry", [transform(2, "entries"), 3, 4]],
  ["sortBy", [sortBy, 2]],
  ["or", [fallback("optional"), 1]],
  ["orValue", [fallback("value"), 1]],
  ["optMap", [mapOptional("value"), 2]],
  ["optFlatMap", [mapOptional("optional"), 2]],
]);
