// Types a rule's syntax tree and writes it as JavaScript, in one pass. Text from the rule reaches the code only as a JSON
// string, a number, or a pattern that compilePattern has written afresh.
import { compileIndex, compileSelect } from "./access.js";
import { compileFunction, compileMethod, compileOperator } from "./calls.js";
import { type Compiled, call, compileCondition, metered, type Scope } from "./compiled.js";
import { compileList, compileMap, compileNumber, compileValue, hoistedConstant } from "./literals.js";
import { dottedName, MAX_DEPTH, type Node, RuleError } from "./parse.js";
import { BOOL, join, named } from "./types.js";

const TYPE_NAMES: Set<string | undefined> = new Set([
  ...["bool", "bytes", "double", "int", "list", "map", "null_type", "optional_type", "string", "type", "uint"],
  ...["google.protobuf.Duration", "google.protobuf.Timestamp", "net.CIDR", "net.IP"],
]);

/** A variable, or a type's name that no variable hides. */
function compileName(node: Node, scope: Scope): Compiled | undefined {
  const name = dottedName(node);
  const variable = scope.variables.get(name?.split(".", 1)[0] ?? "");
  if (variable) return node.op === "id" ? variable : undefined;
  return TYPE_NAMES.has(name) ? hoistedConstant(scope, named("type"), "celType", JSON.stringify(name)) : undefined;
}

/** A long chain of one operator is flat to the server, so it does not count towards the depth. */
function compileLogic(operator: "&&" | "||", root: Node, scope: Scope): Compiled {
  const nodes: Node[] = [];
  let rest = root;
  for (; rest.op === operator; rest = rest.args[0]) nodes.push(rest.args[1]);
  const operands = [rest, ...nodes.reverse()].map((node) => compileCondition(node, scope));
  const codes = operands.map((operand, index) => (index === 0 ? operand.code : metered(operand, scope)));
  const code = operands.slice(0, -1).every((operand) => operand.safe)
    ? `(${codes.join(` ${operator} `)})`
    : call(scope, operator === "&&" ? "celAnd" : "celOr", codes.map((each) => `() => ${each}`).join(", "));
  // Operands that are constants are free to the server, but thousands of them take time.
  const cost = (operands[0] as Compiled).cost + Math.floor(operands.length / 50);
  return { code, type: BOOL, cost, safe: operands.every((operand) => operand.safe) };
}

function compileTernary([test, ...branches]: [Node, Node, Node], scope: Scope): Compiled {
  const condition = compileCondition(test, scope);
  const [yes, no] = branches.map((branch) => scope.compile(branch, scope)) as [Compiled, Compiled];
  return {
    code: `(${condition.code} ? ${metered(yes, scope)} : ${metered(no, scope)})`,
    type: join(yes.type, no.type),
    cost: condition.cost,
    safe: Boolean(condition.safe && yes.safe && no.safe),
  };
}

function compileNegation(operand: Node, scope: Scope): Compiled {
  // The least int can be written only with its sign.
  if (operand.op === "value" && (typeof operand.args === "bigint" || typeof operand.args === "number")) {
    return compileNumber(-operand.args, scope);
  }
  return compileFunction("-", [operand], scope);
}

export function compileExpression(node: Node, outer: Scope): Compiled {
  if (outer.depth > 2 * MAX_DEPTH) throw new RuleError(`it nests more than ${MAX_DEPTH} deep`);
  const scope = { ...outer, depth: outer.depth + 1 };
  switch (node.op) {
    case "value":
      return compileValue(node.args, scope);
    case "id": {
      const found = compileName(node, scope);
      if (!found) throw new RuleError(`there is no variable ${node.args}`);
      return found;
    }
    case ".":
      return compileName(node, scope) ?? compileSelect(node.args, false, scope);
    case ".?":
      return compileSelect(node.args, true, scope);
    case "[]":
    case "[?]":
      return compileIndex(node.args, scope);
    case "call":
      return compileFunction(...node.args, scope);
    case "rcall":
      return compileMethod(node.args, scope);
    case "list":
      return compileList(node.args, scope);
    case "map":
      return compileMap(node.args, scope);
    case "?:":
      return compileTernary(node.args, scope);
    case "&&":
    case "||":
      return compileLogic(node.op, node, scope);
    case "!_": {
      const operand = compileCondition(node.args, scope);
      return { code: `(!${operand.code})`, type: BOOL, cost: operand.cost + 1, safe: operand.safe === true };
    }
    case "-_":
      return compileNegation(node.args, scope);
    default:
      return compileOperator(node.op, node.args, scope);
  }
}
