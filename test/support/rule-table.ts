import { expect, test } from "vitest";

interface Finding {
  field: string;
  code: string;
  severity: string;
  source: string;
}

/** New values by dotted path, such as `spec.ports.0.name`. Undefined removes a field. */
export type Edits = Record<string, unknown>;

/** `expected` has an entry per issue, as `summarize` writes it. */
export type Row<Options> = [title: string, edits: Edits, expected: string[], options?: Options];

/** `"required spec.selector"`, after `"warning"` or `"controller"` where they apply. Wording is left out on purpose. */
export function summarize(issues: readonly Finding[]): string[] {
  return issues
    .map(({ severity, source, code, field }) => [
      severity === "warning" && severity,
      source === "controller" && source,
      code,
      field,
    ])
    .map((words) => words.filter(Boolean).join(" "))
    .sort();
}

export function edited<T>(base: T, edits: Edits): T {
  const copy = JSON.parse(JSON.stringify(base));
  for (const [path, value] of Object.entries(edits)) {
    const keys = path.split(".");
    const last = keys.pop() as string;
    let parent = copy;
    for (const [index, key] of keys.entries()) {
      parent[key] ??= /^\d+$/.test(keys[index + 1] ?? last) ? [] : {};
      parent = parent[key];
    }
    if (value === undefined) delete parent[last];
    else parent[last] = structuredClone(value);
  }
  return copy;
}

/** One test that `base` has no issue, and one per row that the edited object has exactly the issues expected. */
export function ruleTable<Options>(
  type: { check: (value: unknown, options?: Options) => Finding[] },
  base: object,
  rows: readonly Row<Options>[],
): void {
  test("the base object has no issue", () => expect(summarize(type.check(base))).toEqual([]));
  for (const [title, edits, expected, options] of rows) {
    test(title, () => expect(summarize(type.check(edited(base, edits), options))).toEqual(expected.toSorted()));
  }
}

/** `before` edits the base into the previous object, and `after` edits that into the new one. */
export type UpdateRow<Options> = [title: string, before: Edits, after: Edits, expected: string[], options?: Options];

/** As `ruleTable`, for a class from a group's `/updates` entry. Unless its options say otherwise, a row is a replace. */
export function updateTable<Options extends object>(
  type: { check: (value: unknown, options: { previous: unknown }) => Finding[] },
  base: object,
  rows: readonly UpdateRow<Options>[],
): void {
  const applied = { previous: base, apply: "server" };
  test("the base object can be applied again", () => expect(summarize(type.check(base, applied))).toEqual([]));
  for (const [title, before, after, expected, options] of rows) {
    test(title, () => {
      const previous = edited(base, before);
      expect(summarize(type.check(edited(previous, after), { previous, ...options }))).toEqual(expected.toSorted());
    });
  }
}
