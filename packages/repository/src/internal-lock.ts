export { fetchProject, restoreFiles } from "./lock/fetch-project.js";
export { entriesOf, type Lock, type LockedProjects, type LockedSource, PROJECT_NAME, readLock } from "./lock/lock.js";
export { findProjects, type Pointer, PROJECTS, type Project } from "./lock/projects.js";
export { fetchPublicSchemas, PUBLIC_SCHEMAS } from "./lock/public-schemas.js";
export { readSources, sourcesIn } from "./lock/sources.js";
export { type Contents, placeOf, readLockedText, STORE, updateLock } from "./lock/store.js";
