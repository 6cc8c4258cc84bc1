// Gives each part of an expression its type, after cel-go's checker.
import { type Path, type Report, type RuleContext, show } from "@kubekinds/runtime/internal";
import { attempt, CelError } from "../cel-error.js";
import { parse } from "../syntax/parser.js";
import { qualifiedName, type SyntaxNode } from "../syntax/tree.js";
import { type CheckContext, type CheckedNode, type Environment, hasLibrary } from "./checked-tree.js";
import { commonType, verifyConstants } from "./literals.js";
import { checkMacro, isMacro } from "./macros.js";
import { resolveCall } from "./overloads.js";
import { overloadsByName } from "./signatures.js";
import { contentOf, DYN, describeType, isDynamic, named, UNKNOWN } from "./types.js";

/** Twice cel-go's limit, because it does not count every kind of node. */
const MAX_DEPTH = 500;
/** Types are values too. */
const TYPE_NAME =
  /^(?:bool|u?int|double|string|bytes|list|map|(?:null_|optional_)?type|google\.protobuf\.[A-Z]\w*|net\.(?:IP|CIDR))$/;

/** A variable or a type, whose name may have dots. */
function checkName(node: SyntaxNode, { scope }: CheckContext): CheckedNode | undefined {
  const name = qualifiedName(node) ?? "";
  const type = scope(name);
  if (type) return { kind: "name", name, operands: [], type };
  return TYPE_NAME.test(name) ? { kind: "type", name, operands: [], type: named("type") } : undefined;
}

function checkSelect({ kind, name: spelling, operands: [from] }: SyntaxNode, context: CheckContext): CheckedNode {
  if (spelling[0] === "`" && !context.isLenient)
    throw new CelError(
      "Kubernetes takes no backquotes; write a['b-c'] for a map's key, and a.b__dash__c for a CRD's field",
    );
  const name = spelling.replaceAll("`", "");
  const operand = context.check(from as SyntaxNode, context);
  // Whatever is selected from an optional is optional too.
  const isOptional = operand.type.name === "optional";
  const container = isOptional ? contentOf(operand.type) : operand.type;
  const type = container.name === "map" || isDynamic(container) ? contentOf(container) : container.field?.(name);
  if (!type) throw new CelError(`the ${container.name} before it has no field ${show(name)}`);
  return { kind, name, operands: [operand], type: isOptional || kind === ".?" ? named("optional", type) : type };
}

function checkCall({ name, operands }: SyntaxNode, context: CheckContext): CheckedNode {
  const [first, second, ...others] = operands;
  // What was parsed as a method may be a function with a dot in its name.
  const qualified = name[0] === "." && first?.kind === "name" ? first.name + name : "";
  if (qualified === "cel.bind" && hasLibrary(context, "bindings") && others.length === 2)
    return checkMacro(name, [others[0], second, others[1]] as SyntaxNode[], context);
  if (overloadsByName().has(qualified))
    return checkCall({ kind: "call", name: qualified, operands: operands.slice(1) }, context);
  if (isMacro(name)) return checkMacro(name, operands, context);
  if (name === "has") {
    if (first?.kind !== "." || second)
      throw new CelError("has() needs a field, as in has(a.b); for a key, write 'b' in a");
    return { ...checkSelect(first, context), kind: "has", type: named("bool") };
  }
  const inner = name === ".format" ? { ...context, isInFormat: true } : context;
  const checked = operands.map((operand) => check(operand, inner));
  if (name === "&&" || name === "||") {
    const pairs = checked
      .slice(1)
      .map((operand, index) => resolveCall(name, [checked[index] as CheckedNode, operand], context));
    return { ...(pairs[0] as CheckedNode), operands: checked };
  }
  const call = resolveCall(name, checked, context);
  if (!context.isLenient) verifyConstants(call, context);
  return call;
}

function checkAggregate({ kind, name, operands: nodes }: SyntaxNode, context: CheckContext): CheckedNode {
  const operands = nodes.map((node) => check(node, context));
  let type = context.scope(name)?.params[0] ?? (TYPE_NAME.test(name) && UNKNOWN);
  if (kind === "list") type = named(kind, commonType(operands, context));
  if (kind === "map") {
    const [key = DYN, value = DYN] = [0, 1].map((parity) =>
      commonType(
        operands.filter((_, index) => index % 2 === parity),
        context,
      ),
    );
    // Only a scalar can be a key. Keeping any other's type would let types double in size at each step.
    type = named(kind, key.params.length > 0 ? DYN : key, value);
  }
  if (!type) throw new CelError(`there is no type ${show(name)}`);
  return { kind, name, operands, type };
}

function check(node: SyntaxNode, outer: CheckContext): CheckedNode {
  if (outer.depth > MAX_DEPTH) throw new CelError("it chains too many operations");
  const context = { ...outer, depth: outer.depth + 1 };
  switch (node.kind) {
    case "literal":
      return { ...node, operands: [], type: named(node.name) };
    case "name": {
      const found = checkName(node, context);
      if (!found) throw new CelError(`there is no variable ${show(node.name)}`);
      return found;
    }
    case ".":
    case ".?":
      return checkName(node, context) ?? checkSelect(node, context);
    case "call":
      return checkCall(node, context);
    default:
      return checkAggregate(node, context);
  }
}

/**
 * Parses and checks an expression, or throws a CelError. `results` are the types that it may give, and none means any.
 */
export function checkExpression(
  source: string,
  environment: Environment,
  results: readonly string[] = [],
): CheckedNode {
  const root = check(parse(source), { ...environment, depth: 0, check });
  const found = describeType(root.type);
  const isOpen = found === "unknown" || (environment.isLenient && found === "dyn");
  if (isOpen || results.length === 0 || results.includes(found)) return root;
  throw new CelError(
    `it gives ${found}, not ${results.join(" or ")}${found === "dyn" ? "; compare or convert it" : ""}`,
  );
}

/**
 * The rule for a field that holds CEL: reports what keeps the expression from compiling, and otherwise gives its tree.
 * A blank expression is left to the caller.
 */
export function verifyExpression(
  expression: string | null | undefined,
  context: RuleContext,
  path: Path,
  environment: Omit<Environment, "release">,
  results?: readonly string[],
): CheckedNode | undefined {
  if (!expression?.trim()) return undefined;
  const checked = attempt(() => checkExpression(expression, { ...environment, release: context.release }, results));
  if (!(checked instanceof CelError)) return checked;
  // The reason may repeat any part of the expression.
  (context as Report).details = { quoted: [checked.message] };
  context.invalid(path, expression, `compile as CEL: ${checked.message}`);
}
