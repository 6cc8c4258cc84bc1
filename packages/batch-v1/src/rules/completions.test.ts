import { Job } from "@kubekinds/batch-v1";
import { ruleTable } from "@kubekinds/testing";
import { indexedJob } from "../../test/jobs.js";

const RULES = "spec.successPolicy.rules";
const listing = (succeededIndexes: string, succeededCount?: number) => ({
  [RULES]: [{ succeededIndexes, succeededCount }],
});

ruleTable(Job, indexedJob, [
  ["has one completion by default", { "spec.completions": undefined, ...listing("0") }, []],
  [
    "has no default beside parallelism",
    { "spec.completions": undefined, "spec.parallelism": 1 },
    ["required spec.completions"],
  ],
  [
    "fails no more indexes than it has",
    { "spec.backoffLimitPerIndex": 1, "spec.maxFailedIndexes": 11 },
    ["range spec.maxFailedIndexes"],
  ],
  ["has a rule in a success policy", { [RULES]: [] }, [`required ${RULES}`]],
  ["has at most 20", { [RULES]: Array(21).fill({ succeededCount: 1 }) }, [`too-long ${RULES}`]],
  ["has something in a rule", { [RULES]: [{}] }, [`required ${RULES}[0]`]],
  ["needs no negative count", { [RULES]: [{ succeededCount: -1 }] }, [`range ${RULES}[0].succeededCount`]],
  ["needs at most its completions", { [RULES]: [{ succeededCount: 11 }] }, [`range ${RULES}[0].succeededCount`]],
  ["may need all that it lists", listing("0,+2-04,9", 5), []],
  ["needs no more", listing("0,2-4,9", 6), [`range ${RULES}[0].succeededCount`]],
  ["may list none", listing(""), []],
  ["needs none of an empty list", listing("", 1), [`range ${RULES}[0].succeededCount`]],
  ...["10", "2,1", "1-3,3", "2-2", "1-2-3", "1,", "-1", "1, 2", "a"].map(
    (list): [string, Record<string, unknown>, string[]] => [
      `refuses the indexes "${list}"`,
      listing(list),
      [`invalid ${RULES}[0].succeededIndexes`],
    ],
  ),
]);
