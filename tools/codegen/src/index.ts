export type * from "./model/schema.js";
