import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { sizedCrd } from "../../../packages/kubekinds/test/custom-kinds.js";
import { localGitHub } from "../../../packages/kubekinds/test/repositories.js";
import { PROJECTS } from "../../../packages/repository/src/lock/projects.js";
import { emptyProject } from "../test/consumer.js";
import { startRegistry } from "../test/registry.js";
import { PNPM, ROOT, readManifest, run, scratchFolder } from "./workspace.js";

const scratch = scratchFolder();
const github = localGitHub(afterAll);
const registry = await startRegistry(scratch);
afterAll(() => {
  registry.stop();
  rmSync(scratch, { recursive: true });
});

const ruled = (group, kind, rule) => sizedCrd(group, kind, { type: "integer", "x-kubernetes-validations": [{ rule }] });
const release = (name, path, crd) =>
  github.release(PROJECTS[name].repository.replace("https://github.com/", ""), PROJECTS[name].tag, {
    [path]: crd,
    LICENSE: "The licence\n",
    NOTICE: "The notice\n",
  });
const catalogue = (...args) =>
  run(ROOT, [...PNPM, "--silent", "catalogue", "--out", join(scratch, "built"), ...args], {
    ...registry.settings,
    ...github.env,
    GITHUB_SERVER_URL: "https://git.example",
    GITHUB_REPOSITORY: "owner/name",
  });

test("a project's package is built from its repository, published once, and works", async () => {
  release("gateway-api", "config/crd/standard/a.yaml", ruled("gateway.networking.k8s.io", "HTTPRoute", "self > 0"));
  await run(
    ROOT,
    [
      ...PNPM,
      "--filter-prod=@kubekinds/crd-runtime...",
      "--filter-prod=@kubekinds/core-v1...",
      "publish",
      "--no-git-checks",
    ],
    registry.settings,
  );
  const { version } = readManifest(join(ROOT, "packages/kubekinds"));
  expect(await catalogue("--publish", "gateway-api", "volsync")).toBe(
    `gateway-api: published ${version}\nvolsync: not published, as its licence is AGPL-3.0\n`,
  );
  expect(await catalogue("--publish", "gateway-api")).toContain("published already");

  const project = emptyProject(scratch, "consumer");
  await run(project, ["npm", "install", "@kubekinds/gateway-api"], registry.settings);
  const program = `import { HTTPRoute } from "@kubekinds/gateway-api/gateway.networking.k8s.io/v1";
    console.log(HTTPRoute.check(new HTTPRoute({ metadata: { name: "a" }, spec: { size: 0 } }))[0].field);`;
  expect(await run(project, [process.execPath, "--input-type=module", "-e", program])).toBe("spec.size\n");
  const installed = join(project, "node_modules/@kubekinds/gateway-api");
  expect(readManifest(installed)).toMatchObject({
    license: "Apache-2.0",
    repository: { url: "git+https://git.example/owner/name.git" },
  });
  expect(
    ["LICENSE", "NOTICE"].map((name) => readFileSync(join(installed, "licenses/gateway-api", name), "utf8")),
  ).toEqual(["The licence\n", "The notice\n"]);
});

test("an entry that its repository does not bear out fails, as does CEL that does not compile", async () => {
  release("metallb", "config/crd/bases/a.yaml", sizedCrd("other.example", "Pool"));
  release("cloudnative-pg", "config/crd/bases/a.yaml", ruled("postgresql.cnpg.io", "Cluster", "glaze(self)"));
  await expect(catalogue("metallb", "cloudnative-pg")).rejects.toThrow(/groups of metallb are other.example.*glaze/s);
});
