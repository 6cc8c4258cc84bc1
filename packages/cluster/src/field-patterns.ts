// Finds fields by patterns such as `spec.ports.*.name`, where `*` is each item of a list. Any value may be given: what
// has another shape has no such field.
import { type Fields, isObject, type PathSegment, valueAt } from "@kubekinds/runtime/internal";

/** Patterns merged by their beginnings, so that one walk serves them all. */
export interface PatternTree<Row> {
  key: string;
  /** Those whose pattern ends here. */
  rows: Row[];
  fields: PatternTree<Row>[];
  items: PatternTree<Row> | undefined;
}

export interface Match<Value = unknown> {
  value: Value;
  path: PathSegment[];
}

/** `parent` is the nearest object around the value. `path` is reused, so copy it to keep it. */
type Visitor<Row> = (row: Row, value: unknown, path: PathSegment[], parent: Fields) => void;

function emptyTree<Row>(key: string): PatternTree<Row> {
  return { key, rows: [], fields: [], items: undefined };
}

export function patternTree<Row extends { at: string }>(rows: readonly Row[]): PatternTree<Row> {
  const root = emptyTree<Row>("");
  for (const row of rows) {
    let tree = root;
    for (const segment of row.at ? row.at.split(".") : []) {
      const known = segment === "*" ? tree.items : tree.fields.find(({ key }) => key === segment);
      const child = known ?? emptyTree<Row>(segment);
      if (segment === "*") tree.items = child;
      else if (!known) tree.fields.push(child);
      tree = child;
    }
    tree.rows.push(row);
  }
  return root;
}

function walk<Row>(
  tree: PatternTree<Row>,
  value: unknown,
  parent: Fields,
  path: PathSegment[],
  visit: Visitor<Row>,
): void {
  for (const row of tree.rows) visit(row, value, path, parent);
  if (typeof value !== "object") return;
  if (!Array.isArray(value)) {
    for (const field of tree.fields) {
      const child = (value as Fields)[field.key];
      if (child == null) continue;
      path.push(field.key);
      walk(field, child, value as Fields, path, visit);
      path.pop();
    }
  } else if (tree.items) {
    for (let index = 0; index < value.length; index++) {
      path.push(index);
      if (value[index] != null) walk(tree.items, value[index], parent, path, visit);
      path.pop();
    }
  }
}

export function walkTree<Row>(tree: PatternTree<Row>, root: Fields, visit: Visitor<Row>): void {
  walk(tree, root, root, [], visit);
}

const trees = /*#__PURE__*/ new Map<string, PatternTree<unknown>>();

/** Every value at the pattern, but for null. */
export function matchesAt(root: unknown, pattern: string): Match[] {
  const matches: Match[] = [];
  if (!trees.has(pattern)) trees.set(pattern, patternTree([{ at: pattern }]));
  const tree = trees.get(pattern) as PatternTree<unknown>;
  if (isObject(root)) walkTree(tree, root, (_row, value, path) => matches.push({ value, path: [...path] }));
  return matches;
}

export function objectsAt(root: unknown, pattern: string): Match<Fields>[] {
  return matchesAt(root, pattern).filter((match): match is Match<Fields> => isObject(match.value));
}

/** Leaves out the empty string, which the server takes for an absent field. */
export function textsAt(root: unknown, pattern: string): Match<string>[] {
  return matchesAt(root, pattern).filter((match): match is Match<string> => asText(match.value) !== undefined);
}

export function textAt(root: unknown, ...path: string[]): string | undefined {
  return asText(valueAt(root, path));
}

/** An absent map is an empty one. */
export function mapAt(root: unknown, ...path: string[]): Record<string, string> {
  const value = valueAt(root, path);
  return isObject(value) ? (value as Record<string, string>) : {};
}

export function asText(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}
