// What several generators have in common: selectors and values.
import { selects } from "@kubekinds/cluster/internal";
import { isLabelValue, isQualifiedName } from "@kubekinds/runtime/internal";
import { NotBuilt, type OutputIssue } from "../deployer.js";
import type { Cluster } from "./clusters.js";
import {
  at,
  type Dict,
  entriesOf,
  isDict,
  ofStrings,
  placeOf,
  put,
  toPlain,
  type Value,
  writtenAt,
} from "./go-template/values.js";
import { flattened, refuse, type Substitution } from "./substitution.js";
import type { TreeOf } from "./trees.js";

/** What the generators of one set share. */
export interface Generation {
  spec: Dict;
  substitution: Substitution;
  clusters: readonly Cluster[];
  treeOf: TreeOf;
  /** Warn of likely faults too. */
  references: boolean;
  report(issue: OutputIssue): void;
  /** How many sets of parameters have been made, with those that were then combined or left out. */
  made: number;
}

export const MAX_APPLICATIONS = 10_000;
const MAX_MADE: number = 10 * MAX_APPLICATIONS;

/** A generator calls this before it does the work for its sets of parameters, since a matrix multiplies that. */
export function countMade(count: number, generation: Generation, generator: Dict): void {
  generation.made += count;
  const place = [...generator.keys()].slice(0, 1);
  if (generation.made > MAX_MADE)
    throw new NotBuilt("unchecked", `the set takes over ${MAX_MADE} sets of parameters`, placeOf(generator, place));
}

export const dictsAt = (root: Value, ...path: string[]): Dict[] => (at(root, ...path) ?? []) as Dict[];

/** A selector of parameters may ask for any value, such as a URL. One of clusters may ask only for a label's. */
export function selectorOf(owner: Dict, isOfLabels: boolean): (labels: Dict) => boolean {
  const check = (key: Value, values: Value, ...path: (string | number)[]): void => {
    if (!isQualifiedName(String(key))) refuse("a selector's key must be a qualified name", owner, "selector", ...path);
    if (isOfLabels && !entriesOf(values).every(([, value]) => isLabelValue(String(value))))
      refuse("a label cannot have this value", owner, "selector", ...path);
  };
  for (const [key, value] of entriesOf(at(owner, "selector", "matchLabels"))) check(key, [value], "matchLabels", key);
  for (const [index, expression] of dictsAt(owner, "selector", "matchExpressions").entries()) {
    check(expression.get("key"), expression.get("values"), "matchExpressions", index);
    const reason = "the operator must be In or NotIn with values, or Exists or DoesNotExist without";
    const operators = expression.has("values") ? ["In", "NotIn"] : ["Exists", "DoesNotExist"];
    if (!operators.includes(expression.get("operator") as string))
      refuse(reason, owner, "selector", "matchExpressions", index);
  }
  const selector = toPlain(owner.get("selector")) as Parameters<typeof selects>[0];
  return (labels) => !selector || selects(selector, toPlain(flattened(labels)) as Record<string, string>);
}

/** Adds a generator's `values`, which may use its other parameters. */
export async function withValues(parameters: Dict, generator: Dict, { substitution }: Generation): Promise<Dict> {
  const templates = generator.get("values");
  if (!isDict(templates)) return parameters;
  const values = ofStrings(await substitution.deep(templates, parameters));
  if (substitution.isGo) put(parameters, "values", values, writtenAt(generator, "values"));
  else flattened(values, parameters, "values.");
  return parameters;
}
