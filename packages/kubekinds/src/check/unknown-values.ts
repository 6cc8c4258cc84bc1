// Tells which issues may be owed to a stand-in. Those are dropped, because no rule may refuse a value that is unknown.
import { formatField, type PathSegment } from "@kubekinds/runtime/internal";

type Path = PathSegment[];

export interface Unknown {
  path: Path;
  standIn: unknown;
}

const LABELS = /labels|selector/i;

/** The field of each path that leads to this one, from the object itself down to the path. */
function fieldsAlong(path: Readonly<Path>): string[] {
  return Array.from({ length: path.length + 1 }, (_, length) => formatField(path.slice(0, length)));
}

export class UnknownValues {
  readonly #fields: Set<string> = new Set();
  /** Those with an unknown value somewhere below them. */
  readonly #ancestors: Set<string> = new Set();
  /** Those that hold an unknown choice, such as a Service's `type`, which decides what else is allowed. */
  readonly #switched: Set<string> = new Set();
  /** Those within two levels above an unknown number, which a rule may compare with another. */
  readonly #nearNumbers: Set<string> = new Set();
  #hasNames: boolean = false;
  #hasLabels: boolean = false;

  /** `refused` are the fields that have an error. A stand-in there is none of the values that its field allows. */
  constructor(unknowns: readonly Unknown[], refused: ReadonlySet<string>) {
    for (const { path, standIn } of unknowns) {
      const along = fieldsAlong(path);
      const field = along.pop() as string;
      this.#fields.add(field);
      for (const ancestor of along) this.#ancestors.add(ancestor);
      const holder = formatField(
        path.slice(
          0,
          path.findLastIndex((segment) => typeof segment === "string"),
        ),
      );
      if (typeof standIn === "number") for (const near of along.slice(-2)) this.#nearNumbers.add(near);
      else if (typeof standIn !== "string" || refused.has(field)) this.#switched.add(holder);
      this.#hasNames ||= /name$/i.test(field) && field !== "metadata.name";
      this.#hasLabels ||= LABELS.test(field) && !field.startsWith("metadata.");
    }
  }

  /** Whether the issue is about an unknown value, or about a whole that has one, as those of `oneOf` are. */
  isAbout(path: Readonly<Path>, code: string): boolean {
    const along = fieldsAlong(path);
    return (
      along.some((field) => this.#fields.has(field)) || (code === "invalid" && this.#ancestors.has(formatField(path)))
    );
  }

  /** For the issue of a rule that reads several fields. */
  mayCause(path: Readonly<Path>, code: string): boolean {
    const along = fieldsAlong(path);
    const field = along.at(-1) as string;
    return (
      this.isAbout(path, code) ||
      this.#ancestors.has(field) ||
      along.some((ancestor) => this.#switched.has(ancestor)) ||
      (code !== "required" && along.slice(-3, -1).some((near) => this.#nearNumbers.has(near))) ||
      (this.#hasNames && code === "not-found") ||
      (this.#hasLabels && LABELS.test(field))
    );
  }
}
