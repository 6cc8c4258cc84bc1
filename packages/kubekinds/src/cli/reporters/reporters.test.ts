import { join } from "node:path";
import { XMLParser, XMLValidator } from "fast-xml-parser";
import { expect, test } from "vitest";
import { configMap, folderWith, runCli, runCliIn } from "../../../test/run-cli.js";
import { MAX_REPORTED_ISSUES } from "./reporter.js";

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
  expect(run.tool.driver.rules).toMatchObject([{ id: "invalid", shortDescription: { text: "Invalid value" } }]);
  expect(run.invocations[0].executionSuccessful).toBe(false);
  expect(run.results[0].locations[0].physicalLocation).toEqual({
    artifactLocation: { uri: encodeURIComponent(ODD) },
    region: { startLine: 3, startColumn: 18, endLine: 3, endColumn: 41 },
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

test("sarif and github give paths from the root of the repository", async () => {
  const root = folderWith({ ".git/HEAD": "", "deploy/web/a.yaml": configMap("A"), "b.yaml": configMap("B") });
  const args = ["web", join(root, "deploy/web/../../b.yaml")];
  const run = async (output) => (await runCliIn(join(root, "deploy"), ["validate", "-o", output, ...args])).stdout;
  expect((await run("github")).match(/(?<=file=)[^,]+/g)).toEqual(["deploy/web/a.yaml", "b.yaml"]);
  expect((await run("sarif")).match(/(?<="uri":")[^"]+/g)).toEqual(["deploy/web/a.yaml", "b.yaml"]);
});

async function reportOn(output, text) {
  return (await runCli(["validate", "-o", output, "a.yaml"], { "a.yaml": text })).stdout;
}

test.each(["pretty", "json", "junit", "sarif", "github"])(
  "%s passes no C1 or bidirectional control on",
  async (output) => {
    const text = await reportOn(output, configMap('"a\\x9b\\u202e"', '"b\\x85\\u2066": 1'));
    expect(text).not.toMatch(/[\x80-\x9f\u202e\u2066]/);
    expect(text).toContain("a\\u009b\\u202e");
  },
);

test("junit gives each case a name of its own", async () => {
  const text = await reportOn("junit", ["a", "a", '"a #2"', "a"].map((name) => configMap(name)).join("---\n"));
  expect(new Set(text.match(/<testcase name="[^"]*"/g)).size).toBe(4);
});

test("sarif doubles braces, and its fingerprints differ and outlast a move", async () => {
  const text = `${configMap('"{0}"')}---\n${configMap('"{0}"')}`;
  const results = async (lead) => JSON.parse(await reportOn("sarif", lead + text)).runs[0].results;
  const prints = (list) => list.map(({ partialFingerprints }) => partialFingerprints["kubekindsIssue/v1"]);
  const [before, after] = [await results(""), await results("# moved\n")];
  expect(before[0].message.text).toContain("ConfigMap {{0}}: ");
  expect(Object.keys(before[0].partialFingerprints)).toEqual(["kubekindsIssue/v1"]);
  expect(prints(after)).toEqual(prints(before));
  expect(new Set(prints(before)).size).toBe(before.length);
});

test.each(["pretty", "json", "junit", "sarif", "github"])("%s names Helm's template", async (output) => {
  expect(await reportOn(output, `---\n# Source: web/templates/a.yaml\n${configMap("A")}`)).toContain(
    "web/templates/a.yaml",
  );
});

test("a long name or key is shortened", async () => {
  const long = "a".repeat(20_000);
  const text = await reportOn("json", configMap(long, `data:\n  ? ${long}\n  : 1\n`));
  expect(text).toContain('a…"');
  expect(text.length).toBeLessThan(5000);
});

test("past the limit, issues are counted and each invalid object keeps one", async () => {
  const repeats = `data:\n${"  k: a\n".repeat(MAX_REPORTED_ISSUES + 6)}`;
  const text = `${configMap("a", repeats)}---\n${configMap("b", "x: 1\nz: 1\n")}`;
  const { resources, summary } = JSON.parse(await reportOn("json", text));
  expect(resources.map(({ issues, omitted }) => [issues.length, omitted])).toEqual([
    [MAX_REPORTED_ISSUES, 5],
    [1, 1],
  ]);
  expect(summary.omitted).toBe(6);
  expect(await reportOn("github", text)).toMatch(/; 6 more issues left out.*\n$/);
});
