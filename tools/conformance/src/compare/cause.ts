// Strips the values from a message, so that messages from the same rule can be grouped.
import type { Verdict } from "../cluster/verdict.js";
import type { Path } from "../json.js";
import { parseField } from "./fields.js";

export function withoutValues(message: string): string {
  return message
    .replace(/"(?:[^"\\]|\\.)*"|'[^' ]*'/g, "_")
    .replace(/(?:[\w.*&]|\[\w*\])*[{[].*[}\]]/s, "_")
    .replace(/-?\d[\w.+]*/g, "_")
    .replace(/^(\w+ value): [^:]*(:|$)/, "$1$2")
    .slice(0, 110);
}

/** The last two names: enough to tell rules apart, and the same in every kind that holds the type. */
export function fieldEnding(path: Path): string {
  return path
    .filter((segment) => typeof segment === "string" && /^[a-zA-Z$][\w-]{0,40}$/.test(segment))
    .slice(-2)
    .join(".");
}

export function causeOf({ causes }: Pick<Verdict, "causes">): string {
  const keys = causes.map(({ field, message }) => {
    const ending = fieldEnding(parseField(field.replace(/\[[^\]]*\]/g, "")));
    return message === "unknown field" ? message : `${ending}: ${withoutValues(message)}`;
  });
  return keys.sort()[0] ?? "";
}
