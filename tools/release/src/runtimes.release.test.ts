import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { sizedCrd } from "../../../packages/kubekinds/test/custom-kinds.js";
import { emptyProject } from "../test/consumer.js";
import { packInto, ROOT, run, scratchFolder, tarballsIn } from "./workspace.js";

const TOOLS = ["jest@30.5.2", "@swc/core@1.16.32", "@swc/jest@0.2.39", "bun@1.5.0", "deno@2.9.6", "zod@4"];
const CRD = sizedCrd("example.com", "Pool", { type: "integer", "x-kubernetes-validations": [{ rule: "self > 0" }] });

const MANIFESTS = `
{ apiVersion: v1, kind: Namespace, metadata: { name: default, labels: { pod-security.kubernetes.io/enforce: baseline } } }
---
{ apiVersion: v1, kind: Pod, metadata: { name: web }, spec: { hostPID: yes, containers: [{ name: web, image: web }] } }
---
{ apiVersion: example.com/v1, kind: Pool, metadata: { name: small }, spec: { size: 0 } }
`;

// It reaches each kind of entry: a group, its Zod schemas, YAML, the umbrella, and the compiler with its CEL.
const PROGRAM = `import { ConfigMap } from "@kubekinds/core-v1";
import * as schemas from "@kubekinds/core-v1/zod";
import { loadYaml } from "@kubekinds/yaml";
import { checkAll, ValidationError } from "kubekinds";
import { compileCrds } from "kubekinds/crd";
import { checkText } from "kubekinds/text";

export async function findings() {
  const manifests = ${JSON.stringify(MANIFESTS)};
  const kinds = await compileCrds([${JSON.stringify(CRD)}]);
  const found = checkAll(loadYaml(manifests), { kinds }).flat().map((issue) => issue.field);
  try {
    new ConfigMap({ metadata: { name: "Settings" } }).validate();
  } catch (error) {
    if (error instanceof ValidationError) found.push(error.issues[0].field);
  }
  found.push(schemas.IConfigMapSchema.safeParse({ apiVersion: "v1", kind: "ConfigMap", data: 1 }).success);
  const [resource] = await checkText("{ apiVersion: v1, kind: Secret, metadata: { name: keys } }");
  return [...found, resource.status];
}
`;
const FINDINGS = ["spec.hostPID", "spec.size", "metadata.name", false, "valid"];

const JEST_TEST = `import { findings } from "./program.js";
test("the packages work", async () => expect(await findings()).toStrictEqual(${JSON.stringify(FINDINGS)}));
`;

const scratch = scratchFolder();
const project = emptyProject(scratch, "runtimes");
const write = (name, text) => writeFileSync(join(project, name), text);
const tool = (name) => join(project, "node_modules/.bin", name);
/** Neither runtime is to look for updates, or to leave anything outside the scratch folder. */
const QUIET = {
  DENO_NO_UPDATE_CHECK: "1",
  DENO_DIR: join(scratch, "deno"),
  DO_NOT_TRACK: "1",
  BUN_RUNTIME_TRANSPILER_CACHE_PATH: "0",
};

beforeAll(async () => {
  const tarballs = join(scratch, "tarballs");
  await packInto(tarballs);
  await run(project, ["npm", "install", ...tarballsIn(tarballs), ...TOOLS]);
  write("program.js", PROGRAM);
  write("main.js", 'import { findings } from "./program.js";\nconsole.log(JSON.stringify(await findings()));\n');
  write("program.test.js", JEST_TEST);
  write("manifests.yaml", `${MANIFESTS}---\n${JSON.stringify(CRD)}\n`);
});
afterAll(() => rmSync(scratch, { recursive: true }));

test.each([
  ["Node", [process.execPath]],
  ["Bun", [tool("bun"), "--no-install"]],
  ["Deno", [tool("deno"), "run", "--no-remote", "--allow-read", "--allow-env"]],
])("%s runs a program and the command", async (_name, runtime) => {
  expect(JSON.parse(await run(project, [...runtime, "main.js"], QUIET))).toEqual(FINDINGS);
  const command = [...runtime, "node_modules/kubekinds/bin/kubekinds.js", "validate", "-o", "json", "manifests.yaml"];
  const { resources } = JSON.parse(await run(project, ["sh", "-c", '"$@"; test $? = 1', "sh", ...command], QUIET));
  expect(resources.flatMap(({ issues }) => issues.map(({ field }) => field))).toEqual(FINDINGS.slice(0, 2));
});

async function jest(args, settings = {}) {
  const cache = `--cacheDirectory=${join(scratch, "jest")}`;
  return JSON.parse(await run(project, [tool("jest"), "--json", "--no-watchman", cache, ...args], settings));
}

test("Jest works with the config in the docs", async () => {
  const [, config] = /```js\n(\/\/ jest\.config\.cjs\n.*?)```/s.exec(
    readFileSync(join(ROOT, "docs/runtimes.md"), "utf8"),
  );
  write("documented.cjs", config);
  expect(await jest(["--config", "documented.cjs"])).toMatchObject({ numPassedTests: 1 });
});

test("Jest works with no config where it runs ES modules", async () => {
  expect(await jest([], { NODE_OPTIONS: "--experimental-vm-modules" })).toMatchObject({ numPassedTests: 1 });
});
