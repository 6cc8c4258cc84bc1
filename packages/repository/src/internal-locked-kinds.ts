export { lockedKinds } from "./lock/locked-kinds.js";
