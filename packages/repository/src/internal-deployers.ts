export { NotBuilt } from "./deployers/deployer.js";
export type { ChartCluster, Installed, ReleaseName } from "./deployers/helm/cluster.js";
export { omissionsAmong } from "./deployers/omissions.js";
export { renderInputs } from "./deployers/render.js";
export { type Lock, readLock } from "./lock/lock.js";
export { type DownloadOptions, RemoteSource, type Remotes } from "./remotes/remotes.js";
