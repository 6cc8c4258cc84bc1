import { CONTAINER, on, podTable } from "../../../test/pod-table.js";

const GPU = "example.com/gpu";
const claims = (...claims: object[]) => ({ claims, "spec.resourceClaims": [{ name: "gpu", resourceClaimName: "a" }] });

podTable(`${CONTAINER}.resources`, [
  [
    "may request its limit in other words",
    { requests: { cpu: 0.5, memory: "1Gi" }, limits: { cpu: "500m", memory: "1024Mi" } },
    [],
  ],
  ["requests no more", { requests: { memory: "1Gi" }, limits: { memory: "1G" } }, ["range requests.memory"]],
  ["is compared in thousandths", { requests: { cpu: "0.0009" }, limits: { cpu: "0.0001" } }, []],
  [
    "has nothing negative",
    { requests: { cpu: "-1" }, limits: { memory: -1 } },
    ["range requests.cpu", "range limits.memory"],
  ],
  ["warns of a fraction of a byte", { limits: { memory: "100m" } }, ["warning invalid limits.memory"]],
  ["has known names", { limits: { gpu: 1, storage: "1Gi" } }, ["invalid limits.gpu", "invalid limits.storage"]],
  ["has no quota's name", { limits: { "requests.example.com/a": 1 } }, ['invalid limits["requests.example.com/a"]']],
  ["may share a resource of Kubernetes' own", { requests: { "kubernetes.io/battery": "500m" } }, []],
  ["may limit a device", { limits: { [GPU]: 1 } }, []],
  ["has whole devices", { limits: { [GPU]: "500m" } }, [`invalid limits["${GPU}"]`]],
  ["limits a device that it requests", { requests: { [GPU]: 1 } }, [`required limits["${GPU}"]`]],
  ["requests all of that limit", { requests: { [GPU]: 1 }, limits: { [GPU]: 2 } }, [`range requests["${GPU}"]`]],
  ["may have huge pages", { limits: { "hugepages-2Mi": "4Mi" }, requests: { cpu: 1 } }, []],
  ["has cpu or memory beside them", { limits: { "hugepages-2Mi": "4Mi" } }, ["required ."]],
  ["has whole pages", { limits: { "hugepages-2Mi": "3Mi", cpu: 1 } }, ["invalid limits.hugepages-2Mi"]],
  ["has a size of page", { limits: { "hugepages-big": "2Mi", cpu: 1 } }, ["invalid limits.hugepages-big"]],
  ["may use two requests of a claim", claims({ name: "gpu", request: "a" }, { name: "gpu", request: "b" }), []],
  ["uses a claim of the pod", claims({ name: "other" }), ["not-found claims[0].name"]],
  ["loses its claims on 1.33", claims({ name: "other" }), [], on(33)],
  ["uses a request once", claims({ name: "gpu", request: "a" }, { name: "gpu" }), ["duplicate claims[1].name"]],
  ["names a request well", claims({ name: "gpu", request: "A" }), ["invalid claims[0].request"]],
]);

podTable("spec.overhead", [
  ["has a container's resources", { ".": { cpu: "-1", pods: 1 } }, ["range cpu", "invalid pods"]],
  ["has cpu or memory beside huge pages", { ".": { "hugepages-2Mi": "2Mi" } }, ["required ."]],
]);
