// What other packages may import from /internal. Their older releases may too, so a name is never removed.
export { checkDevice, checkDeviceRequest } from "./rules/devices.js";
