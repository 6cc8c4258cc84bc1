// The server lets some faults through an update that it refuses in a create, so that objects from before a rule was
// added can still be changed. The update rule of each type says which.
import type { PathSegment } from "@kubekinds/runtime/internal";
import type { Issue, IssueCode } from "../issue.js";
import { valueAt } from "./differences.js";

/** Each pattern is matched against a fault's dotted path below the rule's value, such as `ports.0.name`. */
export interface Ratcheting {
  /** The server does not look for these faults in this update. */
  skip(fields: RegExp): void;
  /** They pass if the previous object has one like them, as under upstream's `AllowInvalid…` options. */
  allowIfPresent(fields: RegExp, only?: IssueCode): void;
  /** They pass if the previous object has the same faulty value in one of these fields. */
  allowSameValue(fields: RegExp): void;
  /** Whether the previous object has any fault in these fields. */
  hadFault(fields: RegExp): boolean;
}

function isAt(fields: RegExp, base: readonly PathSegment[], { path }: Issue): boolean {
  return base.every((segment, index) => segment === path[index]) && fields.test(path.slice(base.length).join("."));
}

/** Collects what the rules of one update declare. */
export class Ratchets {
  readonly #tests: ((fault: Issue, root: unknown) => boolean)[] = [];
  readonly #previous: unknown;
  readonly #oldFaults: () => Issue[];

  constructor(previous: unknown, oldFaults: () => Issue[]) {
    this.#previous = previous;
    this.#oldFaults = oldFaults;
  }

  /** For the rule of the value at `base`. */
  at(base: readonly PathSegment[]): Ratcheting {
    const oldFaultsAt = (fields: RegExp): Issue[] => this.#oldFaults().filter((old) => isAt(fields, base, old));
    /** A fault passes if an old one in these fields has the same key. */
    const allowAlike = (fields: RegExp, keyOf: (fault: Issue, root: unknown) => unknown): void => {
      let known: Set<unknown> | undefined;
      this.#tests.push((fault, root) => {
        if (!isAt(fields, base, fault)) return false;
        known ??= new Set(oldFaultsAt(fields).map((old) => keyOf(old, this.#previous)));
        const key = keyOf(fault, root);
        return key !== undefined && known.has(key);
      });
    };
    return {
      skip: (fields) => void this.#tests.push((fault) => isAt(fields, base, fault)),
      allowIfPresent: (fields, only) => allowAlike(fields, ({ code }) => (code === (only ?? code) ? code : undefined)),
      allowSameValue: (fields) => allowAlike(fields, ({ path }, root) => valueAt(root, path)),
      hadFault: (fields) => oldFaultsAt(fields).length > 0,
    };
  }

  /** Whether the server lets a fault of the object `root` through. It never does so for a field that it cannot read. */
  allows(fault: Issue, root: unknown): boolean {
    return fault.code !== "unknown-field" && fault.code !== "type" && this.#tests.some((test) => test(fault, root));
  }
}
