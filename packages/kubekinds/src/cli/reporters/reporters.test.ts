import { XMLParser, XMLValidator } from "fast-xml-parser";
import { expect, test } from "vitest";
import { configMap, runCli } from "../../../test/run-cli.js";

const ODD = "a, <b> & 100%.yaml";
const FILES = {
  [ODD]: configMap('"x\\e[31m\\n::error::]]>"', "# \u202e\n"),
  "good.yaml": configMap("good"),
  "values.yaml": "a: 1",
};
const report = async (output) => (await runCli(["validate", "-o", output, ".", "missing.yaml"], FILES)).stdout;

test("pretty passes no control character on", async () => {
  const text = await report("pretty");
  expect(text).toContain("ConfigMap x\\u001b[31m\\u000a::error::]]>");
  expect(text.replaceAll("\n", "")).not.toMatch(/\p{C}/u);
});

test("pretty shows only the neighbourhood of a fault in a long line", async () => {
  const data = { before: "x".repeat(5000), bad: 1, after: "x".repeat(5000) };
  const json = JSON.stringify({ apiVersion: "v1", kind: "ConfigMap", metadata: { name: "a" }, data });
  const [, , line, marker] = (await runCli(["validate", "a.json"], { "a.json": json })).stdout.split("\n");
  expect(line.length).toBeLessThan(120);
  expect(line.slice(0, marker.length)).toMatch(/"bad":1$/);
});

test("junit is well-formed, with a case for each outcome", async () => {
  const text = await report("junit");
  expect(XMLValidator.validate(text)).toBe(true);
  const { testsuites } = new XMLParser({ ignoreAttributes: false, attributeNamePrefix: "", htmlEntities: true }).parse(
    text,
  );
  expect(testsuites).toMatchObject({
    tests: "4",
    failures: "1",
    errors: "1",
    skipped: "1",
    testsuite: [
      { name: ODD, testcase: { failure: { type: "invalid", message: expect.stringContaining("metadata.name") } } },
      { failures: "0", testcase: { name: "ConfigMap good" } },
      { testcase: { skipped: { message: "not a Kubernetes manifest" } } },
      { testcase: { error: { message: expect.stringContaining("missing.yaml") } } },
    ],
  });
});

test("sarif has a rule, a relative URI and a region", async () => {
  const [run] = JSON.parse(await report("sarif")).runs;
  expect(run.tool.driver.rules).toEqual([{ id: "invalid" }]);
  expect(run.invocations[0].executionSuccessful).toBe(false);
  expect(run.results[0].locations[0].physicalLocation).toEqual({
    artifactLocation: { uri: encodeURIComponent(ODD) },
    region: { startLine: 3, startColumn: 18 },
  });
});

test("github has one command a line, escaped", async () => {
  expect((await report("github")).split("\n")).toEqual([
    expect.stringMatching(
      /^::error file=a%2C <b> & 100%25\.yaml,line=3,col=18,title=ConfigMap [^:]*::metadata\.name: /,
    ),
    expect.stringMatching(/^::error file=missing\.yaml::cannot read/),
    "1 valid, 1 invalid, 1 skipped, 1 unreadable in 4 files",
    "",
  ]);
});
