// Stands in for `node:fs/promises`, as embedded.ts does for `node:fs`.
export * from "node:fs/promises";
export { readFile } from "./embedded.js";
