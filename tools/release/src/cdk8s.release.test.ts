import { appendFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { sizedCrd } from "../../../packages/kubekinds/test/custom-kinds.js";
import { blocksOf } from "../../../test/support/markdown.js";
import { cdk8sProject, synth } from "../test/cdk8s.js";
import { emptyProject } from "../test/consumer.js";
import { packInto, publicEntries, publishedPackages, run, scratchFolder, tarballsIn } from "./workspace.js";

/** The template's own, and what the docs add for Jest. */
const TOOLS = ["typescript@5.9.3", "ts-node@10", "@types/node@14", "jest@29", "@swc/core@1.16.32", "@swc/jest@0.2.39"];

const APP = `import { recordConstructPaths } from "@kubekinds/cdk8s";
import { ConfigMap, Service } from "@kubekinds/core-v1";
import { ApiObject, App, Chart } from "cdk8s";

const app = new App();
const shop = new Chart(app, "shop", { namespace: "shop" });
const fault = Number(process.env.FAULT || 0);
new ApiObject(shop, "service", new Service({ metadata: { name: "web" }, spec: { ports: [{ port: 80 + fault }] } }).toJSON());
new ApiObject(shop, "settings", new ConfigMap({ metadata: { name: "web" } }).toJSON());
new ApiObject(shop, "endpoints", { apiVersion: "v1", kind: "Endpoints" });
new ApiObject(shop, "pool", { apiVersion: "example.com/v1", kind: "Pool", spec: { size: fault } });
new ApiObject(new Chart(app, "crds"), "pools", ${JSON.stringify(sizedCrd("example.com", "Pool", { type: "integer", maximum: 9 }))});
app.synth();
if (!process.env.UNRECORDED) recordConstructPaths(app);
`;

const scratch = scratchFolder();
const project = emptyProject(scratch, "app");
const write = (name, text) => writeFileSync(join(project, name), text);
const documented = (page, text) => blocksOf(page).find(({ code }) => code.includes(text)).code;

beforeAll(async () => {
  await packInto(join(scratch, "tarballs"));
  await cdk8sProject(project, ...TOOLS, ...tarballsIn(join(scratch, "tarballs")));
  appendFileSync(join(project, "cdk8s.yaml"), documented("docs/integrations.md", "validations:"));
  write("main.ts", APP);
});
afterAll(() => rmSync(scratch, { recursive: true }));

test("a warning is reported, and the synth passes", async () => {
  expect(await synth(project)).toEqual({
    status: 0,
    violations: ["warning: deprecated | shop/endpoints | dist/shop.k8s.yaml | apiVersion"],
  });
});

test("errors fail the synth, each at its own construct", async () => {
  expect(await synth(project, [], { FAULT: "70000" })).toEqual({
    status: 2,
    violations: [
      "error: range | shop/service | dist/shop.k8s.yaml | spec.ports[0].port",
      "warning: deprecated | shop/endpoints | dist/shop.k8s.yaml | apiVersion",
      "error: range | shop/pool | dist/shop.k8s.yaml | spec.size",
    ],
  });
});

test("with --stdout and a kubekinds.yaml, an object whose name is shared gets no other's path", async () => {
  write("kubekinds.yaml", "format: 1\nignore: [{ code: deprecated }]\n");
  const result = await synth(project, ["--stdout"], { FAULT: "70000", UNRECORDED: "1" });
  rmSync(join(project, "kubekinds.yaml"));
  expect(result.violations).toEqual([
    "error: range | undefined | STDOUT | spec.ports[0].port",
    "error: range | shop/pool | STDOUT | spec.size",
  ]);
});

test("the template's settings compile the entries of our packages", async () => {
  expect(readFileSync(join(project, "tsconfig.json"), "utf8")).toContain('"module": "CommonJS"');
  const specifiers = publishedPackages()
    .flatMap(({ manifest }) => publicEntries(manifest).map(([entry]) => manifest.name + entry.slice(1)))
    // These need another library, whose own types decide.
    .filter((specifier) => !/\/(zod|define|client-node)$/.test(specifier));
  write("entries.ts", specifiers.map((specifier, index) => `export * as m${index} from "${specifier}";\n`).join(""));
  expect(await run(project, ["node_modules/.bin/tsc", "--noEmit"])).toBe("");
});

test("the template's Jest runs the app with the config in the docs", async () => {
  write("jest.config.cjs", documented("docs/runtimes.md", "jest.config.cjs"));
  write("main.test.js", 'test("it synthesizes", () => void require("./main"));');
  const jest = ["node_modules/.bin/jest", "--json", "--no-watchman", `--cacheDirectory=${join(scratch, "jest")}`];
  expect(JSON.parse(await run(project, jest))).toMatchObject({ numPassedTests: 1 });
});
