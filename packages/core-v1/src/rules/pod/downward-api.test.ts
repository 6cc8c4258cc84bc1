import { CONTAINER, podTable } from "../../../test/pod-table.js";

const field = (fieldPath: string, apiVersion?: string) => ({
  "spec.containers.0.env.0.name": "A",
  fieldRef: { fieldPath, apiVersion },
});
const resource = (resource: string, divisor?: unknown) => ({
  "spec.containers.0.env.0.name": "A",
  resourceFieldRef: { resource, divisor },
});

podTable(`${CONTAINER}.env[0].valueFrom`, [
  ["reads a field of the pod", field("status.podIPs", "v1"), []],
  ["reads the node by its old name", field("spec.host"), []],
  ["names a field", field(""), ["required fieldRef.fieldPath"]],
  ["reads only some fields", field("status.phase"), ["enum fieldRef.fieldPath"]],
  ["reads no whole map", field("metadata.labels"), ["enum fieldRef.fieldPath"]],
  ["reads one label", field("metadata.labels['app.kubernetes.io/name']"), []],
  ["quotes the key singly", field('metadata.labels["app"]'), ["enum fieldRef.fieldPath"]],
  ["has a label's key", field("metadata.labels['Example.com/a']"), ["invalid fieldRef.fieldPath"]],
  ["may have capitals in an annotation's prefix", field("metadata.annotations['Example.com/a']"), []],
  ["knows only v1", field("metadata.name", "apps/v1"), ["enum fieldRef.apiVersion"]],
  ["reads a resource", resource("requests.hugepages-2Mi", "1Mi"), []],
  ["reads only some resources", resource("limits.example.com/gpu"), ["enum resourceFieldRef.resource"]],
  ["divides cpu by a thousandth", resource("limits.cpu", 0.001), []],
  ["takes 0 as no divisor", resource("limits.cpu", "0"), []],
  ["does not divide cpu by bytes", resource("limits.cpu", "1Mi"), ["invalid resourceFieldRef.divisor"]],
  ["does not divide memory by a thousandth", resource("limits.memory", "1m"), ["invalid resourceFieldRef.divisor"]],
  ["takes 1000 as 1k", resource("limits.memory", 1000), []],
  ["does not take 1024 as 1Ki", resource("limits.memory", 1024), ["invalid resourceFieldRef.divisor"]],
  ["does not take 1e3 as 1k", resource("limits.memory", "1e3"), ["invalid resourceFieldRef.divisor"]],
]);
