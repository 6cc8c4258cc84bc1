export { startCluster } from "./server/create-cluster.js";
export type { ApiObject, ApiResource } from "./server/resources.js";
export { locate } from "./server/route.js";
export { type Server, USER } from "./server/server.js";
export * from "./server/status.js";
