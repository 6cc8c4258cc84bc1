export { Cluster } from "./cluster/cluster.js";
export { openCluster, startCluster } from "./cluster/open.js";
export { findProgram } from "./cluster/programs.js";
export { readExamples, readManifests } from "./manifests.js";
