// Makes of an OpenShift Template's objects what `oc process` would, as far as the parameters' values are known.

import {
  type Fields,
  isObject,
  LimitError,
  MAX_DEPTH,
  type PathSegment,
  setOwn,
  unpackLists,
} from "@kubekinds/runtime/internal";
import { KIND_INDEX } from "../../generated/kind-index.js";
import type { Match } from "../field-patterns.js";
import type { Request } from "../store/member.js";
import type { Unknown } from "../unknown-values.js";

/** The characters that parameters may add to one Template. The server stores no object above 1.5 MiB. */
const MAX_SUBSTITUTED = 32 * 2 ** 20;

export interface Filled extends Request {
  /** Where a parameter stands that has no value until the Template is processed. */
  unknowns: Unknown[];
}

export function isTemplate({ apiVersion, kind }: { apiVersion?: unknown; kind?: unknown }): boolean {
  return kind === "Template" && apiVersion === "template.openshift.io/v1";
}

/** Processing moves OpenShift's kinds from v1, where they once were, to their own groups. */
function inOwnGroup(object: Fields): Fields {
  const kind = String(object.kind);
  if (object.apiVersion !== "v1" || Object.hasOwn(KIND_INDEX.v1 ?? {}, kind)) return object;
  const isOwn = ([name, kinds]: [string, object]): boolean =>
    name.endsWith(".openshift.io/v1") && Object.hasOwn(kinds, kind);
  return { ...object, apiVersion: Object.entries(KIND_INDEX).find(isOwn)?.[0] ?? "v1" };
}

/** With their places. The Template's own rule reports an entry that is no object, or has no kind. */
export function objectsOfTemplate({ objects }: Fields): Match<Fields>[] {
  return (
    (Array.isArray(objects) ? objects : [])
      .flatMap((object, index) => unpackLists(object, ["objects", index]))
      // A Template inside another has parameters of its own, which the outer ones may or may not replace.
      .flatMap(({ value, path }) => (isObject(value) && value.kind ? { value: inOwnGroup(value), path } : []))
      .filter(({ value }) => !isTemplate(value))
  );
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** `${NAME}` is replaced inside text. `${{NAME}}` must be the whole text, and its value is read as JSON. */
export function parameterFiller({ parameters }: Fields): (value: unknown) => Filled {
  const declared = (Array.isArray(parameters) ? parameters : []).filter(isObject);
  // Four digits pass for a name, a port, a quantity and base64 alike.
  const values = new Map(declared.map(({ name, value }, index) => [name, { value, standIn: String(1024 + index) }]));
  let substituted = 0;

  function fillText(text: string, path: PathSegment[], unknowns: Filled["unknowns"]): unknown {
    let isUnknown = false;
    const lookUp = (written: string, name: string): string => {
      const { value, standIn = written } = values.get(name) ?? {};
      isUnknown ||= values.has(name) && !value;
      substituted += String(value).length;
      if (substituted > MAX_SUBSTITUTED)
        throw new LimitError(`has parameters that add more than ${MAX_SUBSTITUTED} characters`);
      return value ? String(value) : standIn;
    };
    const whole = /^\$\{\{(\w+)\}\}$/.exec(text)?.[1];
    const filled = whole ? parseJson(lookUp(text, whole)) : text.replace(/\$\{(\w+)\}/g, lookUp);
    if (isUnknown) unknowns.push({ path, standIns: [filled] });
    return filled;
  }

  function fill(value: unknown, path: PathSegment[], unknowns: Filled["unknowns"]): unknown {
    if (typeof value === "string") return fillText(value, path, unknowns);
    if (path.length > MAX_DEPTH) throw new LimitError(`is nested more than ${MAX_DEPTH} levels deep`);
    if (Array.isArray(value)) return value.map((item, index) => fill(item, [...path, index], unknowns));
    if (!isObject(value)) return value;
    const copy: Fields = {};
    for (const [written, child] of Object.entries(value)) {
      const key = String(fillText(written, path, unknowns));
      setOwn(copy, key, fill(child, [...path, key], unknowns));
    }
    return copy;
  }

  return (value) => {
    const unknowns: Filled["unknowns"] = [];
    const filled = fill(value, [], unknowns);
    return { read: () => filled, unknowns };
  };
}
