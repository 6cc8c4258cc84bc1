import { PodTemplate } from "@kubekinds/core-v1";
import { ruleTable } from "@kubekinds/testing";
import { helper, pod } from "../../../test/pod-table.js";

const SPEC = "template.spec";
const GRACE = `${SPEC}.terminationGracePeriodSeconds`;
const APP_ARMOR = "container.apparmor.security.beta.kubernetes.io/main";

ruleTable(
  PodTemplate,
  { apiVersion: "v1", kind: "PodTemplate", metadata: pod.metadata, template: { spec: pod.spec } },
  [
    ["has a template", { template: undefined }, ["required template"]],
    ["has a spec", { template: {} }, [`required ${SPEC}`]],
    ["has well-formed labels", { "template.metadata.labels.a": "-" }, ["invalid template.metadata.labels.a"]],
    [
      "has well-formed annotations",
      { "template.metadata.annotations.a_": "" },
      ["invalid template.metadata.annotations.a_"],
    ],
    ["may have any name", { "template.metadata": { name: "A B", finalizers: ["-"] } }, []],
    ["may have space around an image", { [`${SPEC}.containers.0.image`]: " " }, []],
    ["may have a node while gated", { [`${SPEC}.nodeName`]: "a", [`${SPEC}.schedulingGates`]: [{ name: "a" }] }, []],
    [
      "has no ephemeral container",
      { [`${SPEC}.ephemeralContainers`]: [helper] },
      [`forbidden ${SPEC}.ephemeralContainers`],
    ],
    ["warns of a negative grace", { [GRACE]: -1 }, [`warning range ${GRACE}`]],
    [
      "fits no sleep in it",
      { [GRACE]: -1, [`${SPEC}.containers.0.lifecycle.preStop.sleep.seconds`]: 1 },
      [`warning range ${GRACE}`, `range ${SPEC}.containers[0].lifecycle.preStop.sleep.seconds`],
    ],
    [
      "gets no default requests",
      { [`${SPEC}.resources.requests.cpu`]: 1, [`${SPEC}.containers.0.resources.limits.cpu`]: 2 },
      [],
    ],
    [
      "takes no cpu from a container for its huge pages",
      { [`${SPEC}.resources.limits.hugepages-2Mi`]: "2Mi", [`${SPEC}.containers.0.resources.limits.cpu`]: 2 },
      [`required ${SPEC}.resources`],
    ],
    [
      "does not override its AppArmor profile by annotation",
      {
        "template.metadata.annotations": { [APP_ARMOR]: "unconfined" },
        [`${SPEC}.securityContext.appArmorProfile.type`]: "RuntimeDefault",
      },
      [`invalid ${SPEC}.containers[0].securityContext.appArmorProfile`],
    ],
  ],
);
