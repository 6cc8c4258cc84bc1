import { DeviceClass } from "@kubekinds/resource-v1";
import { ruleTable } from "@kubekinds/testing";

const deviceClass = { apiVersion: "resource.k8s.io/v1", kind: "DeviceClass", metadata: { name: "gpu" }, spec: {} };
const select = (expression) => ({ "spec.selectors": [{ cel: { expression } }] });
const REFUSED = ["invalid spec.selectors[0].cel.expression"];

ruleTable(DeviceClass, deviceClass, [
  ["an attribute may have any type", select("device.attributes['example.com'].ready"), []],
  ["a device has no name", select("device.name == 'a'"), REFUSED],
  ["a capacity is a quantity", select("device.capacity['example.com'].memory.isLessThan(quantity('1Gi'))"), []],
  ["and no number", select("device.capacity['example.com'].memory > 5"), REFUSED],
  ["names can be bound", select("cel.bind(a, device.attributes['example.com'], a.x && a.y)"), []],
  ["for an expression", select("cel.bind(a, true)"), REFUSED],
  ["it is not blank", select(" "), ["required spec.selectors[0].cel.expression"]],
  ["the result is a bool", select("cel.bind(a, device.driver, a)"), REFUSED],
  ["sharing shows from 1.36", select("device.allowMultipleAllocations"), []],
  ["and not before", select("device.allowMultipleAllocations"), REFUSED, { kubernetesVersion: "1.34" }],
]);
