export { NotBuilt } from "./deployers/deployer.js";
export type { ChartCluster, Installed, ReleaseName } from "./deployers/helm/cluster.js";
export { omissionsAmong } from "./deployers/omissions.js";
export { renderInputs } from "./deployers/render.js";
export { installedBy } from "./lock/installed.js";
export { type Lock, readLock } from "./lock/lock.js";
export { Pinning } from "./remotes/pinning.js";
export { addressOf, type ChartReference, keyOf } from "./remotes/references.js";
export { type DownloadOptions, RemoteSource, type Remotes } from "./remotes/remotes.js";
