// The server runs `self == oldSelf` only where the old object and the new one both have the field. So an optional field
// could be removed and then set to anything, unless a rule further up holds its presence too.
import { escapeField, type ValidationRule } from "@kubekinds/cel/internal";
import { mapParts, type Schema } from "@kubekinds/codegen/internal/compile";
import { isObject } from "@kubekinds/runtime/internal";
import { RULES, restrict } from "../zod/restrict.js";

export const IMMUTABLE = "self == oldSelf";

const MESSAGES = { spec: "cannot be added or removed", status: "cannot be removed once it is set" };

export function isPresenceRule(rule: unknown): boolean {
  return isObject(rule) && Object.values(MESSAGES).includes(rule.message as string);
}

interface Step {
  name: string;
  mayBeAbsent: boolean;
}

/** The immutable fields of an object and of the objects in it, as far as the next list or map. */
function immutablePaths({ properties = {}, required = [] }: Schema): Step[][] {
  return Object.entries(properties).flatMap(([name, field]) => {
    const step = { name, mayBeAbsent: !!field.nullable || (!required.includes(name) && field.default === undefined) };
    const isImmutable = field[RULES]?.some(({ rule }) => rule === IMMUTABLE);
    return (isImmutable ? [[]] : immutablePaths(field)).map((path) => [step, ...path]);
  });
}

function presenceIn(variable: string, path: Step[]): string {
  const selection = (length: number): string =>
    [variable, ...path.slice(0, length).map(({ name }) => escapeField(name))].join(".");
  const tests = path.flatMap(({ mayBeAbsent }, index) => (mayBeAbsent ? `has(${selection(index + 1)})` : []));
  return tests.length > 1 ? `(${tests.join(" && ")})` : tests.join("");
}

function presenceRule(path: Step[], isStatus: boolean): ValidationRule {
  const [now, before] = [presenceIn("self", path), presenceIn("oldSelf", path)];
  const fieldPath = path.map(({ name }) => (/^\w+$/.test(name) ? `.${name}` : `['${name}']`)).join("");
  // An object is created with no status, so a field there must be able to get its first value.
  return isStatus
    ? { rule: `${now} || !${before}`, message: MESSAGES.status, fieldPath }
    : { rule: `${now} == ${before}`, message: MESSAGES.spec, fieldPath };
}

function withRules(schema: Schema, isStatus: (path: Step[]) => boolean): Schema {
  const paths = immutablePaths(schema).filter((path) => path.some(({ mayBeAbsent }) => mayBeAbsent));
  return restrict(schema, { [RULES]: paths.map((path) => presenceRule(path, isStatus(path))) });
}

function withRulesInEntries(schema: Schema, isStatus: boolean): Schema {
  return mapParts(schema, (part, field) => {
    const inner = withRulesInEntries(part, isStatus);
    return field === undefined ? withRules(inner, () => isStatus) : inner;
  });
}

/** Adds the rules to the schema of a whole resource, and to those of its lists' items and its maps' values. */
export function withPresenceRules(root: Schema): Schema {
  const parts = mapParts(root, (part, field) => withRulesInEntries(part, field === "status"));
  return withRules(parts, ([first]) => first?.name === "status");
}
