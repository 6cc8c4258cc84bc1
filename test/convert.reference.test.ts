import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadYaml, toYaml } from "@kubekinds/yaml";
import { expect, onTestFinished, test } from "vitest";
import { COMMAND, scratchFolder } from "./support/paths.js";
import { compile } from "./support/programs.js";
import { isShipped, readCorpus } from "./support/reference.js";

test("every accepted original of a shipped kind converts, compiles, and comes back as the same data", async () => {
  const folder = scratchFolder(onTestFinished);
  const originals = readCorpus().filter(
    ({ edit, verdict, manifest }) => !edit && verdict === "accept" && isShipped(manifest),
  );
  const manifests = originals.map(({ manifest }) => manifest);
  const { stdout, stderr } = spawnSync(process.execPath, [COMMAND, "convert"], {
    input: toYaml(manifests),
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  expect(stderr).toContain(`Converted ${originals.length} objects`);
  expect(stderr).not.toContain("plain object");
  writeFileSync(join(folder, "objects.ts"), stdout);

  const starts = stdout.split("\n").flatMap((line, index) => (/^export const \w+ = new /.test(line) ? index + 1 : []));
  const complaints = compile(["objects.ts"], folder)
    .split("\n")
    .filter((line) => /^\S/.test(line))
    .map((line) => {
      const number = Number(/^objects\.ts\((\d+),/.exec(line)?.[1]);
      return `${originals[starts.findLastIndex((start) => start <= number)]?.source} ${line}`;
    });
  console.log([stderr, ...complaints].join("\n"));

  const { default: objects } = await import(join(folder, "objects.js"));
  expect(objects.length).toBeGreaterThan(0);
  expect(loadYaml(toYaml(objects))).toStrictEqual(manifests);
  expect(complaints).toEqual([]);
});
