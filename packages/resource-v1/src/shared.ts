// What other packages may import from /internal.
export {
  checkDeviceClaim,
  checkDeviceConstraint,
  checkDeviceRequest,
  checkDeviceSubRequest,
  checkDeviceToleration,
  checkExactDeviceRequest,
} from "./rules/claims.js";
export { driverParameters, extendedResource, selectorExpression } from "./rules/classes.js";
export { attributeText, attributeVersion, checkDevice, checkDeviceAttribute } from "./rules/devices.js";
export { attributeName, fullAttributeName, poolName } from "./rules/names.js";
export { checkResourceSliceSpec, singleTerm, trueIfSet } from "./rules/slices.js";
