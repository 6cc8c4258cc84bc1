export { convert } from "./server/convert.js";
export { startCluster } from "./server/create-cluster.js";
export { flagOf } from "./server/options.js";
export type { ApiObject, ApiResource } from "./server/resources.js";
export { locate, patchTypesOf } from "./server/route.js";
export { type ApiRequest, type Server, USER } from "./server/server.js";
export * from "./server/status.js";
