// What other packages may import from /internal.
export { checkDevice, checkDeviceRequest } from "./rules/devices.js";
