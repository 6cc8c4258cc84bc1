// What a Zod schema has besides its structure: its checks and its metadata.
import { type Schema, withoutUndefined } from "@kubekinds/codegen/internal/compile";
import { demandOf } from "@kubekinds/runtime/zod";
import * as z from "zod";
import type { Place } from "../faults.js";
import { NUMBER_CHECKS } from "./numbers.js";
import { withDemand } from "./own-schemas.js";
import { restrict, splitKeywords } from "./restrict.js";
import { formatDemands } from "./string-formats.js";

type Check = z.core.$ZodCheck<never>;

/** A format, such as `z.email()` or `z.int()`, is its own first check. */
export function checksOf(source: z.core.$ZodType): Check[] {
  const { traits, def } = source._zod;
  const isFormat = traits.has("$ZodCheck") && def.type !== "custom";
  return [...(isFormat ? [source as unknown as Check] : []), ...(def.checks ?? [])];
}

function keywordsOf(check: Check, schema: Schema, source: z.core.$ZodType, place: Place): Schema {
  const { def } = (check as unknown as z.core.$ZodChecks)._zod;
  if ("keywords" in def) return def.keywords as Schema;
  const name: string = def.check;
  if (name === "describe" || name === "meta") return {};
  // Zod gives its own checks of a length a condition, which only asks whether the value has one.
  if (name !== "custom" && def.when && String(def.when) !== String(z.minLength(0)._zod.def.when))
    return place.refuse("has a check with a condition, and the server runs no JavaScript; state both with rule()");
  if (NUMBER_CHECKS.includes(name))
    return source._zod.def.type === "number"
      ? {}
      : place.refuse("has a bound on a wrapper; put it on the number itself");
  const unit = schema.type === "array" ? "Items" : schema.type === "string" && "Length";
  if (unit && def.check === "min_length") return { [`min${unit}`]: def.minimum };
  if (unit && def.check === "max_length") return { [`max${unit}`]: def.maximum };
  if (unit && def.check === "length_equals") return { [`min${unit}`]: def.length, [`max${unit}`]: def.length };
  if (def.check === "string_format") return formatDemands(def, place);
  if (name === "overwrite")
    return place.refuse(
      "changes its value, as .trim() does, and the server stores a value as it is; demand the form with .regex()",
    );
  return place.refuse('has a refinement, and the server runs no JavaScript; state it in CEL, with .check(rule("…"))');
}

export function withChecks(structure: Schema, source: z.core.$ZodType, place: Place): Schema {
  return checksOf(source).reduce((schema, check) => {
    const demand = demandOf(check);
    return demand ? withDemand(schema, demand, place) : restrict(schema, keywordsOf(check, schema, source, place));
  }, structure);
}

/** Metadata that is a CRD's keyword is copied. The rest, such as an `id`, is for other readers. */
export function withMeta(schema: Schema, source: z.core.$ZodType): Schema {
  const { description = schema.description, deprecated, title, examples, ...rest } = z.globalRegistry.get(source) ?? {};
  const text =
    deprecated && !description?.startsWith("Deprecated") ? `Deprecated. ${description ?? ""}`.trim() : description;
  const example = rest.example ?? (Array.isArray(examples) ? examples[0] : undefined);
  const described = { ...schema, ...withoutUndefined({ description: text, title, example }) };
  // Beside a check of ours, the keywords only repeat it for `z.toJSONSchema`.
  if (checksOf(source).some(demandOf)) return described;
  const extensions = Object.entries(rest).filter(([key]) =>
    /^(x-kubernetes-|default$|nullable$|uniqueItems$)/.test(key),
  );
  return restrict(described, { ...splitKeywords(rest as Schema)[0], ...Object.fromEntries(extensions) });
}
