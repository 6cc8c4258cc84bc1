export { Cluster } from "./cluster/cluster.js";
export { Connection, readKubeconfig } from "./cluster/connection.js";
export { openCluster, startCluster } from "./cluster/open.js";
export { findProgram } from "./cluster/programs.js";
export { startServer } from "./cluster/server.js";
export { readExamples, readManifests } from "./manifests.js";
