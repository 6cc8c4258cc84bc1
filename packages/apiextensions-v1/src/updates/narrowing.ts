// Warns where a CRD's new schema refuses objects that the old one accepted. The server allows any such change.
import { ownValue, type Path, type RuleContext } from "@kubekinds/runtime/internal";
import { describeChange, isEqual, type Stored } from "@kubekinds/runtime/internal/updates";
import type { IJSONSchemaProps } from "../../generated/types.js";

type Schema = Stored<IJSONSchemaProps>;

const LOWER_BOUNDS = ["minimum", "minLength", "minItems", "minProperties"] as const;
const UPPER_BOUNDS = ["maximum", "maxLength", "maxItems", "maxProperties"] as const;
/** Comparing two of these for what they accept is out of reach, so any new or changed one counts. */
const CONDITIONS = ["pattern", "format", "allOf", "anyOf", "oneOf", "not"] as const;
/** The server does not check these formats. */
const UNCHECKED_FORMAT = /^(int32|int64|float|double|password)$/;

function warn(context: RuleContext, path: Path, change: string): void {
  context
    .rule("narrowing")
    .warn(
      "invalid",
      path,
      `${change}, so objects that the previous schema accepted may be refused. Add a new version for this, or update them first`,
    );
}

function acceptsType(now: Schema, old: Schema): boolean {
  if (now["x-kubernetes-int-or-string"])
    return !!old["x-kubernetes-int-or-string"] || old.type === "integer" || old.type === "string";
  return !now.type || now.type === old.type || (now.type === "number" && old.type === "integer");
}

/** The keywords of one schema that accept less than they did. */
function narrowedKeywords(now: Schema, old: Schema): (keyof Schema)[] {
  const floor = (bound: (typeof LOWER_BOUNDS)[number]): number => old[bound] ?? (bound === "minimum" ? -Infinity : 0);
  const isUnique = ({ "x-kubernetes-list-type": type }: Schema): boolean => type === "set" || type === "map";
  const keys = new Set(now["x-kubernetes-list-map-keys"]);
  // An int-or-string spells its two types out in anyOf.
  const isNoCondition = (keyword: string): boolean =>
    keyword === "format"
      ? UNCHECKED_FORMAT.test(`${now.format}`)
      : keyword === "anyOf" && !!now["x-kubernetes-int-or-string"];
  const narrowed: [keyof Schema, unknown][] = [
    ["nullable", old.nullable && !now.nullable && !("default" in now)],
    ["exclusiveMinimum", now.exclusiveMinimum && !old.exclusiveMinimum && now.minimum === old.minimum],
    ["exclusiveMaximum", now.exclusiveMaximum && !old.exclusiveMaximum && now.maximum === old.maximum],
    ["multipleOf", now.multipleOf && (old.multipleOf ?? Number.NaN) % now.multipleOf !== 0],
    ["x-kubernetes-list-type", isUnique(now) && !isUnique(old)],
    ["x-kubernetes-list-map-keys", keys.size > 0 && old["x-kubernetes-list-map-keys"]?.some((key) => !keys.has(key))],
    [
      "x-kubernetes-preserve-unknown-fields",
      old["x-kubernetes-preserve-unknown-fields"] && !now["x-kubernetes-preserve-unknown-fields"],
    ],
    [
      "additionalProperties",
      old.additionalProperties && !now.additionalProperties && !now["x-kubernetes-preserve-unknown-fields"],
    ],
  ];
  return [
    ...LOWER_BOUNDS.filter((bound) => (now[bound] ?? -Infinity) > floor(bound)),
    ...UPPER_BOUNDS.filter((bound) => (now[bound] ?? Infinity) < (old[bound] ?? Infinity)),
    ...CONDITIONS.filter((keyword) => now[keyword] && !isEqual(now[keyword], old[keyword]) && !isNoCondition(keyword)),
    ...narrowed.flatMap(([keyword, isNarrowed]) => (isNarrowed ? keyword : [])),
  ];
}

function warnOfLists(now: Schema, old: Schema, context: RuleContext): void {
  const allowed = new Set(now.enum?.map((value) => JSON.stringify(value)));
  const lost = old.enum?.filter((value) => !allowed.has(JSON.stringify(value)));
  if (now.enum && !lost) warn(context, "enum", "is new");
  else if (now.enum && lost?.length)
    warn(
      context,
      "enum",
      `no longer has ${lost
        .slice(0, 5)
        .map((value) => context.show(value))
        .join(", ")}`,
    );
  const required = new Set(old.required);
  for (const [index, name] of (now.required ?? []).entries()) {
    const hasDefault = ownValue(now.properties, name)?.default !== undefined;
    if (!required.has(name) && !hasDefault) warn(context, ["required", index], `makes ${context.show(name)} required`);
  }
  const rules = new Set(old["x-kubernetes-validations"]?.map(({ rule }) => rule));
  for (const [index, { rule }] of (now["x-kubernetes-validations"] ?? []).entries())
    if (!rules.has(rule)) warn(context, ["x-kubernetes-validations", index], "is a new or changed rule");
}

export function warnOfNarrowing(now: Schema | undefined, old: Schema | undefined, context: RuleContext): void {
  if (typeof now !== "object" || typeof old !== "object") return;
  if (!acceptsType(now, old)) {
    warn(context, "type", describeChange(now.type, old.type, context));
    return;
  }
  for (const keyword of narrowedKeywords(now, old))
    warn(context, keyword, describeChange(now[keyword], old[keyword], context));
  warnOfLists(now, old, context);
  const compare = (path: Path, part: unknown, oldPart: unknown): void =>
    context.within(path, part as Schema, (schema) => warnOfNarrowing(schema, oldPart as Schema, context));
  for (const [name, oldPart] of Object.entries(old.properties ?? {})) {
    const part = ownValue(now.properties, name);
    if (part) compare(["properties", name], part, oldPart);
    else if (now.additionalProperties) compare("additionalProperties", now.additionalProperties, oldPart);
    else if (!now["x-kubernetes-preserve-unknown-fields"])
      warn(context, "properties", `no longer has ${context.show(name)}`);
  }
  compare("items", now.items, old.items);
  compare("additionalProperties", now.additionalProperties, old.additionalProperties);
}
