// Chooses from the Accept header. Replies are never protobuf, and every client that asks for it accepts JSON too.
import { StatusError } from "@kubekinds/cluster/internal/server";
import { ownValue } from "@kubekinds/runtime/internal";

/** Another kind, as which a reply is asked for, such as a Table. */
export interface View {
  apiVersion: string;
  kind: string;
}

export interface Accepted {
  format: "json" | "yaml";
  view?: View | undefined;
}

const FORMATS: Record<string, Accepted["format"]> = {
  "application/json": "json",
  "application/yaml": "yaml",
  "application/*": "json",
  "*/*": "json",
};

export function notAcceptable(message: string): StatusError {
  return new StatusError(406, "NotAcceptable", message);
}

/** The first of the most wanted media types that `isOffered` allows. */
export function negotiate(header: string | undefined, isOffered: (accepted: Accepted) => boolean): Accepted {
  const ranges = (header?.trim() || "*/*").split(",").flatMap((range) => {
    const [type = "", ...parameters] = range.split(";").map((part) => part.trim());
    const { g, v, as: kind, q = "1" } = Object.fromEntries(parameters.map((part) => part.split("=")));
    const format = ownValue(FORMATS, type.toLowerCase());
    const view = kind ? { apiVersion: `${g}/${v}`, kind } : undefined;
    // At the same quality, a type that is named comes before a wildcard.
    return format ? { format, view, quality: Number(q) || 0, isWildcard: Number(type.endsWith("*")) } : [];
  });
  const accepted = ranges.sort((a, b) => b.quality - a.quality || a.isWildcard - b.isWildcard).find(isOffered);
  if (accepted) return accepted;
  throw notAcceptable("nothing in the Accept header can be served here; application/json always can");
}
