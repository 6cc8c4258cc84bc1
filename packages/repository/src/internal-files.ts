export { deployerOfFile, deployerOfObject } from "./files/deployed-by.js";
export { excluder } from "./files/exclude.js";
export { describeError, findInputs, fixedPart, isFolder, readInput, STANDARD_INPUT } from "./files/files.js";
export { findFolderWith, LOCK_FILE } from "./files/find-upward.js";
export { withKustomizeUses } from "./files/kustomize-uses.js";
export { isInRepository, isWithin, OUTSIDE, realPath, repositoryOf } from "./files/repository.js";
export { readText, readTexts, soundManifests } from "./files/texts.js";
export { applyChanges, type Change } from "./files/writer.js";
