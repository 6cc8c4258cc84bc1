import { CONTAINER, helper, podTable } from "../../../test/pod-table.js";

const http = { name: "http", containerPort: 80 };
const onHost = { containerPort: 80, hostPort: 80 };
const second = (...ports: object[]) => ({ "spec.containers.1": { ...helper, ports } });
const SECOND = "spec.containers[1].ports[0]";

podTable(`${CONTAINER}.ports`, [
  ["has a number", { ".": [{ name: "http" }] }, ["required [0].containerPort"]],
  [
    "has numbers in range",
    { ".": [{ containerPort: 0, hostPort: 65536 }] },
    ["range [0].containerPort", "range [0].hostPort"],
  ],
  ["has a short name", { ".": [{ ...http, name: "prometheus-metrics" }] }, ["invalid [0].name"]],
  ["has a known protocol", { ".": [{ ...http, protocol: "tcp" }] }, ["enum [0].protocol"]],
  ["uses a name once", { ".": [http, { ...http, containerPort: 81 }] }, ["duplicate [1].name"]],
  [
    "warns of a name in two containers",
    { ".": [http], ...second({ ...http, containerPort: 81 }) },
    [`warning duplicate ${SECOND}.name`],
  ],
  ["warns of a repeated number", { ".": [http, { containerPort: 80 }] }, ["warning duplicate [1].containerPort"]],
  ["may repeat a number for another protocol", { ".": [http, { containerPort: 80, protocol: "UDP" }] }, []],
  ["may reach one port from two of the host", { ".": [onHost, { ...onHost, hostPort: 8080 }] }, []],
  [
    "warns of a host port with and without an address",
    { ".": [onHost, { ...onHost, hostIP: "10.0.0.1" }] },
    ["warning duplicate [1].containerPort"],
  ],
  ["warns of an address with no host port", { ".": [{ ...http, hostIP: "10.0.0.1" }] }, ["warning invalid [0].hostIP"]],
  [
    "takes a host port once",
    { ".": [onHost], ...second({ containerPort: 81, hostPort: 80, protocol: "TCP" }) },
    [`duplicate ${SECOND}.hostPort`],
  ],
  [
    "may share a host port with an init container",
    { ".": [onHost], "spec.initContainers": [{ ...helper, ports: [{ containerPort: 81, hostPort: 80 }] }] },
    [],
  ],
  [
    "has one number on the host's network",
    { "spec.hostNetwork": true, ".": [{ ...http, hostPort: 81 }] },
    ["invalid [0].hostPort"],
  ],
  [
    "takes every port from the host on its network",
    { "spec.hostNetwork": true, ".": [http], ...second({ containerPort: 80 }) },
    [`duplicate ${SECOND}.hostPort`, `warning duplicate ${SECOND}.containerPort`],
  ],
]);
