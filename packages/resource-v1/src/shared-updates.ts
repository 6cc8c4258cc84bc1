// What other packages may import from /internal/updates.
export { defaultDeviceConstraint, defaultDeviceSubRequest, defaultExactDeviceRequest } from "./defaults/requests.js";
