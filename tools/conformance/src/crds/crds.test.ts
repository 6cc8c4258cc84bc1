// crds.cluster.test.ts shows that a real server gives these same verdicts.
import { check } from "kubekinds";
import { compileCrds } from "kubekinds/crd";
import { describe, expect, test } from "vitest";
import { crdOf, loadCrdSuites, manifestOf } from "./cases.js";
import { EXPECTED_ERRORS, EXPRESSIONS_CRD, failedExpressions, subjectWith } from "./expressions.js";

const suites = loadCrdSuites();
const kinds = await compileCrds([EXPRESSIONS_CRD, ...suites.map((suite) => suite.crd)]);

describe.each(suites)("$kind", ({ cases }) => {
  test.each(cases)("$title", ({ manifest, previous, verdict, field }) => {
    const issues = check(manifest, { kinds, previous, kubernetesVersion: "1.34" });
    const errors = issues.filter((issue) => issue.severity === "error" && issue.source === "apiserver");
    expect(issues.filter((issue) => issue.code === "unchecked")).toEqual([]);
    if (verdict === "accept") expect(errors).toEqual([]);
    else expect(errors.map((error) => error.field)).toContain(field);
  });
});

test("each CEL expression holds, or has no value where it is marked so", () => {
  expect(failedExpressions(check(subjectWith(), { kinds }))).toEqual(EXPECTED_ERRORS);
});

test("the CRDs themselves pass, with all their CEL", () => {
  const issues = [EXPRESSIONS_CRD, ...suites.map(({ crd }) => crd)].flatMap((crd) => check(crd));
  expect(issues.filter(({ severity }) => severity === "error")).toEqual([]);
});

test("newer servers enforce more formats", () => {
  const manifests = [
    manifestOf("Formats", { spec: { shortName: "a.b" } }),
    manifestOf("Keywords", { spec: { int32: 2 ** 31 } }),
  ];
  const refusedBy = (kubernetesVersion) =>
    manifests.map((manifest) =>
      check(manifest, { kinds, kubernetesVersion }).some(({ source }) => source === "apiserver"),
    );
  expect(["1.34", "1.35", "1.36"].map(refusedBy)).toEqual([
    [false, false],
    [true, false],
    [true, true],
  ]);
});

test("a rule that cannot be compiled is named in a warning", async () => {
  const crd = crdOf("Odd", { type: "object", "x-kubernetes-validations": [{ rule: "unheardOf(self)" }] });
  expect(check(manifestOf("Odd", {}), { kinds: await compileCrds([crd]) })).toMatchObject([
    { code: "unchecked", severity: "warning", message: expect.stringContaining("unheardOf(self)") },
  ]);
});
