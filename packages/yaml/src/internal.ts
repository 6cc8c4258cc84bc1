export { countComments, DocumentMap, findComments, type Located, type Position, startLine } from "./document-map.js";
export type { Range } from "./parser/cursor.js";
export type { Entry, OutlineNode } from "./parser/nodes.js";
export { MAX_TEXT_LENGTH, type Path, type Problem } from "./problem.js";
export { DocumentReader, type YamlDocument } from "./reader.js";
export { type Source, skipBlank, splitDocuments } from "./split.js";
export { splitList, unpackItems } from "./split-list.js";
