// The functions that the package exports beside its classes. They reach the rules through the `/internal` entry, so
// that the two entries share one copy.
export { matchesSelector } from "./helpers/matches-selector.js";
