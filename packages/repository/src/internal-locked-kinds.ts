export { lockedKinds } from "./kinds/locked-kinds.js";
