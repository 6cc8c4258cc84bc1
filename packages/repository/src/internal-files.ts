export { KUSTOMIZATION_FILES } from "./deployers/kustomize/kustomization.js";
export { withKustomizeUses } from "./deployers/kustomize/uses.js";
export { deployerOfFile, deployerOfObject } from "./deployers/list.js";
export { decodeText } from "./files/decode-text.js";
export { excluder } from "./files/exclude.js";
export { describeError, findInputs, fixedPart, isNamedModule, readInput, STANDARD_INPUT } from "./files/files.js";
export {
  findFolderWith,
  isFolder,
  isInRepository,
  isWithin,
  LOCK_FILE,
  OUTSIDE,
  realPath,
  repositoryOf,
} from "./files/repository.js";
export { readText, readTexts, soundManifests } from "./files/texts.js";
export { applyChanges, type Change } from "./files/writer.js";
