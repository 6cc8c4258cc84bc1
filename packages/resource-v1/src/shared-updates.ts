// What other packages may import from /internal/updates.
export {
  defaultDeviceConstraint,
  defaultDeviceSubRequest,
  defaultDeviceTaint,
  defaultExactDeviceRequest,
} from "./defaults/requests.js";
