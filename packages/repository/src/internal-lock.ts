export { fetchProject, restoreFiles, tagOf } from "./lock/fetch-project.js";
export {
  entriesOf,
  formatLock,
  type Lock,
  type Locked,
  type LockedProjects,
  type LockedSource,
  PROJECT_NAME,
  readLock,
  withoutVersion,
} from "./lock/lock.js";
export { findProjects, type Pointer, PROJECTS, type Project } from "./lock/projects.js";
export { fetchPublicSchemas, PUBLIC_SCHEMAS } from "./lock/public-schemas.js";
export { shownVersion } from "./lock/shown-version.js";
export { readSources, sourcesIn } from "./lock/sources.js";
export { type Contents, placeOf, readLockedText, readStored, STORE, updateLock } from "./lock/store.js";
