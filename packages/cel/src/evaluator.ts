// Runs expressions that are known only at run time, with no eval.
export { compileProgram, type Program } from "./evaluate/program.js";
export { readJson } from "./evaluate/read-json.js";
export { CostExceeded } from "./library/cost.js";
export type { Budget } from "./library/metering.js";
export { EvaluationError, Unknown } from "./library/values.js";
