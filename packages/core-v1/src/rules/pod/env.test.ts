import { CONTAINER, many, on, podTable } from "../../../test/pod-table.js";

const from = (valueFrom: object) => ({ ".": [{ name: "A", valueFrom }] });
const secretKeyRef = { name: "login", key: "token" };
const fileKeyRef = { volumeName: "files", path: "app.env", key: "A" };
const files = { "spec.volumes": [{ name: "files", emptyDir: {} }] };

podTable(`${CONTAINER}.env`, [
  ["names each variable", { ".": [{ value: "a" }] }, ["required [0].name"]],
  ["takes any printable name", { ".": [{ name: "1 a:b" }] }, []],
  ['has no "=" in a name', { ".": [{ name: "A=B" }] }, ["invalid [0].name"]],
  ["has ASCII names", { ".": [{ name: "É" }] }, ["invalid [0].name"]],
  ["starts no name with a digit on 1.31", { ".": [{ name: "1A" }] }, ["invalid [0].name"], on(31)],
  ["starts no name with two dots on 1.31", { ".": [{ name: "..a" }, { name: ".a-b" }] }, ["invalid [0].name"], on(31)],
  ["warns of a hidden variable", { ".": [{ name: "A" }, { name: "A", value: "b" }] }, ["warning duplicate [1]"]],
  ["warns of one in a long list", { ".": many(31, (i) => ({ name: `V${i % 30}` })) }, ["warning duplicate [30]"]],
  ["may build on an earlier value", { ".": [{ name: "A" }, { name: "A", value: "$(A):b" }] }, []],
  ["warns of a mere copy", { ".": [{ name: "A" }, { name: "A", value: "$(A)" }] }, ["warning duplicate [1]"]],
  ["has a value or a source", { ...from({ secretKeyRef }), "[0].value": "a" }, ["forbidden [0].valueFrom"]],
  ["may have an empty value beside a source", { ...from({ secretKeyRef }), "[0].value": "" }, []],
  ["has something in valueFrom", from({}), ["required [0].valueFrom"]],
  ["has one source", from({ configMapKeyRef: secretKeyRef, secretKeyRef }), ["forbidden [0].valueFrom.secretKeyRef"]],
  [
    "names a Secret and its key",
    from({ secretKeyRef: {} }),
    ["required [0].valueFrom.secretKeyRef.name", "required [0].valueFrom.secretKeyRef.key"],
  ],
  [
    "names a ConfigMap and its key well",
    from({ configMapKeyRef: { name: "A", key: "a/b" } }),
    ["invalid [0].valueFrom.configMapKeyRef.name", "invalid [0].valueFrom.configMapKeyRef.key"],
  ],
  ["may read a file on 1.35", { ...files, ...from({ fileKeyRef }) }, [], on(35)],
  [
    "loses a file on 1.34, and so has no source",
    { ...files, ...from({ fileKeyRef }) },
    ["required [0].valueFrom"],
    on(34),
  ],
  ["keeps the other source on 1.34", from({ fileKeyRef: {}, secretKeyRef }), [], on(34)],
  ["reads a file in a volume of the pod", from({ fileKeyRef }), ["not-found [0].valueFrom.fileKeyRef.volumeName"]],
  [
    "reads a file in an emptyDir",
    { "spec.volumes": [{ name: "files", configMap: { name: "a" } }], ...from({ fileKeyRef }) },
    ["invalid [0].valueFrom.fileKeyRef.volumeName"],
  ],
  ["reads a file in a volume with no source", { "spec.volumes": [{ name: "files" }], ...from({ fileKeyRef }) }, []],
  [
    "names the file and its key well",
    { ...files, ...from({ fileKeyRef: { ...fileKeyRef, path: "../a", key: "a=b" } }) },
    ["invalid [0].valueFrom.fileKeyRef.path", "invalid [0].valueFrom.fileKeyRef.key"],
  ],
]);

podTable(`${CONTAINER}.envFrom[0]`, [
  ["has a source", { prefix: "A_" }, ["required ."]],
  ["has only one", { configMapRef: { name: "a" }, secretRef: { name: "a" } }, ["forbidden secretRef"]],
  ["names it", { secretRef: {} }, ["required secretRef.name"]],
  ["names it well", { configMapRef: { name: "a_b" } }, ["invalid configMapRef.name"]],
  ["may end the name with a dash", { configMapRef: { name: "app-" } }, []],
  ["has a prefix that a name can have", { prefix: "A=", secretRef: { name: "a" } }, ["invalid prefix"]],
]);
