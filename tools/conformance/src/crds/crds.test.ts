// crds.cluster.test.ts shows that a real server gives these same verdicts.
import { check } from "kubekinds";
import { compileCrds } from "kubekinds/crd";
import { describe, expect, test } from "vitest";
import { loadCrdSuites } from "./cases.js";
import { EXPECTED_ERRORS, EXPRESSIONS_CRD, failedExpressions, subjectWith } from "./expressions.js";

const suites = loadCrdSuites();
const kinds = await compileCrds([EXPRESSIONS_CRD, ...suites.map((suite) => suite.crd)]);

describe.each(suites)("$kind", ({ cases }) => {
  test.each(cases)("$title", ({ manifest, previous, verdict }) => {
    const issues = check(manifest, { kinds, previous, kubernetesVersion: "1.34" });
    const errors = issues.filter((issue) => issue.severity === "error" && issue.source === "apiserver");
    expect(issues.filter((issue) => issue.code === "unchecked")).toEqual([]);
    if (verdict === "accept") expect(errors).toEqual([]);
    else expect(errors).not.toEqual([]);
  });
});

test("each CEL expression holds, or has no value where it is marked so", () => {
  expect(failedExpressions(check(subjectWith(), { kinds }))).toEqual(EXPECTED_ERRORS);
});
