// The server lets some faults through an update that it refuses in a create, so that objects from before a rule was
// added can still be changed. The update rule of each type says which.

import type { FeatureGate, Fields, PathSegment } from "@kubekinds/runtime/internal";
import { valueAt } from "@kubekinds/runtime/internal";
import type { Issue, IssueCode } from "../issue.js";

/** Each pattern is matched against a fault's dotted path below the rule's value, such as `ports.0.name`. */
export interface Ratcheting {
  /** The server does not look for these faults in this update. */
  skip(fields: RegExp): void;
  /** They pass if the previous object has one with the same code, as under upstream's `AllowInvalid…` options. */
  allowIfPresent(fields: RegExp, only?: IssueCode): void;
  /** They pass if the previous object has the same faulty text in one of these fields, and `wasValid` takes it. */
  allowSameValue(fields: RegExp, wasValid?: (text: string) => unknown): void;
  /** What needs this gate passes if the previous object needs it too, having been stored while it was on. */
  allowIfInUse(gate: FeatureGate): void;
  /** Whether the previous object has any fault in these fields. */
  hadFault(fields: RegExp): boolean;
}

/** The server's refusals of an object as a create, with one more gate on if it is given. */
export type FaultFinder = (object: Fields, gate?: FeatureGate) => Issue[];

type Test = (fault: Issue, object: Fields) => boolean;

function isAt(fields: RegExp, base: readonly PathSegment[], { path }: Issue): boolean {
  return base.every((segment, index) => segment === path[index]) && fields.test(path.slice(base.length).join("."));
}

/** Collects what the rules of one update declare. The previous object is validated only if some fault asks for it. */
export class Ratchets {
  readonly #tests: Test[] = [];
  readonly #previous: Fields;
  readonly #findFaults: FaultFinder;
  #oldFaults: Issue[] | undefined;

  constructor(previous: Fields, findFaults: FaultFinder) {
    this.#previous = previous;
    this.#findFaults = findFaults;
  }

  get oldFaults(): Issue[] {
    this.#oldFaults ??= this.#findFaults(this.#previous);
    return this.#oldFaults;
  }

  /** For the rule of the value at `base`. */
  at(base: readonly PathSegment[]): Ratcheting {
    const add = (test: Test): void => void this.#tests.push(test);
    return {
      skip: (fields) => add((fault) => isAt(fields, base, fault)),
      allowIfPresent: (fields, only) =>
        add(this.#isLikeOldFault(fields, base, ({ code }) => (code === (only ?? code) ? code : undefined))),
      allowSameValue: (fields, wasValid = () => true) =>
        add(
          this.#isLikeOldFault(fields, base, ({ path }, object) => {
            const text = valueAt(object, path);
            return typeof text === "string" && wasValid(text) ? text : undefined;
          }),
        ),
      allowIfInUse: (gate) => add(this.#needsGateInUse(gate)),
      hadFault: (fields) => this.oldFaults.some((old) => isAt(fields, base, old)),
    };
  }

  /** Whether the server lets a fault of `object` through. It never does so for a field that it cannot read. */
  allows(fault: Issue, object: Fields): boolean {
    return fault.code !== "unknown-field" && fault.code !== "type" && this.#tests.some((test) => test(fault, object));
  }

  #isLikeOldFault(
    fields: RegExp,
    base: readonly PathSegment[],
    keyOf: (fault: Issue, object: Fields) => unknown,
  ): Test {
    let known: Set<unknown> | undefined;
    return (fault, object) => {
      if (!isAt(fields, base, fault)) return false;
      known ??= new Set(
        this.oldFaults.filter((old) => isAt(fields, base, old)).map((old) => keyOf(old, this.#previous)),
      );
      const key = keyOf(fault, object);
      return key !== undefined && known.has(key);
    };
  }

  #needsGateInUse(gate: FeatureGate): Test {
    const faultyWithGate = new Map<Fields, Set<string>>();
    const needsGate: Test = ({ field }, object) => {
      const faulty = faultyWithGate.get(object) ?? new Set(this.#findFaults(object, gate).map((fault) => fault.field));
      faultyWithGate.set(object, faulty);
      // A fault of the object as a whole says that the release has no such gate.
      return !faulty.has(field) && !faulty.has("");
    };
    let isInUse: boolean | undefined;
    return (fault, object) => {
      isInUse ??= this.oldFaults.some((old) => needsGate(old, this.#previous));
      return isInUse && needsGate(fault, object);
    };
  }
}
