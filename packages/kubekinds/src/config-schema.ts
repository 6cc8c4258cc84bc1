// The JSON Schema of kubekinds.yaml, for editors. The build writes it to dist/config.schema.json.

import { CONFIG_FORMAT, type Option } from "./cli/options/option.js";
import { OPTIONS } from "./cli/options/table.js";
import { CODES } from "./pipeline/codes.js";

/** A number or a boolean is taken as it is written. */
const TEXT = { type: ["string", "number", "boolean"] };

function ruleSchema(): object {
  const text = (description: string): object => ({ ...TEXT, description: `${description}. * stands for any text` });
  const selectors = {
    code: { enum: Object.keys(CODES), description: "The issue's code" },
    kind: text("Such as Secret or apps/v1/Deployment"),
    name: text("The object's name"),
    namespace: text("The object's namespace"),
    field: text("A field as reports write it, with all that is below it"),
  };
  return {
    type: "object",
    properties: { ...selectors, reason: { ...TEXT, description: "Why, for the next reader" } },
    anyOf: Object.keys(selectors).map((key) => ({ required: [key] })),
    additionalProperties: false,
  };
}

function schemaOf({ type, choices, booleans, default: fallback }: Option): object {
  if (type === "boolean") return { type, default: false };
  if (type === "map") return { type: "object", additionalProperties: booleans ? { type: "boolean" } : TEXT };
  const item = type === "rules" ? ruleSchema() : choices ? { enum: choices } : TEXT;
  return type === "string" ? { ...item, default: fallback } : { anyOf: [{ type: "array", items: item }, item] };
}

export function configSchema(): object {
  const options = Object.entries<Option>(OPTIONS)
    .filter(([, { flagOnly }]) => !flagOnly)
    .map(([key, option]) => [key, { description: option.help, ...schemaOf(option) }]);
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "kubekinds.yaml",
    type: "object",
    properties: {
      $schema: { type: "string" },
      format: { const: CONFIG_FORMAT, description: "The format of this file" },
      ...Object.fromEntries(options),
    },
    additionalProperties: false,
  };
}
