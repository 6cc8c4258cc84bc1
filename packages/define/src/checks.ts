// What a CRD can say and Zod cannot, as arguments for a schema's `.check()`.
import { scriptsOf } from "@kubekinds/cluster/internal/crd-compiler";
import { runScript } from "@kubekinds/cluster/internal/kind-script";
import { type Schema, withoutUndefined } from "@kubekinds/codegen/internal/compile";
import type { Issue, Kind } from "@kubekinds/runtime";
import * as z from "zod";
import { IMMUTABLE } from "./crd/presence.js";
import { asInCrd } from "./crd/spelling.js";
import { Place } from "./faults.js";
import { Converter } from "./zod/converter.js";

/** It may also follow `.optional()` or `.nullable()`. */
type Check<Value> = z.core.$ZodCheck<Value | null | undefined>;

export interface RuleOptions {
  /** Shown after the field's path when the rule fails. */
  message?: string | undefined;
  /** CEL that gives the message. */
  messageExpression?: string | undefined;
  /** The field to blame, from the value that has the rule, such as `".replicas"`. */
  fieldPath?: string | undefined;
  reason?: "FieldValueInvalid" | "FieldValueForbidden" | "FieldValueRequired" | "FieldValueDuplicate" | undefined;
  /** The rule also runs where there is no old value, and `oldSelf` is then an optional. */
  optionalOldSelf?: boolean | undefined;
}

const HOLDER = { apiVersion: "kubekinds.example/v1", kind: "Value", metadata: { name: "value" } };

/** A kind whose field `value` has the schema. What a CRD cannot say of it is left to Zod. */
function holderOf(source: z.core.$ZodType): Kind {
  const value = asInCrd(new Converter().part(source, new Place()));
  const version = { name: "v1", served: true, schema: { openAPIV3Schema: { type: "object", properties: { value } } } };
  const names = { kind: HOLDER.kind, plural: "values" };
  const spec = { group: "kubekinds.example", scope: "Cluster", names, versions: [version] };
  const crd = { apiVersion: "apiextensions.k8s.io/v1", kind: "CustomResourceDefinition", spec };
  return scriptsOf([crd], { lists: false }).flatMap(runScript)[0] as Kind;
}

/** Whether the issue comes from one of these checks. Zod has its own view of the rest. */
function isOurs({ rule, code, path }: Issue): boolean {
  return (
    rule === "cel" ||
    code === "unchecked" ||
    code === "duplicate" ||
    (path.length === 1 && /^m..Size$/.test(rule ?? ""))
  );
}

/** Once Zod has passed a value, the validator of the schema's CRD runs these checks, so the two cannot disagree. */
function enforceIn(source: z.core.$ZodType): void {
  const { run } = source._zod;
  let holder: Kind | undefined;
  const finish = (payload: z.core.ParsePayload): z.core.ParsePayload => {
    const { value, issues } = payload;
    if (issues.length > 0 || value === undefined) return payload;
    holder ??= holderOf(source);
    for (const { path, message, code } of holder
      .check({ ...HOLDER, value }, { unknownFields: "ignore" })
      .filter(isOurs)) {
      const params = code === "unchecked" && { params: { unchecked: true } };
      issues.push({ code: "custom", path: path.slice(1), message, input: value, continue: true, ...params });
    }
    return payload;
  };
  source._zod.run = (payload, context) => {
    const result = run(payload, context);
    return result instanceof Promise ? result.then(finish) : finish(result);
  };
}

/** A check is not told its schema, whose types a rule needs. So it takes effect when it is attached to one. */
function keywordsCheck<Value>(keywords: Schema, isEnforced = true): Check<Value> {
  const check = z.core._check<unknown>(() => {});
  // `z.compile` leaves a schema to the parser if it has a check of a name that it does not know.
  Object.assign(check._zod.def, { check: "kubernetes", keywords });
  if (!isEnforced) return check;
  check._zod.onattach.push((source) => {
    source._zod.deferred = [...(source._zod.deferred ?? []), () => enforceIn(source)];
  });
  return check;
}

/** A CEL rule, in which `self` is the value. With `oldSelf`, it runs only on an update. */
export function rule(expression: string, options?: string | RuleOptions): Check<unknown> {
  const stated = withoutUndefined({
    rule: expression,
    ...(typeof options === "string" ? { message: options } : options),
  });
  return keywordsCheck({ "x-kubernetes-validations": [stated] });
}

/** An update cannot change the field, add it or remove it. In a status, it can be set once. */
export function immutable(message = "cannot be changed"): Check<unknown> {
  return keywordsCheck({ "x-kubernetes-validations": [{ rule: IMMUTABLE, message }] }, false);
}

/** These fields identify a list's items: no two may have the same, and server-side apply merges by them. */
export function listKeys<const Key extends string>(
  ...keys: [Key, ...Key[]]
): Check<readonly { [Name in Key]?: unknown }[]> {
  return keywordsCheck({ "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": keys });
}

/** No two items of the list are equal, and server-side apply merges them one by one. */
export function listSet(): Check<readonly unknown[]> {
  return keywordsCheck({ "x-kubernetes-list-type": "set" });
}

/** Server-side apply replaces the object or the record whole, as it does any list that has no keys. */
export function atomic(): Check<Record<string, unknown>> {
  return keywordsCheck({ "x-kubernetes-map-type": "atomic" }, false);
}

/** The least number of entries in a record. */
export function minProperties(count: number): Check<Record<string, unknown>> {
  return keywordsCheck({ minProperties: count });
}

/** The greatest number of entries in a record. A rule that reads them all may need it, to stay within its budget. */
export function maxProperties(count: number): Check<Record<string, unknown>> {
  return keywordsCheck({ maxProperties: count });
}
