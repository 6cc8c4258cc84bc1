import { CONTAINER, podTable } from "../../../test/pod-table.js";

const POD = "seccomp.security.alpha.kubernetes.io/pod";
const SECCOMP = "container.seccomp.security.alpha.kubernetes.io/main";
const APP_ARMOR = "container.apparmor.security.beta.kubernetes.io/main";
const OWN = `${CONTAINER}.securityContext`;
const byDefault = { type: "RuntimeDefault" };

podTable("metadata.annotations", [
  ["warns of seccomp without the field", { ".": { [POD]: "runtime/default" } }, [`warning deprecated ["${POD}"]`]],
  ["may repeat the field", { ".": { [POD]: "docker/default" }, "spec.securityContext.seccompProfile": byDefault }, []],
  [
    "agrees with the pod's field",
    { ".": { [POD]: "unconfined" }, "spec.securityContext.seccompProfile": byDefault },
    ["invalid spec.securityContext.seccompProfile"],
  ],
  [
    "agrees with a container's field",
    { ".": { [SECCOMP]: "localhost/a" }, [`${OWN}.seccompProfile`]: { type: "Localhost", localhostProfile: "b" } },
    [`invalid ${OWN}.seccompProfile`],
  ],
  ["has a known seccomp profile", { ".": { [SECCOMP]: "default" } }, [`invalid ["${SECCOMP}"]`]],
  ["has a relative local one", { ".": { [POD]: "localhost/../a" } }, [`invalid ["${POD}"]`]],
  ["may name any container for seccomp", { ".": { [`${SECCOMP}2`]: "unconfined" } }, []],
  ["names a real one for AppArmor", { ".": { [`${APP_ARMOR}2`]: "unconfined" } }, [`not-found ["${APP_ARMOR}2"]`]],
  ["has a known AppArmor profile", { ".": { [APP_ARMOR]: "docker/default" } }, [`invalid ["${APP_ARMOR}"]`]],
  [
    "warns of AppArmor without the field",
    { ".": { [APP_ARMOR]: "localhost/a" } },
    [`warning deprecated ["${APP_ARMOR}"]`],
  ],
  [
    "agrees with a container's AppArmor field",
    { ".": { [APP_ARMOR]: "unconfined" }, [`${OWN}.appArmorProfile`]: byDefault },
    [`invalid ${OWN}.appArmorProfile`],
  ],
  [
    "overrides that of a Pod",
    { ".": { [APP_ARMOR]: "unconfined" }, "spec.securityContext.appArmorProfile": byDefault },
    [`warning deprecated ["${APP_ARMOR}"]`],
  ],
]);
