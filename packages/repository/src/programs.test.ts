import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test, vi } from "vitest";
import { folderWith } from "../../kubekinds/test/run-cli.js";
import { inScratchFolder, runProgram } from "./programs.js";

const COMMAND = fileURLToPath(new URL("../../kubekinds/bin/kubekinds.js", import.meta.url));

function withScript(name, script) {
  const folder = folderWith({ [name]: `#!/bin/sh\n${script}\n` });
  chmodSync(join(folder, name), 0o755);
  return folder;
}

test.each(["SIGINT", "SIGTERM", "SIGHUP"])("%s leaves no scratch folder, and nothing running", async (signal) => {
  const [temporary, notes] = [folderWith({}), folderWith({})];
  // The pipe stays open for as long as the program's own child lives.
  const bin = withScript("helm", `mkfifo ${notes}/pipe; sleep 100 > ${notes}/pipe & wait`);
  const command = spawn(process.execPath, [COMMAND, "validate", "--render", "."], {
    cwd: folderWith({ "Chart.yaml": "apiVersion: v2\nname: web\nversion: 1.0.0" }),
    env: { ...process.env, TMPDIR: temporary, PATH: bin + delimiter + process.env.PATH },
  });
  await vi.waitUntil(() => existsSync(join(notes, "pipe")), 20_000);
  const reader = spawn("sh", ["-c", `exec 3< ${notes}/pipe; echo open; cat <&3`]);
  await once(reader.stdout, "data");
  expect(readdirSync(temporary)).toHaveLength(1);
  command.kill(signal);
  const [[, cause]] = await Promise.all([once(command, "exit"), once(reader, "exit")]);
  expect({ cause, left: readdirSync(temporary) }).toEqual({ cause: signal, left: [] });
});

test("a program is not looked for in the working folder", async () => {
  const previous = process.cwd();
  process.chdir(withScript("helm", "echo mine"));
  vi.stubEnv("PATH", [".", "", folderWith({})].join(delimiter));
  const outcome = await runProgram("helm", [], { env: {} }).finally(() => process.chdir(previous));
  vi.unstubAllEnvs();
  expect(outcome).toBeUndefined();
});

test("a program that takes too long is stopped", async () => {
  expect((await runProgram("sleep", ["100"], { env: {}, seconds: 0.01 })).error).toContain("stopped");
});

test("a full disk is named, whether we or a program meet it", async () => {
  const full = Object.assign(new Error("ENOSPC"), { errno: -28 });
  await expect(inScratchFolder(() => Promise.reject(full))).rejects.toThrow(/scratch folder.*no space left/);
  const script = "echo 'write: no space left on device' >&2; exit 1";
  await expect(runProgram("sh", ["-c", script], { env: {} })).rejects.toThrow(/scratch folder.*no space left/);
});

test("a folder or a plain file of a program's name does not hide the program", async () => {
  const folders = [folderWith({ "helm/a": "" }), folderWith({ helm: "" }), withScript("helm", "echo real")];
  vi.stubEnv("PATH", folders.join(delimiter));
  const outcome = await runProgram("helm", [], { env: {} }).finally(() => vi.unstubAllEnvs());
  expect(String(outcome.output)).toBe("real\n");
});
