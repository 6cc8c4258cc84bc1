export * from "./to-be-valid.js";
