import { podTable } from "../../../test/pod-table.js";

const COST = "controller.kubernetes.io/pod-deletion-cost";
const TOLERATIONS = "scheduler.alpha.kubernetes.io/tolerations";
const MIRROR = "kubernetes.io/config.mirror";
const CRITICAL = "scheduler.alpha.kubernetes.io/critical-pod";
const SYSCTLS = "security.alpha.kubernetes.io/sysctls";

podTable("metadata.annotations", [
  ["has a deletion cost", { ".": { [COST]: "-2147483648" } }, []],
  ["has one of 32 bits", { ".": { [COST]: "2147483648" } }, [`invalid ["${COST}"]`]],
  ["has one with no plus", { ".": { [COST]: "+1" } }, [`invalid ["${COST}"]`]],
  ["has one with no leading zero", { ".": { [COST]: "01" } }, [`invalid ["${COST}"]`]],
  ["has tolerations", { ".": { [TOLERATIONS]: '[{"key":"a","other":1}]' } }, []],
  ["has them as JSON", { ".": { [TOLERATIONS]: "key: a" } }, [`invalid ["${TOLERATIONS}"]`]],
  ["has valid ones", { ".": { [TOLERATIONS]: "[{}]" } }, [`invalid ["${TOLERATIONS}"]`]],
  ["mirrors a pod of a node", { ".": { [MIRROR]: "" }, "spec.nodeName": "a" }, []],
  ["names that node", { ".": { [MIRROR]: "" } }, [`invalid ["${MIRROR}"]`]],
  [
    "warns of those with no effect",
    { ".": { [CRITICAL]: "", [SYSCTLS]: "a=1" } },
    [`warning deprecated ["${CRITICAL}"]`, `warning deprecated ["${SYSCTLS}"]`],
  ],
]);
