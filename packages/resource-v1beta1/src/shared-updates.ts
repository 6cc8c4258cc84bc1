// What other packages may import from /internal/updates.
export { defaultDeviceRequest } from "./defaults/requests.js";
