import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadYaml } from "@kubekinds/yaml";
import { expect, onTestFinished, test } from "vitest";
import { ROOT, scratchFolder } from "./support/paths.js";

const [workflow] = loadYaml(readFileSync(join(ROOT, ".github/workflows/release.yaml"), "utf8"));
const step = workflow.jobs.publish.steps.find(({ id }) => id === "command");

/** Runs the step with functions in place of its programs. `assets` are those of the release, if there is one. */
function runStep(assets) {
  const folder = scratchFolder(onTestFinished);
  mkdirSync(join(folder, "packages/kubekinds"), { recursive: true });
  writeFileSync(join(folder, "packages/kubekinds/CHANGELOG.md"), "# kubekinds\n## 2.1.0\nNew.\n## 2.0.0\nOld.\n");
  const programs = `
    jq() { echo 2.1.0; }
    pnpm() { echo "$@"; }
    gh() { if [ "$2" = view ]; then ${assets ? `printf '%s\\n' ${assets.join(" ")}` : "return 1"}; else echo "$2 $3"; cat notes.md; fi; }`;
  const env = { ...process.env, RUNNER_TEMP: ".", GITHUB_OUTPUT: "output" };
  const script = `${programs}\ntouch output\n${step.run}cat output`;
  return spawnSync("bash", ["-e", "-c", script], { cwd: folder, env, encoding: "utf8" }).stdout;
}

const BUNDLED = "executable parts\ntag=kubekinds@2.1.0\n";

test.each([
  ["no release", undefined, `create kubekinds@2.1.0\nNew.\n${BUNDLED}`],
  ["a release with nothing attached", [], BUNDLED],
  ["a release with some executables", ["kubekinds-linux-x64.tar.gz"], BUNDLED],
  ["a whole release", ["kubekinds-linux-x64.tar.gz", "SHA256SUMS"], ""],
])("a run that finds %s does what is missing, whatever it published", (_title, assets, done) => {
  expect(step.if).not.toContain("publishedPackages");
  expect(runStep(assets)).toBe(done);
});
