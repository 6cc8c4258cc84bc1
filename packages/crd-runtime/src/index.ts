// Generated code imports these by name. They are not meant to be called directly.
export * from "@kubekinds/cel/internal/library";
export { isDnsLabel as isShortName, isDnsSubdomain as isLongName, isUri, isUuid } from "@kubekinds/runtime/internal";
export * from "./formats/email.js";
export * from "./formats/identifiers.js";
export * from "./formats/network.js";
export * from "./formats/table.js";
export * from "./pattern.js";
