// Compiles the expressions of a policy, or the conditions of a webhook, after compilePolicy in k8s.io/apiserver.

import type { IMutatingAdmissionPolicySpec, IValidatingAdmissionPolicySpec } from "@kubekinds/admissionregistration-v1";
import { policyScope, withPatchTypes } from "@kubekinds/admissionregistration-v1/internal";
import { attempt, CelError, type CelType, type CheckedNode, UNKNOWN } from "@kubekinds/cel/internal";
import { type Budget, compileProgram, Unknown } from "@kubekinds/cel/internal/evaluator";
import type { PathSegment } from "@kubekinds/runtime/internal";

export type PolicySpec = IValidatingAdmissionPolicySpec & Partial<IMutatingAdmissionPolicySpec>;

export interface Expression {
  /** Where it stands in the policy. */
  path: PathSegment[];
  source: string;
  /** The field of `object` that holds all that it reads there. Undefined if it reads none. */
  field: string[] | undefined;
  run(variables: Readonly<Record<string, unknown>>, budget: Budget): unknown;
}

export interface Validation extends Expression {
  message: string | undefined;
  messageExpression: Expression | undefined;
  reason: string | undefined;
}

export interface Mutation extends Expression {
  isJsonPatch: boolean;
}

export interface CompiledPolicy {
  matchConditions: Expression[];
  variables: Map<string, Expression>;
  validations: Validation[];
  auditAnnotations: Expression[];
  mutations: Mutation[];
}

export function compilePolicy(spec: PolicySpec): CompiledPolicy {
  const types = new Map<string, CelType>();
  const variables = new Map<string, Expression>();
  // The policy has been judged already, or is one that a cluster holds.
  const scope = withPatchTypes(policyScope(spec.paramKind != null, types));
  const environment = { scope, release: Infinity, libraries: ["jsonpatch"], isLenient: true } as const;

  function compile(source: string, ...path: PathSegment[]): Expression & { type: CelType } {
    const program = attempt(() => compileProgram(source, environment));
    const common = { source, path: ["spec", ...path] };
    if (program instanceof CelError) {
      const unknown = new Unknown(`an expression that does not compile here (${program.message})`);
      return { ...common, type: UNKNOWN, field: undefined, run: () => unknown };
    }
    const field = fieldRead(program.tree, (name) => variables.get(name)?.field);
    return { ...common, type: program.tree.type, field, run: program.run };
  }

  for (const [index, { name, expression }] of spec.variables?.entries() ?? []) {
    const compiled = compile(expression, "variables", index, "expression");
    variables.set(name, compiled);
    types.set(name, compiled.type);
  }
  return {
    variables,
    matchConditions: (spec.matchConditions ?? []).map(({ expression }, index) =>
      compile(expression, "matchConditions", index, "expression"),
    ),
    validations: (spec.validations ?? []).map(({ expression, message, messageExpression, reason }, index) => ({
      ...compile(expression, "validations", index, "expression"),
      message,
      reason,
      messageExpression: messageExpression
        ? compile(messageExpression, "validations", index, "messageExpression")
        : undefined,
    })),
    auditAnnotations: (spec.auditAnnotations ?? []).map(({ valueExpression }, index) =>
      compile(valueExpression, "auditAnnotations", index, "valueExpression"),
    ),
    mutations: (spec.mutations ?? []).map((mutation, index) => {
      const field = mutation.patchType === "JSONPatch" ? "jsonPatch" : "applyConfiguration";
      const expression = compile(mutation[field]?.expression ?? "", "mutations", index, field, "expression");
      return { ...expression, isJsonPatch: field === "jsonPatch" };
    }),
  };
}

// The server blames no field for a denial. The narrowest one that holds all that the expression reads is the place to
// look.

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
