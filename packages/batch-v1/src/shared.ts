// What other packages may import from /internal.
export { cronSchedule } from "./rules/schedule.js";
export { indexRanges } from "./rules/completions.js";
