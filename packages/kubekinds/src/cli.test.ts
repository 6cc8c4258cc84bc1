// What only a real process shows: its standard input, its exit status, and the modules that it loads.
import { spawnSync } from "node:child_process";
import { closeSync, openSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import manifest from "../package.json" with { type: "json" };
import { configMap } from "../test/run-cli.js";

const BIN = fileURLToPath(new URL("../bin/kubekinds.js", import.meta.url));

function run(args, input = "", env = {}) {
  return spawnSync(process.execPath, [BIN, ...args], {
    input,
    env: { KUBEKINDS_CACHE: "off", ...env },
    encoding: "utf8",
  });
}

test("reads standard input, and has no colour in a pipe", () => {
  expect(run(["validate"], `\uFEFF${configMap("a")}`)).toMatchObject({
    status: 0,
    stdout: "1 valid, 0 invalid in 1 file\n",
  });
  expect(run(["validate", "-"], configMap("A"))).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^<stdin>:3:/),
  });
  expect(run(["validate"])).toMatchObject({ status: 2, stderr: expect.stringContaining("no manifests") });
});

test("FORCE_COLOR turns colour on", () => {
  expect(run(["validate"], configMap("a"), { FORCE_COLOR: "1" }).stdout).toContain("\x1b[32m");
});

test("has help and a version", () => {
  expect(run(["--version"]).stdout).toBe(`${manifest.version}\n`);
  expect(run(["help", "validate"]).stdout).toContain("--warnings-as-errors");
});

test("loads only the groups that the input needs, and not the generator", () => {
  const logReads = `import fs from "node:fs";
    const read = fs.readFileSync;
    fs.readFileSync = (path, options) => (console.error(path), read(path, options));`;
  const NODE_OPTIONS = `--import data:text/javascript,${encodeURIComponent(logReads)}`;
  const { stderr } = run(["validate"], configMap("a"), { NODE_OPTIONS });
  const packages = new Set([...stderr.matchAll(/([\w-]+)[\w.-]*\.script$/gm)].map(([, name]) => name));
  expect([...packages].sort()).toEqual(["apimachinery", "command", "core-v1", "runtime", "yaml"]);
});

test.each([
  ["github", "::error file=web/templates/a.yaml,line=1,"],
  ["sarif", '"uri":"web/templates/a.yaml"'],
])("%s puts Helm's output from standard input on its template", (output, place) => {
  const { stdout } = run(["validate", "-o", output], `---\n# Source: web/templates/a.yaml\n${configMap("A")}`);
  expect(stdout).toContain(place);
  expect(stdout).toContain("(at <stdin>:5:18)");
});

test.each([
  ["a valid report that cannot be written", 1, ["validate"], "a", 2],
  ["an invalid report that cannot be written", 1, ["validate"], "A", 2],
  ["a usage error that cannot be told", 2, ["validate", "--nope"], "a", 2],
  ["notes that cannot be told", 2, ["convert"], "a", 0],
])("the status after %s", (_, stream, args, name, status) => {
  const readOnly = openSync(BIN, "r");
  const stdio = ["pipe", "pipe", "pipe"].with(stream, readOnly);
  const result = spawnSync(process.execPath, [BIN, ...args], { input: configMap(name), stdio, encoding: "utf8" });
  closeSync(readOnly);
  expect(result.status).toBe(status);
  if (stream === 1) expect(result.stderr).toMatch(/^kubekinds: cannot write to standard output: .*\n$/);
});
