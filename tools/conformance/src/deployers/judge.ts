import { differences, type JsonObject, serialize, textAt, valueAt } from "../json.js";
import type { Comparison, Deployed } from "./comparison.js";
import type { Rendered } from "./our-side.js";

export const AGREEMENTS = ["same objects", "both refuse"] as const;
/** The gravest first. */
export const DISAGREEMENTS = [
  "it refuses and we pass",
  "we refuse and it passes",
  "different objects",
  "different refusals",
  "unchecked",
  "we crash",
] as const;

export interface Judgement {
  outcome: (typeof AGREEMENTS)[number] | (typeof DISAGREEMENTS)[number];
  details: string[];
}

export const agrees = ({ outcome }: Judgement): boolean => AGREEMENTS.some((agreement) => agreement === outcome);

function identityOf(object: JsonObject): string {
  const [namespace, name, prefix] = ["namespace", "name", "generateName"].map((key) => textAt(object, "metadata", key));
  return `${textAt(object, "kind")} ${namespace ? `${namespace}/` : ""}${name || prefix}`;
}

/** Order does not count, and neither does an exact repeat, since applying an object twice changes nothing. */
function objectDifferences(real: JsonObject[], ours: JsonObject[]): string[] {
  const [realByText, oursByText] = [real, ours].map((objects) => new Map(objects.map((one) => [serialize(one), one])));
  const only = (a = new Map<string, JsonObject>(), b = new Map<string, JsonObject>()): JsonObject[] =>
    [...a].flatMap(([text, object]) => (b.has(text) ? [] : [object]));
  const extra = only(oursByText, realByText);
  const shown = (value: unknown): string => (value === undefined ? "nothing" : serialize(value));
  const lines = only(realByText, oursByText).flatMap((object) => {
    const identity = identityOf(object);
    const index = extra.findIndex((other) => identityOf(other) === identity);
    if (index < 0) return [`${identity}: we lack it`];
    const [other] = extra.splice(index, 1);
    return differences(object, other).map(
      (path) =>
        `${identity} ${path.join(".")}: it has ${shown(valueAt(object, path))}, we have ${shown(valueAt(other, path))}`,
    );
  });
  return [...lines, ...extra.map((object) => `${identityOf(object)}: only we have it`)];
}

export function judge(real: Deployed, ours: Rendered, compared: Comparison["compared"] = (same) => same): Judgement {
  if (ours.crash !== undefined) return { outcome: "we crash", details: [ours.crash] };
  const we = [...ours.errors, ...ours.unchecked].map((line) => `we: ${line}`);
  if ("refusal" in real) {
    const details = [`it: ${real.refusal}`, ...we];
    if (ours.errors.length === 0) return { outcome: we.length > 0 ? "unchecked" : "it refuses and we pass", details };
    const isSame = ours.errors.some((error) => real.subject?.test(error) ?? true);
    return { outcome: isSame ? "both refuse" : "different refusals", details };
  }
  const parts = (objects: JsonObject[]): JsonObject[] => objects.map(compared).filter((part) => part !== undefined);
  const details = [...we, ...objectDifferences(parts(real.objects), parts(ours.objects))];
  if (ours.errors.length > 0) return { outcome: "we refuse and it passes", details };
  if (we.length > 0) return { outcome: "unchecked", details };
  return { outcome: details.length > 0 ? "different objects" : "same objects", details };
}
