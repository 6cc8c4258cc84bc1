// The server lets some faults through an update that it refuses in a create, so that objects from before a rule was
// added can still be changed. The update rule of each type says which.
import { type FeatureGate, type Fields, type Path, type PathSegment, segmentsOf } from "@kubekinds/runtime/internal";
import type { Issue } from "../issue.js";

/**
 * The faults of one rule, as one of upstream's `Allow…` options covers them. A rule is known by its name, or by its code
 * and the field that it guards. Paths start at the update rule's value, and one that gives no index means every item.
 */
export interface Faults extends Partial<Pick<Issue, "rule" | "code" | "value">> {
  field?: Path;
  /** A part of the value, with all that is in it. */
  within?: Path;
  /** The fields of that part that are left out. */
  except?: readonly string[];
}

export interface Ratcheting {
  /** The server does not look for these faults in this update. */
  skip(faults: Faults): void;
  /** They all pass if the previous object has one of them. */
  allowIfPresent(faults: Faults): void;
  /** One of them passes if the previous object breaks the rule with the same value. */
  allowSameValue(faults: Faults): void;
  /** What needs this gate passes if the previous object needs it too, having been stored while it was on. */
  allowIfInUse(gate: FeatureGate): void;
  /** Whether the previous object has any of these faults. */
  hadFault(faults: Faults): boolean;
}

/** The server's refusals of an object as a create, with one more gate on if it is given. */
export type FaultFinder = (object: Fields, gate?: FeatureGate) => Issue[];

type Test = (fault: Issue, object: Fields) => boolean;

/** What is left of a path after `start`, if it starts so. */
function pathAfter(start: readonly PathSegment[], path: readonly PathSegment[]): PathSegment[] | undefined {
  let index = 0;
  for (const segment of start) {
    while (typeof segment === "string" && typeof path[index] === "number") index++;
    if (segment !== path[index++]) return undefined;
  }
  return path.slice(index);
}

function isAmong({ field, within = "", except, ...data }: Faults, base: readonly PathSegment[], fault: Issue): boolean {
  if (Object.entries(data).some(([key, wanted]) => fault[key as keyof typeof data] !== wanted)) return false;
  const rest = pathAfter([...base, ...segmentsOf(field ?? within)], fault.path);
  return !!rest && (field ? rest.length === 0 : !except?.includes(rest[0] as string));
}

export interface Ratchets {
  /** For the rule of the value at `base`. */
  at(base: readonly PathSegment[]): Ratcheting;
  /** Whether the server lets a fault of `object` through. It never does so for a field that it cannot read. */
  allows: Test;
  oldFaults(): Issue[];
}

/** Collects what the rules of one update declare. The previous object is validated only if some fault asks for it. */
export function ratchetsOf(previous: Fields, findFaults: FaultFinder): Ratchets {
  const tests: Test[] = [];
  let found: Issue[] | undefined;
  const oldFaults = (): Issue[] => {
    found ??= findFaults(previous);
    return found;
  };

  function allowLikeOld(faults: Faults, base: readonly PathSegment[], keyOf: (fault: Issue) => unknown): void {
    let known: Set<unknown> | undefined;
    tests.push((fault) => {
      if (!isAmong(faults, base, fault) || keyOf(fault) === undefined) return false;
      known ??= new Set(oldFaults().flatMap((old) => (isAmong(faults, base, old) ? keyOf(old) : [])));
      return known.has(keyOf(fault));
    });
  }

  function allowIfInUse(gate: FeatureGate): void {
    const faultyWithGate = new Map<Fields, Set<string>>();
    const needsGate: Test = ({ field }, object) => {
      const faulty = faultyWithGate.get(object) ?? new Set(findFaults(object, gate).map((fault) => fault.field));
      faultyWithGate.set(object, faulty);
      // A fault of the object as a whole says that the release has no such gate.
      return !faulty.has(field) && !faulty.has("");
    };
    let isInUse: boolean | undefined;
    tests.push((fault, object) => {
      isInUse ??= oldFaults().some((old) => needsGate(old, previous));
      return isInUse && needsGate(fault, object);
    });
  }

  return {
    at: (base) => ({
      skip: (faults) => tests.push((fault) => isAmong(faults, base, fault)),
      allowIfPresent: (faults) => allowLikeOld(faults, base, () => true),
      allowSameValue: (faults) => allowLikeOld(faults, base, ({ value }) => value),
      allowIfInUse,
      hadFault: (faults) => oldFaults().some((old) => isAmong(faults, base, old)),
    }),
    allows: (fault, object) =>
      fault.code !== "unknown-field" && fault.code !== "type" && tests.some((test) => test(fault, object)),
    oldFaults,
  };
}
