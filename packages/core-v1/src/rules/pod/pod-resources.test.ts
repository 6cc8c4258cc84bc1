import { helper, on, podTable, sidecar } from "../../../test/pod-table.js";

const MAIN = "spec.containers.0.resources";
const asking = (container: object, cpu: number) => ({ ...container, resources: { requests: { cpu } } });
const two = { [MAIN]: { requests: { cpu: 2 } } };
const pages = (size: string) => ({ "hugepages-2Mi": size });

podTable("spec.resources", [
  [
    "has only cpu, memory and huge pages",
    { limits: { "ephemeral-storage": "1Gi" } },
    ["invalid limits.ephemeral-storage"],
  ],
  ["is dropped on 1.33", { limits: { "ephemeral-storage": "1Gi" } }, [], on(33)],
  ["has no claims", { claims: [] }, ["forbidden claims"]],
  ["requests at most its limit", { requests: { cpu: 2 }, limits: { cpu: 1 } }, ["range requests.cpu"]],
  [
    "covers its containers together",
    { ...two, "spec.containers.1": asking(helper, 1), requests: { cpu: 2 } },
    ["range requests.cpu"],
  ],
  ["covers an init container apart", { ...two, "spec.initContainers": [asking(helper, 2)], requests: { cpu: 2 } }, []],
  [
    "covers a sidecar too",
    { ...two, "spec.initContainers": [asking(sidecar, 1)], requests: { cpu: 2 } },
    ["range requests.cpu"],
  ],
  [
    "covers an init container with the sidecars before it",
    { "spec.initContainers": [asking(sidecar, 1), asking({ ...helper, name: "late" }, 2)], requests: { cpu: 2 } },
    ["range requests.cpu"],
  ],
  [
    "covers requests that default to limits",
    { [MAIN]: { limits: { cpu: 2 } }, requests: { cpu: 1 } },
    ["range requests.cpu"],
  ],
  ["has a limit that covers its default request", { ...two, limits: { cpu: 1 } }, ["range limits.cpu"]],
  [
    "bounds each container's limit",
    { [MAIN]: { requests: { cpu: 1 }, limits: { cpu: 3 } }, limits: { cpu: 2 } },
    ["range spec.containers[0].resources.limits.cpu"],
  ],
  [
    "covers its containers' huge pages",
    { [MAIN]: { limits: { cpu: 1, ...pages("4Mi") } }, limits: { cpu: 1, ...pages("2Mi") } },
    ["range limits.hugepages-2Mi"],
  ],
  ["has cpu or memory beside huge pages", { limits: pages("2Mi") }, ["required ."]],
  ["may take them from a container", { ...two, limits: pages("2Mi") }, []],
]);
