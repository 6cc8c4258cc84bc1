// The functions that the package exports beside its classes. They reach the rules through the `/internal` entry, so
// that the two entries share one copy.

export { findCondition, setCondition } from "./helpers/conditions.js";
export { controllerOf, isOwnedBy, ownerReference, withOwner } from "./helpers/owners.js";
export { addQuantities, compareQuantities, formatQuantity, parseQuantity } from "./helpers/quantities.js";
export { formatSelector, matchesSelector, parseSelector } from "./helpers/selectors.js";
