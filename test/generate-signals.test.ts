import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { crd, object } from "./support/crds.js";

import { COMMAND, scratchFolder } from "./support/paths.js";
import { generate } from "./support/programs.js";

const before = crd(object({}), { versions: ["v1", "v2"] });
const after = crd(object({ heat: { type: "integer" } }), { versions: ["v1", "v3"] });

function contentsOf(folder) {
  const entries = readdirSync(join(folder, "out"), { recursive: true, withFileTypes: true });
  return Object.fromEntries(
    entries.map((entry) => {
      const path = join(entry.parentPath, entry.name);
      return [path.slice(folder.length), entry.isFile() && readFileSync(path, "utf8")];
    }),
  );
}

const [oldOutput, newOutput] = [before, after].map((input) => {
  const folder = scratchFolder(afterAll);
  generate(folder, [input]);
  return folder;
});

/** Regenerates a copy of the old output, in a process that does something just before its nth rename. */
function disturbedRun(nth, action) {
  const folder = scratchFolder(onTestFinished);
  cpSync(oldOutput, folder, { recursive: true });
  const hook = `import fs from "node:fs"; import { syncBuiltinESMExports } from "node:module";
    const { renameSync } = fs; let count = 0;
    fs.renameSync = (...paths) => { if (++count === ${nth}) { ${action} } renameSync(...paths); };
    syncBuiltinESMExports();`;
  const args = ["--import", `data:text/javascript,${encodeURIComponent(hook)}`, COMMAND, "generate", "--out", "out"];
  return { folder, ...spawnSync(process.execPath, args, { cwd: folder, input: JSON.stringify(after) }) };
}

test.each(["SIGINT", "SIGTERM"])("%s ends the run only once the new output is whole", (name) => {
  const { folder, signal } = disturbedRun(3, `process.kill(process.pid, "${name}")`);
  expect(signal).toBe(name);
  expect(contentsOf(folder)).toEqual(contentsOf(newOutput));
});

test("a write that fails is undone", () => {
  const { folder, status } = disturbedRun(3, 'renameSync("/no/such/file", "x")');
  expect(status).toBe(2);
  expect(contentsOf(folder)).toEqual(contentsOf(oldOutput));
});

test.each([
  [1, after, newOutput],
  [6, before, oldOutput],
  [7, after, newOutput],
])("after SIGKILL at rename %i, the next run clears up", (nth, input, expected) => {
  const { folder, signal } = disturbedRun(nth, 'process.kill(process.pid, "SIGKILL")');
  expect(signal).toBe("SIGKILL");
  expect(generate(folder, [input]).status).toBe(0);
  expect(contentsOf(folder)).toEqual(contentsOf(expected));
});
