import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { compile, emptyProject } from "../test/consumer.js";
import { packAsPublished, run, scratchFolder, tarballsIn } from "./workspace.js";

const TOOLS = ["jest@30.5.2", "@types/jest@30.0.0", "vitest@4.1.12"];
const RUNNERS = {
  vitest: 'import { expect, test } from "vitest";',
  jest: 'import { expect, test } from "@jest/globals";',
  globals: "",
};
const ENTRIES = ["kubekinds/matchers", "@kubekinds/cluster/matchers"];

const testsOf = (imports, entry) => `${imports}
import { ConfigMap } from "@kubekinds/core-v1";
import { matchers } from "${entry}";

expect.extend(matchers);
const named = (name: string) => new ConfigMap({ metadata: { name } });

test("passes", async () => {
  expect(named("a")).toBeValid({ kubernetesVersion: "1.34", previous: named("a") });
  expect([named("a"), named("B")]).not.toBeValid({ namespace: "shop" });
  await expect(Promise.resolve(named("a"))).resolves.toBeValid();
});
test("invalid", () => expect(named("B")).toBeValid());
test("valid", () => expect(named("a")).not.toBeValid());
test("undefined", () => expect(undefined).not.toBeValid());
// @ts-expect-error: the options have types
test("options", () => expect(named("a")).toBeValid({ level: "most" }));
`;
const FAILURES = [undefined, "error ConfigMap B\n  metadata.name: ", "found no error", "given undefined", '"most"'];

const scratch = scratchFolder();
const project = emptyProject(scratch, "matchers");
const tool = (name) => join(project, "node_modules/.bin", name);

beforeAll(async () => {
  const tarballs = join(scratch, "tarballs");
  await packAsPublished(tarballs);
  await run(project, ["npm", "install", ...tarballsIn(tarballs), ...TOOLS]);
});
afterAll(() => rmSync(scratch, { recursive: true }));

test.each(Object.keys(RUNNERS).flatMap((runner) => ENTRIES.map((entry) => [entry, runner])))(
  "%s is typed for %s, and runs there",
  async (entry, runner) => {
    writeFileSync(join(project, "kinds.test.ts"), testsOf(RUNNERS[runner], entry));
    const types = runner === "globals" ? "jest" : "node";
    expect(await compile(project, "--skipLibCheck", "--types", types, "--outDir", "out", "kinds.test.ts")).toBe("");
    const command =
      runner === "vitest"
        ? [tool("vitest"), "run", "--reporter=json", "out/kinds.test.js"]
        : [tool("jest"), "--json", "--no-watchman", `--cacheDirectory=${join(scratch, "jest")}`, "out/kinds.test.js"];
    const settings = { NODE_OPTIONS: "--experimental-vm-modules", NO_COLOR: "1" };
    const report = JSON.parse(await run(project, ["sh", "-c", '"$@"; test $? = 1', "sh", ...command], settings));
    expect(report.testResults[0].assertionResults.map(({ failureMessages }) => failureMessages[0])).toEqual(
      FAILURES.map((text) => text && expect.stringContaining(text)),
    );
  },
);
