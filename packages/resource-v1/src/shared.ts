// What other packages may import from /internal.
export {
  attributeName,
  checkDeviceClaim,
  checkDeviceConstraint,
  checkDeviceRequest,
  checkDeviceSubRequest,
  checkDeviceToleration,
  checkExactDeviceRequest,
  fullAttributeName,
  poolName,
  requestNames,
} from "./rules/claims.js";
export { driverParameters, extendedResource, selectorExpression } from "./rules/classes.js";
export { attributeText, attributeVersion, checkDevice, checkDeviceAttribute } from "./rules/devices.js";
export { checkResourceSliceSpec, singleTerm, trueIfSet } from "./rules/slices.js";
