// Reads the fields of Flux's objects, which may have a wrong type or a value that is not known here.
import { matchesAt, textAt } from "@kubekinds/cluster/internal";
import { formatField, isObject } from "@kubekinds/runtime/internal";
import type { Path } from "@kubekinds/yaml/internal";
import type { Origin } from "../../documents/input-text.js";
import { type KnownObject, NotBuilt, type OutputIssue } from "../deployer.js";

type FieldType = "a string" | "a list" | "a mapping" | "a mapping of strings";

const TESTS: Record<FieldType, (value: unknown) => boolean> = {
  "a string": (value) => typeof value === "string",
  "a list": Array.isArray,
  "a mapping": isObject,
  "a mapping of strings": (value) =>
    isObject(value) && Object.values(value).every((each) => typeof each === "string" || each === null),
};

/** Patterns below `spec`, parted by white space. */
export type FieldTypes = Partial<Record<FieldType, string>>;

const MAX_LABEL_LENGTH = 63;

export const namespaceOf = ({ object }: KnownObject): string | undefined => textAt(object, "metadata", "namespace");

export const errorAt = (origin: Origin | undefined, message: string): OutputIssue => ({
  code: "invalid",
  severity: "error",
  message,
  origin,
});

/** The stand-ins at or below a field. */
export function unknownsAt({ unknowns }: KnownObject, ...field: Path): KnownObject["unknowns"] {
  return unknowns.filter(({ path }) => field.every((segment, index) => path[index] === segment));
}

/** @throws {NotBuilt} if one of these fields has a stand-in, with which something else would be built. */
export function needKnown(known: KnownObject, ...fields: Path[]): void {
  const [unknown] = fields.flatMap((field) => unknownsAt(known, ...field));
  const reason = `${formatField(unknown?.path ?? [])} has a value that is not known here; --set gives a variable one`;
  if (unknown) throw new NotBuilt("unchecked", reason, known.originOf(unknown.path));
}

/** @throws {NotBuilt} at the first field that Flux's own schema would refuse for its type. */
export function checkTypes(known: KnownObject, types: FieldTypes): void {
  for (const [type, patterns] of Object.entries(types))
    for (const { value, path } of patterns.split(/\s+/).flatMap((each) => matchesAt(known.object, `spec.${each}`))) {
      if (TESTS[type as FieldType](value)) continue;
      needKnown(known, path);
      throw new NotBuilt("invalid", `${formatField(path)} must be ${type}`, known.originOf(path));
    }
}

/** A copy in which one word, which an output can name as its own stand-in, takes the place of all the made-up ones. */
export function withStandIn<Value>(value: Value, { unknowns }: KnownObject, standIn: string): Value {
  const words = new Set(unknowns.flatMap((unknown) => unknown.words ?? []));
  const visit = (part: unknown): unknown => {
    if (typeof part === "string") return [...words].reduce((text, word) => text.replaceAll(word, standIn), part);
    if (Array.isArray(part)) return part.map(visit);
    return isObject(part) ? Object.fromEntries(Object.entries(part).map((entry) => entry.map(visit))) : part;
  };
  return words.size > 0 ? (visit(value) as Value) : value;
}

/** Both controllers put their object's name into a label of everything that they apply. */
export function ownerLabelIssues(known: KnownObject): OutputIssue[] {
  const { length } = textAt(known.object, "metadata", "name") ?? "";
  const message = `this name has ${length} characters, and Flux puts it into a label of all that it applies, which may have ${MAX_LABEL_LENGTH}`;
  return length > MAX_LABEL_LENGTH ? [errorAt(known.originOf(["metadata", "name"]), message)] : [];
}
