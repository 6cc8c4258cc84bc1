import { expect, test } from "vitest";
import { type Edits, edited } from "./rule-table.js";

/** `expected` has the values of the stored form by dotted path. Undefined says that a field is absent. */
export type DefaultsRow = [title: string, edits: Edits, expected: Edits, options?: object];

/** One test per row, that the edited object is stored with the values expected. */
export function defaultsTable(
  kind: { withDefaults: (value: never, options?: object) => unknown },
  base: object,
  rows: readonly DefaultsRow[],
): void {
  for (const [title, edits, expected, options] of rows) {
    test(title, () => {
      const stored = kind.withDefaults(edited(base, edits) as never, options);
      const valueAt = (path: string): unknown =>
        path.split(".").reduce((parent, key) => (parent as Edits | undefined)?.[key], stored);
      expect(Object.fromEntries(Object.keys(expected).map((path) => [path, valueAt(path)]))).toStrictEqual(expected);
    });
  }
}
