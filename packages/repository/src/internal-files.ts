export { excluder } from "./files/exclude.js";
export { describeError, findInputs, isFolder, readInput, STANDARD_INPUT } from "./files/files.js";
export { findFolderWith, LOCK_FILE } from "./files/find-upward.js";
export { withKustomizeUses } from "./files/kustomize-uses.js";
export { readText, readTexts, soundManifests } from "./files/texts.js";
export { applyChanges, type Change } from "./files/writer.js";
