import { expect, test } from "vitest";
import { exempt } from "./exemptions.js";
import { Report } from "./report.js";
import { asController } from "./rule-walks.js";

/** A report whose current value is `spec`, after an error outside it and one at each of the paths inside. */
function reportWith(...paths) {
  const report = new Report({}, {}, 34, false);
  report.required("metadata.name");
  report.path[report.depth++] = "spec";
  for (const path of paths) report.required(path);
  return report;
}

const left = ({ issues }) => issues.slice(1).map(({ severity, source, field }) => `${severity} ${source} ${field}`);

test("covers a part and all below it, and nothing whose name merely starts the same", () => {
  const report = reportWith("volume", "volume.name", "volumes");
  exempt({}, report, () => [{ path: "volume" }]);
  expect(left(report)).toEqual(["error apiserver spec.volumes"]);
  expect(report.issues[0].field).toBe("metadata.name");
});

test("the innermost exemption decides, and its exceptions count", () => {
  const report = reportWith("pod.a", "pod.b.c", "pod.kept");
  exempt({}, report, () => [{ path: "pod", except: ["kept"], isDeferred: true }, { path: "pod.b" }]);
  expect(left(report)).toEqual(["warning controller spec.pod.a", "error apiserver spec.pod.kept"]);
});

test("leaves warnings, unknown fields, and what a CRD demands", () => {
  const report = reportWith("pod.demanded");
  asController({}, report, () => {
    report.required("pod.dropped");
    report.warn("deprecated", "pod.old", "is deprecated");
    report.error("unknown-field", "pod.typo", "is not a known field");
    exempt({}, report, () => [{ path: "pod" }]);
  });
  expect(report.issues.slice(1).map(({ path }) => path.at(-1))).toEqual(["demanded", "old", "typo"]);
});

test("a rule further out can still report at an exempt field", () => {
  const report = reportWith("image");
  exempt({}, report, () => [{ path: "image" }]);
  report.required("image");
  expect(left(report)).toEqual(["error apiserver spec.image"]);
});
