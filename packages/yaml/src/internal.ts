export { countComments, findComments } from "./comments.js";
export { DocumentMap, type Located, type Position, type Range, startLine } from "./document-map.js";
export { MAX_TEXT_LENGTH } from "./limits.js";
export { type Listed, unpackLists } from "./lists.js";
export type { Entry, OutlineNode } from "./outline.js";
export type { Path, Problem } from "./problem.js";
export { DocumentReader, type YamlDocument } from "./reader.js";
export { type Source, skipBlank, splitDocuments } from "./split.js";
export { splitList, unpackItems } from "./split-list.js";
