// The one home of each format that validators, rules and CEL share.
export * from "./bytes.js";
export * from "./duration.js";
export * from "./image-reference.js";
export * from "./ip.js";
export * from "./names.js";
export * from "./path.js";
export * from "./quantity.js";
export * from "./quantity-arithmetic.js";
export * from "./quantity-text.js";
export * from "./semver.js";
export * from "./time.js";
export * from "./url.js";
