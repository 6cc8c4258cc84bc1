import type { Keyword } from "../site.js";
import { celKeyword } from "./cel.js";
import { NESTED_KEYWORDS } from "./nested.js";
import { customResourceKeyword, embeddedResourceKeyword } from "./resource.js";
import { RULE_KEYWORDS } from "./rules.js";
import { STRUCTURE_KEYWORDS } from "./structure.js";
import { VALUE_KEYWORDS } from "./values.js";

/** In the order of their checks: a value's type first, and the rules that need all else to be right last. */
export const KEYWORDS: readonly Keyword[] = [
  ...STRUCTURE_KEYWORDS,
  ...NESTED_KEYWORDS,
  embeddedResourceKeyword,
  ...VALUE_KEYWORDS,
  celKeyword,
  customResourceKeyword,
  ...RULE_KEYWORDS,
];
