// The server blames no field for a denial. The narrowest one that holds all that the expression reads is the place to
// look.
import type { CheckedNode } from "@kubekinds/cel/internal";

type Field = string[] | undefined;

function commonField(left: Field, right: Field): Field {
  if (!left || !right) return left ?? right;
  const end = left.findIndex((name, index) => name !== right[index]);
  return end < 0 ? left : left.slice(0, end);
}

/** `a.b?.c['d']` as `[a, b, c, d]`, if the node is no more than that. */
function selectedNames({ kind, name, operands: [from, key] }: CheckedNode): Field {
  if (kind === "name") return [name];
  const isIndex = kind === "call" && (name === "[]" || name === "[?]");
  const last = isIndex ? key?.value : /^(?:\.\??|has)$/.test(kind) && name;
  const start = typeof last === "string" && selectedNames(from as CheckedNode);
  return start ? [...start, last as string] : undefined;
}

/** Undefined if the expression reads nothing of `object`. `fieldOfVariable` answers for the policy's own variables. */
export function fieldRead(node: CheckedNode, fieldOfVariable: (name: string) => Field): Field {
  const [root, ...names] = selectedNames(node) ?? [];
  if (root === "object") {
    // Asking which kind it is says nothing of where the fault lies.
    return names[0] === "kind" || names[0] === "apiVersion" ? undefined : names;
  }
  if (root === "variables") return fieldOfVariable(names[0] ?? "");
  // `has(a) && a.b` is about `a.b`.
  const fields = node.operands.map((operand) => ({
    isGuard: isGuard(operand),
    field: fieldRead(operand, fieldOfVariable),
  }));
  const read = fields.filter(({ isGuard, field }) => field && !isGuard);
  return (read.length > 0 ? read : fields).map(({ field }) => field).reduce(commonField, undefined);
}

function isGuard({ kind, name, operands }: CheckedNode): boolean {
  return kind === "has" || (name === "!" && operands[0]?.kind === "has");
}
