import { describe, expect, test } from "vitest";
import { Report } from "./report.js";
import { oldValue } from "./rule-walks.js";

const reportOn = (options = {}, release = 34) => new Report({}, options, release, false);
const fields = ({ issues }) => issues.map(({ code, field }) => `${code} ${field}`);

describe("paths", () => {
  test("start at the current value, which is restored afterwards", () => {
    const report = reportOn();
    report.within("spec.ports", [], () => report.within([0], {}, () => report.required("name")));
    report.required("kind");
    expect(fields(report)).toEqual(["required spec.ports[0].name", "required kind"]);
  });

  test("keep a key with a dot whole if it is given in a list", () => {
    const report = reportOn();
    report.forbidden(["labels", "a.b/c"], "here");
    expect(report.issues[0]).toMatchObject({ path: ["labels", "a.b/c"], field: 'labels["a.b/c"]' });
  });
});

describe("repeats", () => {
  test("the same issue is reported once, and another at the field is kept", () => {
    const report = reportOn();
    for (const expected of ["be even", "be even", "be small"]) report.invalid("size", 7, expected);
    expect(report.issues).toHaveLength(2);
  });

  test("nothing follows at a field that is missing", () => {
    const report = reportOn();
    report.required("size");
    report.invalid("size", undefined, "be even");
    expect(fields(report)).toEqual(["required size"]);
  });
});

test("a message shows a long value in part, and a secret one not at all", () => {
  const report = reportOn();
  expect(report.show("a".repeat(10_000)).length).toBeLessThan(100);
  report.secret = true;
  expect(report.show("hunter2")).toBe("a string");
});

test.each([
  [34, undefined, false],
  [35, undefined, true],
  [34, { Gate: true }, true],
  [35, { Gate: false }, false],
  [35, { Other: false }, true],
])("a gate that is on from 1.35, in 1.%i with %j, is %s", (release, featureGates, isOn) => {
  expect(reportOn({ featureGates }, release).enabled(["Gate", 35])).toBe(isOn);
});

test("the old value follows the current one", () => {
  const report = reportOn({ previous: { ports: [{ port: 80 }], selector: null } });
  const oldAt = (path) => {
    let old: unknown;
    report.within(path, {}, () => {
      old = oldValue(report);
    });
    return old;
  };
  expect(oldAt(["ports", 0, "port"])).toBe(80);
  expect([["ports", 1, "port"], "selector.app", "constructor"].map(oldAt)).toEqual([undefined, undefined, undefined]);
});
