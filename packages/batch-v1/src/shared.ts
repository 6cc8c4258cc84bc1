// What other packages may import from /internal.

export { indexRanges } from "./rules/completions.js";
export { cronSchedule } from "./rules/schedule.js";
