// When a module runs. Each one here leaves a file if it does.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BIN, literal, projectWith, runBinIn } from "../../../test/run-bin.js";
import { configMap } from "../../../test/run-cli.js";

const TRAP = `require("node:fs").writeFileSync("ran", ""); module.exports = ${literal("trap")};`;
const FILES = { "deploy/trap.js": TRAP, "deploy/a.yaml": configMap("a"), "safe.ts": `export default ${literal("b")};` };
const NOT_RUN = /deploy\/trap.js.* a module, which runs only if/;

async function run(args, files = {}, prepare = undefined) {
  const folder = projectWith({ ...FILES, ...files });
  prepare?.(folder);
  const { status, stdout, stderr } = await runBinIn(folder, args);
  return { status, output: stdout + stderr, ran: existsSync(join(folder, "ran")) };
}

test.each([
  [["validate", "deploy/trap.js"]],
  [["validate", "deploy/**", "./deploy/trap.js"]],
  [["validate", "deploy/a.yaml", "--context", "deploy/trap.js"]],
  [["validate", "deploy/a.yaml", "--previous", "deploy/trap.js"]],
])("%j names it", async (args) => {
  expect(await run(args, { "kubekinds.yaml": "onlyManifests: true" })).toMatchObject({ status: 0, ran: true });
});

// With safe.ts the command is in the process that can run modules.
test.each([
  ["a folder", ["validate", "safe.ts", "deploy"], {}, 0, /2 valid/],
  ["a folder to render", ["render", "safe.ts", "deploy"], {}, 0, /^(?!.*trap)/s],
  ["a folder with nothing else", ["validate", "only"], { "only/trap.js": TRAP }, 2, /runs only if it is named/],
  ["a folder with a module's name", ["validate", "safe.ts", "next.js"], { "next.js/index.js": TRAP }, 0, /1 valid/],
  ["a wide glob", ["validate", "safe.ts", "deploy/*"], {}, 0, NOT_RUN],
  ["a glob of modules", ["validate", "safe.ts", "deploy/*.js"], {}, 2, /is a glob/],
  ["a file with a glob's name", ["validate", "safe.ts", "*.js"], { "*.js": TRAP }, 2, /runs only if/],
  ["the commit hook", ["validate", "--only-manifests", "deploy/trap.js"], {}, 0, /--only-manifests does not run/],
  ...["context", "previous", "crd"].map((key) => [
    `the config's ${key}`,
    ["validate", "safe.ts"],
    { "kubekinds.yaml": `${key}: [deploy/trap.js]` },
    2,
    NOT_RUN,
  ]),
  [
    "a kustomization",
    ["validate", "safe.ts", "deploy"],
    { "deploy/kustomization.yaml": "resources: [trap.js]" },
    0,
    /2 valid/,
  ],
  ["convert", ["convert", "deploy/trap.js"], {}, 2, NOT_RUN],
])("%s does not run it", async (_, args, files, status, output) => {
  expect(await run(args, files)).toEqual({ status, output: expect.stringMatching(output), ran: false });
});

test("a link with the name of a manifest does not run it", async () => {
  const link = (folder) => symlinkSync("trap.js", join(folder, "deploy/link.yaml"));
  expect(await run(["validate", "safe.ts", "deploy/link.yaml"], {}, link)).toMatchObject({ status: 1, ran: false });
});

test("--base does not run the earlier module, and says that no change to it is judged", async () => {
  const commitTrapAs = (name) => (folder) => {
    const git = (args, input) => String(execFileSync("git", args, { cwd: folder, input })).trim();
    git(["init", "-q"]);
    git(["update-index", "--add", "--cacheinfo", `100644,${git(["hash-object", "-w", "--stdin"], TRAP)},${name}`]);
    git(["-c", "user.name=a", "-c", "user.email=a@example.test", "commit", "-qm", "a"]);
  };
  const args = ["validate", "--base", "HEAD", "safe.ts"];
  const output = expect.stringMatching(/the earlier safe.ts is not run/);
  expect(await run(args, {}, commitTrapAs("safe.ts"))).toEqual({ status: 1, output, ran: false });
  expect(await run([...args, "--render"], {}, commitTrapAs("other.js"))).toMatchObject({ status: 0, ran: false });
});

test("a signal ends the module too", async () => {
  const cwd = projectWith({ "app.ts": "console.log(process.pid); for (;;);" });
  const command = spawn(process.execPath, [BIN, "validate", "app.ts"], { cwd });
  const pid = Number(await once(command.stderr, "data"));
  command.kill();
  expect(await once(command, "close")).toEqual([null, "SIGTERM"]);
  expect(() => process.kill(pid, 0)).toThrow("ESRCH");
});
