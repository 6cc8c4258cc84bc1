// Finds fields by patterns such as `spec.ports.*.name`, where `*` is each item of a list. Any value may be given: what
// has another shape has no such field.
import { type Fields, isObject, ownValue, type PathSegment } from "@kubekinds/runtime/internal";

/** Patterns merged by their beginnings, so that one walk serves them all. */
export interface PatternTree<Row> {
  rows: Row[];
  children: [segment: string, tree: PatternTree<Row>][];
}

export interface Match<Value = unknown> {
  value: Value;
  path: PathSegment[];
}

/** `parent` is the nearest object around the value. `path` is reused, so copy it to keep it. */
type Visitor<Row> = (row: Row, value: unknown, path: PathSegment[], parent: Fields) => void;

export function patternTree<Row extends { at: string }>(rows: readonly Row[]): PatternTree<Row> {
  const root: PatternTree<Row> = { rows: [], children: [] };
  for (const row of rows) {
    let tree = root;
    for (const segment of row.at ? row.at.split(".") : []) {
      let child = tree.children.find(([known]) => known === segment)?.[1];
      if (!child) {
        child = { rows: [], children: [] };
        tree.children.push([segment, child]);
      }
      tree = child;
    }
    tree.rows.push(row);
  }
  return root;
}

export function walkTree<Row>(tree: PatternTree<Row>, root: Fields, visit: Visitor<Row>): void {
  const path: PathSegment[] = [];
  const step = (child: PatternTree<Row>, key: PathSegment, value: unknown, parent: Fields): void => {
    if (value == null) return;
    path.push(key);
    walk(child, value, parent);
    path.pop();
  };
  const walk = ({ rows, children }: PatternTree<Row>, value: unknown, parent: Fields): void => {
    for (const row of rows) visit(row, value, path, parent);
    for (const [segment, child] of children) {
      if (segment !== "*") {
        if (isObject(value)) step(child, segment, value[segment], value);
      } else if (Array.isArray(value)) {
        for (let index = 0; index < value.length; index++) step(child, index, value[index], parent);
      }
    }
  };
  walk(tree, root, root);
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

export function valueAt(root: unknown, ...path: string[]): unknown {
  return path.reduce((value, key) => (isObject(value) ? ownValue(value, key) : undefined), root);
}

export function textAt(root: unknown, ...path: string[]): string | undefined {
  return asText(valueAt(root, ...path));
}

/** An absent map is an empty one. */
export function mapAt(root: unknown, ...path: string[]): Record<string, string> {
  const value = valueAt(root, ...path);
  return isObject(value) ? (value as Record<string, string>) : {};
}

export function asText(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}
