import { describe, expect, test } from "vitest";
import { MAX_ISSUES } from "./limits.js";
import { NEWEST_RELEASE } from "./release.js";
import { asController } from "./rule-walks.js";
import { run } from "./run.js";
import { anyValue, list, stringList, stringMap } from "./shape/collections.js";
import { unknownField } from "./shape/faults.js";

const issuesOf = (value, check, options?) => run(value, check, options, false).issues;
const repeat = (count, report) => (_value, context) => {
  for (let index = 0; index < count; index++) report(context, [index]);
};

describe("the limit on issues", () => {
  test("is not reached by exactly that many", () => {
    expect(issuesOf(Array(MAX_ISSUES).fill(1), stringList).map(({ code }) => code)).not.toContain("limit");
  });

  test("leaves the rest out, and says how many", () => {
    const issues = issuesOf(Array(MAX_ISSUES + 7).fill(1), stringList);
    expect(issues).toHaveLength(MAX_ISSUES + 1);
    expect(issues.at(-1)).toMatchObject({ code: "limit", field: "", severity: "error", source: "apiserver" });
    expect(issues.at(-1).message).toContain("7 more");
  });

  test("lets no warnings crowd out an error, or become one", () => {
    const warn = repeat(MAX_ISSUES + 1, (context, path) => context.warn("invalid", path, "is odd"));
    const issues = issuesOf({}, (value, context) => [warn(value, context), context.required("name")]);
    expect(issues.filter(({ severity }) => severity === "error").map(({ field }) => field)).toEqual(["name"]);
    expect(issues.at(-1)).toMatchObject({ code: "limit", severity: "warning" });
  });

  test("does not blame the server for a controller's errors", () => {
    const refuse = repeat(MAX_ISSUES + 1, (context, path) => context.required(path));
    const issues = issuesOf({}, (value, context) => asController(value, context, refuse));
    expect(new Set(issues.map(({ source }) => source))).toEqual(new Set(["controller"]));
  });

  test("counts a long issue as several", () => {
    const key = "k".repeat(200_000);
    const issues = issuesOf(Array(MAX_ISSUES).fill(1), (value, report) => report.within([key], value, stringList));
    expect(JSON.stringify(issues).length).toBeLessThan(3_000_000);
    expect(issues.at(-1).code).toBe("limit");
  });
});

describe("what ends a check", () => {
  test("a value that contains itself gives one issue", () => {
    const loop = {};
    Object.assign(loop, { a: loop, b: loop });
    for (const options of [{}, { partial: true }])
      expect(issuesOf(loop, anyValue, options).map(({ code }) => code)).toEqual(["limit"]);
  });

  test("null items whose defaults hold null items give one issue", () => {
    const nested = (value, report) => list(value, report, nested, [null, null, null, null], true);
    expect(run([null], nested, undefined, true).issues.map(({ code }) => code)).toEqual(["limit"]);
  });

  test("a getter that throws is reported at its object", () => {
    const hostile = Object.defineProperty({}, "a", { enumerable: true, get: () => JSON.parse("{") });
    expect(issuesOf(hostile, stringMap).map(({ code }) => code)).toEqual(["unchecked"]);
  });

  test.each([
    { kubernetesVersion: "1.30" },
    { kubernetesVersion: 1.34 },
    { kubernetesVersion: "1.340" },
    { unknownFields: "warn" },
    { level: "strict" },
    { subresource: "scale" },
  ])("the options %j are refused before anything is checked", (options) => {
    expect(issuesOf(1, stringList, options).map(({ code }) => code)).toEqual(["options"]);
  });
});

test("a null item is checked as Go's zero value, on a copy", () => {
  const value = Object.freeze(["a", null]);
  expect(run(value, stringList, undefined, false)).toMatchObject({ root: ["a", ""], issues: [] });
});

test("a release newer than any shipped is checked as the newest, with unknown fields as warnings", () => {
  const stray = (value, report) => report.within("next", value, (field) => unknownField(field, report));
  const options = { kubernetesVersion: `v1.${NEWEST_RELEASE + 1}.0`, unknownFields: "error" } as const;
  expect(run(1, stray, options, false)).toMatchObject({ release: NEWEST_RELEASE, issues: [{ severity: "warning" }] });
  expect(issuesOf(1, stray, { ...options, unknownFields: "ignore" })).toEqual([]);
});
