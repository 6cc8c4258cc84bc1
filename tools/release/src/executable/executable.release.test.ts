import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { resource, sizedCrd } from "../../../../packages/kubekinds/test/custom-kinds.js";
import { localGitHub } from "../../../../packages/kubekinds/test/repositories.js";
import {
  CONFIG_MAPS,
  clientOf,
  PROTOBUF_CONFIG_MAP,
  serveCommand,
} from "../../../../packages/kubekinds/test/served.js";
import { PROJECTS } from "../../../../packages/repository/src/lock/projects.js";
import { ROOT, readManifest, scratchFolder } from "../workspace.js";
import { assemble } from "./assemble.js";
import { LICENSES, SCRIPT } from "./names.js";
import { writeParts } from "./parts.js";

const scratch = scratchFolder();
const parts = join(scratch, "parts");
/** The whole PATH of each run. It has no Node. */
const bin = join(scratch, "bin");
const github = localGitHub(afterAll);

beforeAll(async () => {
  await writeParts(parts);
  mkdirSync(bin);
  copyFileSync(await assemble(parts), join(bin, "kubekinds"));
  const PATH = `${process.env.KUBEKINDS_CLUSTER_BIN}:${process.env.PATH}`;
  for (const tool of ["git", "kustomize"]) {
    const path = execFileSync("sh", ["-c", `command -v ${tool} || true`], { env: { PATH }, encoding: "utf8" }).trim();
    if (!path) throw new Error(`Install ${tool}, and put it on the PATH or in KUBEKINDS_CLUSTER_BIN`);
    symlinkSync(path, join(bin, tool));
  }
});
afterAll(() => rmSync(scratch, { recursive: true }));

const POOL = sizedCrd("keda.sh", "Pool", { type: "integer", "x-kubernetes-validations": [{ rule: "self > 0" }] });
const configMap = (name, value = "a") =>
  JSON.stringify({ apiVersion: "v1", kind: "ConfigMap", metadata: { name }, immutable: true, data: { key: value } });
const FILES = {
  "good.yaml": configMap("a"),
  "bad.yaml": configMap("A"),
  "changed.yaml": configMap("a", "b"),
  "crd.yaml": JSON.stringify(POOL),
  "pool.yaml": resource("keda.sh/v1", "Pool", { size: 0 }),
  "app/kustomization.yaml": "namePrefix: Bad-\nresources: [map.yaml]\n",
  "app/map.yaml": configMap("a"),
};

function folderWith(files) {
  const folder = join(scratch, String(readdirSync(scratch).length));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

function runIn(cwd, line, [program, ...first] = ["kubekinds"]) {
  const env = { PATH: bin, KUBEKINDS_CACHE: join(cwd, "../cache", String(first.length)), ...github.env };
  const options = { cwd, env, input: FILES["bad.yaml"], encoding: "utf8" };
  const { status, stdout, stderr } = spawnSync(program, [...first, ...line.split(" ")], options);
  return { status, stdout, stderr };
}

/** What a command line prints, and every file that is there afterwards. */
function outcome(line, command) {
  const folder = folderWith(FILES);
  const printed = runIn(folder, line, command);
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .map((path) => [path.slice(folder.length), readFileSync(path, "utf8")]);
  return { ...printed, files: Object.fromEntries(files) };
}

test.each([
  ["--version", 0, readManifest(join(ROOT, "packages/kubekinds")).version],
  ["valdiate", 2, "validate"],
  ["validate good.yaml", 0, "valid"],
  ["validate -", 1, "metadata.name"],
  ["validate missing.yaml", 2, "missing.yaml"],
  ["validate --crd crd.yaml pool.yaml", 1, "self > 0"],
  ["validate --render app", 1, "Bad-a"],
  ["validate --previous good.yaml changed.yaml", 1, "immutable"],
  ["validate --config-schema", 0, "baseline"],
  ["render app", 1, "name: Bad-a"],
  ["convert good.yaml", 0, "new ConfigMap("],
  ["explain Deployment.spec.replicas", 0, "replicas"],
  ["generate crd.yaml --out out --package pools", 0, "export const Pool:"],
  ["generate crd.yaml --out out --target zod", 0, "IPoolSchema"],
  ["generate crd.yaml --out out --target json-schema", 0, "$schema"],
  ["generate crd.yaml --out out --target pydantic", 0, "_kube/model.py"],
  ["generate crd.yaml --out out --check", 1, "out"],
])("kubekinds %s does what it does under Node", (line, status, text) => {
  const actual = outcome(line);
  expect(actual).toEqual(outcome(line, [process.execPath, join(ROOT, "packages/kubekinds/bin/kubekinds.js")]));
  expect(actual.status).toBe(status);
  const written = Object.entries(actual.files).filter(([path]) => path.startsWith("/out"));
  expect([actual.stdout, actual.stderr, ...written.flat()].join("\n")).toContain(text);
});

test.each(["validate", "render"])("kubekinds %s says that it cannot run a module", (command) => {
  const refusal = { status: 2, stdout: "", stderr: expect.stringContaining("this executable cannot run app.ts") };
  expect(runIn(folderWith({ "app.ts": "export default [];" }), `${command} app.ts`)).toEqual(refusal);
});

test.each(["init", "add keda"])("kubekinds %s fetches a kind that validate then knows", (line) => {
  github.release("kedacore/keda", PROJECTS.keda.tag, { "config/crd/bases/a.yaml": POOL, "changes.txt": line });
  const folder = folderWith({ "pool.yaml": FILES["pool.yaml"] });
  expect(runIn(folder, line).status).toBe(0);
  expect(runIn(folder, "validate pool.yaml")).toMatchObject({ status: 1, stdout: expect.stringContaining("self > 0") });
});

test("kubekinds serve has its CRDs, its schemas and protobuf", async () => {
  const { kubeconfig } = await serveCommand(["--crd", "crd.yaml"], FILES, [join(bin, "kubekinds")]);
  const { get, send } = clientOf(kubeconfig);
  expect((await get("/openapi/v3/apis/keda.sh/v1")).components.schemas).toHaveProperty(["sh.keda.v1.Pool"]);
  const request = { "content-type": "application/vnd.kubernetes.protobuf", body: PROTOBUF_CONFIG_MAP };
  expect((await send("POST", CONFIG_MAPS, request)).status).toBe(201);
});

test("the parts name no folder of the machine that built them, and carry the licences", () => {
  expect(readFileSync(join(parts, SCRIPT), "utf8").includes(ROOT)).toBe(false);
  const licenses = readFileSync(join(parts, LICENSES), "utf8");
  expect(licenses).toContain(readFileSync(join(ROOT, "NOTICE"), "utf8"));
  expect(licenses.split("\n")).toEqual(expect.arrayContaining(["ajv", "typescript"]));
});
