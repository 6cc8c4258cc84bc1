// What other packages may import from /internal. Their older releases may too, so a name is never removed.
export { cronSchedule } from "./rules/schedule.js";
export { timeZone } from "./rules/time-zone.js";
