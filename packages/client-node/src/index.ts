export type { ClientModel } from "./client-model.js";
export { fromClient } from "./from-client.js";
export { toClient } from "./to-client.js";
