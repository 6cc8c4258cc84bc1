import { CONTAINER, many, on, podTable } from "../../../test/pod-table.js";

const mount = { name: "data", mountPath: "/data" };
const device = { name: "disk", devicePath: "/dev/a" };
const image = { name: "data", image: { reference: "model:1" } };
const volumes = { "spec.volumes": [{ name: "data" }, { name: "disk", persistentVolumeClaim: { claimName: "a" } }] };
const mounting = (fields: object) => ({ ...volumes, volumeMounts: [{ ...mount, ...fields }] });

podTable(CONTAINER, [
  ["mounts a volume of the pod", mounting({ name: "other" }), ["not-found volumeMounts[0].name"]],
  ["mounts nothing without volumes", { volumeMounts: [mount] }, ["not-found volumeMounts[0].name"]],
  [
    "finds a volume among many",
    { "spec.volumes": many(20, (i) => ({ name: `v${i}` })), volumeMounts: [{ name: "v19", mountPath: "/a" }, mount] },
    ["not-found volumeMounts[1].name"],
  ],
  [
    "has volumes of different names",
    { "spec.volumes": [{ name: "a" }, { name: "a" }] },
    ["duplicate spec.volumes[1].name"],
  ],
  ["has a path", mounting({ mountPath: "" }), ["required volumeMounts[0].mountPath"]],
  ["uses a path once", { ...volumes, volumeMounts: [mount, mount] }, ["duplicate volumeMounts[1].mountPath"]],
  ["has a relative subPath", mounting({ subPath: "/a" }), ["invalid volumeMounts[0].subPath"]],
  ["stays inside the volume", mounting({ subPathExpr: "a/../b" }), ["invalid volumeMounts[0].subPathExpr"]],
  ["has one sort of subPath", mounting({ subPath: "a", subPathExpr: "b" }), ["forbidden volumeMounts[0].subPathExpr"]],
  ["has no empty propagation", mounting({ mountPropagation: "" }), ["enum volumeMounts[0].mountPropagation"]],
  [
    "needs privilege to propagate",
    mounting({ mountPropagation: "Bidirectional" }),
    ["forbidden volumeMounts[0].mountPropagation"],
  ],
  [
    "propagates with privilege",
    { ...mounting({ mountPropagation: "Bidirectional" }), securityContext: { privileged: true } },
    [],
  ],
  ["may be read-only throughout", mounting({ readOnly: true, recursiveReadOnly: "Enabled" }), []],
  [
    "is read-only first",
    mounting({ recursiveReadOnly: "IfPossible" }),
    ["forbidden volumeMounts[0].recursiveReadOnly"],
  ],
  [
    "does not propagate when read-only throughout",
    mounting({ readOnly: true, recursiveReadOnly: "Enabled", mountPropagation: "HostToContainer" }),
    ["forbidden volumeMounts[0].recursiveReadOnly"],
  ],
  ["has a known recursiveReadOnly", mounting({ recursiveReadOnly: "Yes" }), ["enum volumeMounts[0].recursiveReadOnly"]],
  ["loses the mount of an image on 1.34", { ...mounting({ subPath: "/a" }), "spec.volumes": [image] }, [], on(34)],
  [
    "keeps it on 1.35",
    { ...mounting({ subPath: "/a" }), "spec.volumes": [image] },
    ["invalid volumeMounts[0].subPath"],
    on(35),
  ],
  ["may reuse the name of a dropped image", { "spec.volumes": [image, { name: "data" }] }, [], on(34)],

  ["may use a claim as a device", { ...volumes, volumeDevices: [device] }, []],
  ["uses a volume of the pod", { volumeDevices: [device] }, ["not-found volumeDevices[0].name"]],
  [
    "uses only a claim",
    { ...volumes, volumeDevices: [{ ...device, name: "data" }] },
    ["invalid volumeDevices[0].name"],
  ],
  [
    "has no step back to a device",
    { ...volumes, volumeDevices: [{ ...device, devicePath: "/../a" }] },
    ["invalid volumeDevices[0].devicePath"],
  ],
  [
    "uses a device once",
    { ...volumes, volumeDevices: [device, device] },
    ["duplicate volumeDevices[1].name", "duplicate volumeDevices[1].devicePath"],
  ],
  [
    "keeps devices apart from mounts",
    { ...mounting({ name: "disk", mountPath: "/dev/a" }), volumeDevices: [device] },
    ["duplicate volumeDevices[0].name", "duplicate volumeDevices[0].devicePath"],
  ],
]);
