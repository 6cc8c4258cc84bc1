import { LeaseCandidateSpec } from "@kubekinds/coordination-v1beta1";
import { ruleTable } from "@kubekinds/testing";

const candidate = {
  leaseName: "leader",
  binaryVersion: "1.10.0",
  emulationVersion: "1.9.0",
  strategy: "OldestEmulationVersion",
};
const versions = (binary, emulated) => ({ binaryVersion: binary, emulationVersion: emulated });
const ASCENDING = ["1.0.0-2", "1.0.0-10", "1.0.0-a", "1.0.0-a.1", "1.0.0-b", "1.0.0", "1.0.1"];

ruleTable(LeaseCandidateSpec, candidate, [
  ...["v1.10.0", "1.10", "1.010.0", "1.10.0-01", "1.10.0+"].map((version) => [
    `${version} is no version`,
    { binaryVersion: version },
    ["invalid binaryVersion"],
  ]),
  ...ASCENDING.slice(1).flatMap((newer, index) => [
    [`${newer} emulates ${ASCENDING[index]}`, versions(newer, ASCENDING[index]), []],
    [`${ASCENDING[index]} cannot emulate ${newer}`, versions(ASCENDING[index], newer), ["range binaryVersion"]],
  ]),
  ["a build does not count", versions("1.0.0+1", "1.0.0+02"), []],
  ["the strategy needs a version", { emulationVersion: undefined }, ["required emulationVersion"]],
  ["and a binary's", { binaryVersion: "" }, ["required binaryVersion"]],
  ["another does not", { emulationVersion: undefined, strategy: "example.com/mine" }, []],
  ["but needs a prefix", { strategy: "Mine" }, ["invalid strategy"]],
]);
