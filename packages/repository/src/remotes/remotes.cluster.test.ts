import { execFileSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { afterAll, describe, expect, test, vi } from "vitest";
import { startChartServer } from "../../../../test/support/chart-server.js";
import { SourceFiles } from "../deployers/source-files.js";
import { runClient } from "./clients.js";
import { RemoteSource } from "./remotes.js";

const home = mkdtempSync(join(tmpdir(), "kubekinds-home-"));
const { KUBEKINDS_CLUSTER_BIN, KUBEKINDS_DEPLOYERS_BIN, PATH } = process.env;
vi.stubEnv("PATH", [KUBEKINDS_CLUSTER_BIN, KUBEKINDS_DEPLOYERS_BIN, PATH].join(delimiter));
for (const name of ["HELM_CONFIG_HOME", "HELM_CACHE_HOME", "DOCKER_CONFIG"]) vi.stubEnv(name, join(home, name));
const [server, guarded] = [await startChartServer(), await startChartServer({ password: "hunter2" })];
afterAll(async () => {
  await Promise.all([server.close(), guarded.close()]);
  rmSync(home, { recursive: true });
  vi.unstubAllEnvs();
});

const VERSIONS = ["1.2.3", "1.10.0", "2.0.0+build.1", "3.0.0-rc.1"];
const digests = VERSIONS.map((version) => server.addChart("web", version, { version }));
server.addChart("web", "0.1.0", { version: "nightly" }, "nightly");
guarded.addChart("web", "1.0.0", { version: "1.0.0" });

const open = (options = {}) => new RemoteSource({ announce() {}, readsFileUrls: true, ...options }).remotes([]);
const versionIn = async (folder) => readFileSync(join(await folder, "version"), "utf8");

describe.each([
  ["a Helm repository", server.url],
  ["a registry", server.oci],
])("a chart of %s", (_, repository) => {
  const remotes = open();
  test.each([
    ["1.2.3", "1.2.3"],
    ["^1.2", "1.10.0"],
    ["1.x", "1.10.0"],
    [undefined, "2.0.0+build.1"],
    [">=1.0.0-0", "3.0.0-rc.1"],
  ])("at %s is %s", async (version, expected) => {
    expect(await versionIn(remotes.chart({ repository, name: "web", version }))).toBe(expected);
  });

  test.each(["9.9.9", "^9"])("at %s is invalid", async (version) => {
    await expect(remotes.chart({ repository, name: "web", version })).rejects.toMatchObject({ verdict: "invalid" });
  });
});

test.each([
  [{ digest: digests[0], version: "1.10.0" }, "1.2.3"],
  [{ version: "nightly" }, "nightly"],
  [{ version: ">=1.0.0-0", semverFilter: "^1\\.2" }, "1.2.3"],
])("a registry's chart at %j is %s", async (reference, expected) => {
  expect(await versionIn(open().chart({ repository: server.oci, name: "web", ...reference }))).toBe(expected);
});

test("an artifact of manifests is found by tag, range and digest", async () => {
  const [first] = ["v1.0.0", "v1.1.0", "latest"].map((version) => server.addArtifact("apps", version, { version }));
  const references = [{}, { revision: "v1.0.0" }, { semver: "1.x" }, { digest: first }];
  const found = references.map((reference) => versionIn(open().tree({ url: `${server.oci}/apps`, ...reference })));
  expect(await Promise.all(found)).toEqual(["latest", "v1.0.0", "v1.1.0", "v1.0.0"]);
});

test("a run downloads an index and a chart once, and the next run only what may have moved", async () => {
  const kept = new Map();
  const cache = { read: (key) => kept.get(key), write: (key, content) => kept.set(key, content()) };
  const run = async () => {
    const [remotes, start] = [open({ cache }), server.requests.length];
    const charts = ["1.2.3", "1.2.3", "^1"].map((version) =>
      remotes.chart({ repository: server.url, name: "web", version }),
    );
    expect(await Promise.all(charts.map(versionIn))).toEqual(["1.2.3", "1.2.3", "1.10.0"]);
    return server.requests.slice(start).sort();
  };
  expect(await run()).toEqual(["/index.yaml", "/web-1.10.0.tgz", "/web-1.2.3.tgz"]);
  expect(await run()).toEqual(["/index.yaml", "/web-1.10.0.tgz"]);
});

test("helm's own credentials and aliases apply, and no message or name has a password", async () => {
  const chart = (repository) => open().chart({ repository, name: "web" });
  const withPassword = (password) => guarded.url.replace("//", `//ann:${password}@`);
  await expect(chart(withPassword("hunter3"))).rejects.toMatchObject({
    verdict: "unchecked",
    message: expect.stringMatching(/^(?!.*hunter).*401/),
  });
  const name = new SourceFiles([]).nameOf(join(await chart(withPassword("hunter2")), "version"));
  expect(name).toBe(`${guarded.url.slice("http://".length)}/web@1.0.0/version`);
  await runClient("helm", ["repo", "add", "ours", guarded.url, "--username=ann", "--password=hunter2"]);
  for (const repository of [`${guarded.url}/`, "@ours"]) expect(await versionIn(chart(repository))).toBe("1.0.0");
});

test("a file goes through the user's proxy", async () => {
  server.addFile("a.yaml", "direct");
  expect(readFileSync(await open().file(`${server.url}/a.yaml?token=1`), "utf8")).toBe("direct");
  vi.stubEnv("http_proxy", guarded.url);
  vi.stubEnv("no_proxy", "example.com");
  await expect(open().file(`${server.url}/a.yaml`)).rejects.toThrow("401");
  vi.stubEnv("http_proxy", undefined);
});

describe("a git tree", () => {
  const folder = join(home, "base");
  const url = `file://${folder}`;
  const git = (...args) =>
    String(execFileSync("git", ["-C", folder, "-c", "user.name=a", "-c", "user.email=a@example.com", ...args])).trim();
  mkdirSync(folder);
  git("init", "--quiet", "--initial-branch=main");
  for (const [name, target] of Object.entries({ inner: "version", up: "..", absolute: folder, via: "up/0" }))
    symlinkSync(target, join(folder, name));
  const commits = ["v1.2.0", "v1.10.0", "v2.0.0-rc.1", "v1.11.0-01"].map((tag) => {
    writeFileSync(join(folder, "version"), tag);
    git("add", ".");
    git("commit", "--quiet", "--message", tag);
    git("tag", tag);
    return git("rev-parse", "HEAD");
  });

  test.each([
    [{}, "v1.11.0-01"],
    [{ revision: "main" }, "v1.11.0-01"],
    [{ revision: "refs/tags/v1.2.0" }, "v1.2.0"],
    [{ revision: commits[1] }, "v1.10.0"],
    [{ semver: ">=1.0.0" }, "v1.10.0"],
    [{ semver: ">=1.0.0-0" }, "v2.0.0-rc.1"],
  ])("at %j is %s", async (reference, expected) => {
    expect(await versionIn(open().tree({ url, ...reference }))).toBe(expected);
  });

  test.each([
    [{ revision: "v9" }, "invalid"],
    [{ revision: "--upload-pack=true" }, "invalid"],
    [{ semver: "^9" }, "invalid"],
    [{ semver: "some" }, "invalid"],
    [{ revision: commits[0].slice(0, 8) }, "unchecked"],
    [{ url: folder }, "unchecked"],
    [{ url: "ext::true" }, "unchecked"],
  ])("at %j is %s", async (reference, verdict) => {
    await expect(open().tree({ url, ...reference })).rejects.toMatchObject({ verdict });
  });

  test("on this machine is read only if that is allowed", async () => {
    await expect(open({ readsFileUrls: false }).tree({ url })).rejects.toThrow("only https");
  });

  test("keeps the links that stay in it, and names nothing else", async () => {
    const [top, sources] = [await open().tree({ url }), new SourceFiles([])];
    expect(readdirSync(top)).toEqual(["inner", "version"]);
    const [own, remote] = [import.meta.filename, join(top, "inner")];
    expect([sources.holds(own), sources.holds(own, top), sources.holds(remote, top)]).toEqual([true, false, true]);
    expect([sources.isRemote(own), sources.pathOf(sources.nameOf(remote))]).toEqual([false, remote]);
  });
});

test("an archive writes nothing outside its folder, and one that is no chart is refused", async () => {
  server.addChart("odd", "1.0.0", { "../escaped": "", ".git/config": "", ".helmignore": "*" });
  const folder = await open().chart({ repository: server.url, name: "odd" });
  expect([readdirSync(folder), existsSync(join(folder, "../escaped"))]).toEqual([["Chart.yaml"], false]);
  server.addChart("odd", "2.0.0", Buffer.from("<html>"));
  await expect(open().chart({ repository: server.url, name: "odd" })).rejects.toThrow("no archive");
});
