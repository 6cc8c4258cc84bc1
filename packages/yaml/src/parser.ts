// js-yaml does the parsing, under a schema of kubectl's tags. It is version 4 because that one, like kubectl, lets a
// flow collection or a quoted string continue at any indentation.
import { FAILSAFE_SCHEMA, type LoadOptions, loadAll, type Schema, Type } from "js-yaml";
import { disguiseColons } from "./flow-colons.js";
import { MAX_DEPTH, MAX_MERGED_KEYS } from "./limits.js";
import { readPlainScalar } from "./scalars.js";

export const MERGE_TAG: string = "tag:yaml.org,2002:merge";

function explicitScalar(name: string, fits: (value: unknown) => boolean): Type {
  const construct = (text: string | null): unknown => (text ? readPlainScalar(text) : null);
  return new Type(`tag:yaml.org,2002:${name}`, { kind: "scalar", resolve: (text) => fits(construct(text)), construct });
}

function isBase64(text: string | null): boolean {
  const digits = (text ?? "").replace(/\s/g, "");
  return digits.length % 4 === 0 && /^[a-z\d+/]*={0,2}$/i.test(digits);
}

function decodeBinary(text: string | null): string {
  return new TextDecoder().decode(Uint8Array.from(atob(text ?? ""), (character) => character.charCodeAt(0)));
}

function createSchema(): Schema {
  return FAILSAFE_SCHEMA.extend({
    implicit: [
      new Type(MERGE_TAG, { kind: "scalar", resolve: (text) => text === "<<" }),
      new Type("plain", { kind: "scalar", construct: readPlainScalar }),
    ],
    explicit: [
      explicitScalar("null", (value) => value === null),
      explicitScalar("bool", (value) => typeof value === "boolean"),
      explicitScalar("int", (value) => typeof value === "bigint" || Number.isInteger(value)),
      explicitScalar("float", (value) => typeof value === "bigint" || typeof value === "number"),
      new Type("tag:yaml.org,2002:binary", {
        kind: "scalar",
        resolve: isBase64,
        construct: decodeBinary,
      }),
      // kubectl passes over every other tag.
      new Type("", { kind: "scalar", multi: true, construct: (text) => text ?? "" }),
      new Type("", { kind: "sequence", multi: true }),
      new Type("", { kind: "mapping", multi: true }),
    ],
  });
}

let schema: Schema | undefined;

/** The text's documents. With a listener, a repeated key replaces the earlier one instead of being an error. */
export function parse(text: string, listener?: LoadOptions["listener"]): unknown[] {
  schema ??= createSchema();
  // js-yaml counts the innermost scalar as a level, sometimes as two.
  const limits = { maxDepth: MAX_DEPTH + 2, maxTotalMergeKeys: MAX_MERGED_KEYS + text.length };
  const options: LoadOptions = { schema, ...limits, ...(listener && { listener, json: true }) };
  const disguised = disguiseColons(text);
  if (!disguised) return loadAll(text, null, options);
  return loadAll(disguised.text, null, {
    ...options,
    listener(event, state) {
      if (event === "close" && typeof state.result === "string") state.result = disguised.restore(state.result);
      listener?.call(state, event, state);
    },
  });
}
