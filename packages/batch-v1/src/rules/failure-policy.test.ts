import { Job } from "@kubekinds/batch-v1";
import { ruleTable } from "@kubekinds/testing";
import { job } from "../../test/jobs.js";

const RULES = "spec.podFailurePolicy.rules";
const CODES = `${RULES}[0].onExitCodes`;
const CONDITIONS = `${RULES}[0].onPodConditions`;
const onExitCodes = { operator: "In", values: [1] };
const rule = (fields: object) => ({ [RULES]: [{ action: "Ignore", ...fields }] });
const codes = (fields: object) => rule({ onExitCodes: { ...onExitCodes, ...fields } });

ruleTable(Job, job, [
  ["may have no rules", { "spec.podFailurePolicy": {} }, []],
  ["has at most 20", { [RULES]: Array(21).fill({ action: "Count", onExitCodes }) }, [`too-long ${RULES}`]],
  [
    "replaces only failed pods",
    { "spec.podFailurePolicy": {}, "spec.podReplacementPolicy": "TerminatingOrFailed" },
    ["enum spec.podReplacementPolicy"],
  ],
  ["has a known action", rule({ action: "Retry", onExitCodes }), [`enum ${RULES}[0].action`]],
  [
    "fails an index only if it counts by index",
    rule({ action: "FailIndex", onExitCodes }),
    [`invalid ${RULES}[0].action`],
  ],
  ["has a trigger", rule({ onPodConditions: [] }), [`required ${RULES}[0]`]],
  ["has only one", rule({ onExitCodes, onPodConditions: [{ type: "A" }] }), [`forbidden ${CONDITIONS}`]],
  ["has exit codes", codes({ values: [] }), [`required ${CODES}.values`]],
  ["has at most 255", codes({ values: Array.from({ length: 256 }, (_, i) => i + 1) }), [`too-long ${CODES}.values`]],
  ["has each once", codes({ values: [1, 1] }), [`duplicate ${CODES}.values[1]`]],
  ["has them in order", codes({ values: [2, 1] }), [`invalid ${CODES}.values[1]`]],
  ["does not match success", codes({ values: [0] }), [`invalid ${CODES}.values[0]`]],
  ["may exclude it", codes({ operator: "NotIn", values: [-1, 0] }), []],
  ["names a container", codes({ containerName: "" }), [`not-found ${CODES}.containerName`]],
  [
    "may name an init container",
    { ...codes({ containerName: "a" }), "spec.template.spec.initContainers": [{ name: "a", image: "a" }] },
    [],
  ],
  ["gets a default status", rule({ onPodConditions: [{ type: "A" }, { type: "B", status: "" }] }), []],
  [
    "has well-formed conditions",
    rule({ onPodConditions: [{ type: "a b", status: "true" }] }),
    [`invalid ${CONDITIONS}[0].type`, `enum ${CONDITIONS}[0].status`],
  ],
  ["has at most 20 of them", rule({ onPodConditions: Array(21).fill({ type: "A" }) }), [`too-long ${CONDITIONS}`]],
]);
