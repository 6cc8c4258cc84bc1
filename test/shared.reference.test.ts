// Checks against outside material that is no part of the project. KUBEKINDS_REFERENCE names its folder.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { loadYaml } from "@kubekinds/yaml";
import { check } from "kubekinds";
import { compileCrds } from "kubekinds/crd";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { ROOT, SNAPSHOTS, scratchFolder } from "./support/paths.js";
import { compile, kubekinds, node, RESOLUTIONS } from "./support/programs.js";

if (!process.env.KUBEKINDS_REFERENCE) throw new Error("Name the folder of reference material in KUBEKINDS_REFERENCE");
const REFERENCE = resolve(process.env.KUBEKINDS_REFERENCE);
const read = (...parts) => readFileSync(join(REFERENCE, ...parts), "utf8");

function expectScore(module, group) {
  const { status, output } = node([
    join(REFERENCE, "corpus/score.mjs"),
    module,
    "--group",
    group,
    "--min-caught",
    "99.5",
    "--max-false",
    "0",
    "--show",
    "10",
  ]);
  console.log(output);
  expect(status).toBe(0);
  return Number(/at the right field ([\d.]+)%/.exec(output)[1]);
}

test.each(["built-in", "argo-rollouts", "openshift-apps", "neuvector"])("the corpus's verdicts on %s", (group) => {
  expect(expectScore(join(ROOT, "packages/kubekinds/dist/index.js"), group)).toBeGreaterThanOrEqual(98);
});

describe("the corpus's verdicts on other CRDs", () => {
  const folder = scratchFolder(afterAll);
  const checkerOf = (name, kinds) => {
    writeFileSync(
      join(folder, name),
      `import { check as base } from "kubekinds";\n${kinds}\nexport const check = (value, options) => base(value, { ...options, kinds });`,
    );
    return join(folder, name);
  };

  test("through generated code, in which every CEL rule compiles", () => {
    expect(kubekinds(["generate", join(REFERENCE, "crds"), "--out", "out"], folder)).toEqual({
      status: 0,
      output: expect.not.stringContaining("warning"),
    });
    const entries = readdirSync(join(folder, "out"), { recursive: true }).filter((path) => path.endsWith("index.ts"));
    expect(compile(entries, join(folder, "out"), [...RESOLUTIONS.nodenext, "--outDir", "../dist"])).toBe("");
    const modules = entries.map((path) => `await import("./dist/${path.replace(/ts$/, "js")}")`);
    expectScore(
      checkerOf("generated.js", `const kinds = [${modules}].flatMap(Object.values).filter((type) => type.apiVersion);`),
      "other-crds",
    );
  });

  test("through compileCrds", () => {
    const files = readdirSync(join(REFERENCE, "crds"), { recursive: true }).filter((path) => path.endsWith(".yaml"));
    writeFileSync(join(folder, "crds.json"), JSON.stringify(files.flatMap((path) => loadYaml(read("crds", path)))));
    const kinds =
      'import { compileCrds } from "kubekinds/crd";\nimport crds from "./crds.json" with { type: "json" };\nconst kinds = await compileCrds(crds);';
    expectScore(checkerOf("compiled.js", kinds), "other-crds");
  });
});

test("every full object of a shipped kind survives a round trip, with no unknown field", async () => {
  const folder = scratchFolder(onTestFinished);
  for (const archive of readdirSync(join(REFERENCE, "fixtures")))
    execFileSync("tar", ["-xzf", join(REFERENCE, "fixtures", archive), "-C", folder]);
  const modules = await Promise.all(SNAPSHOTS.map(({ name }) => import(`@kubekinds/${name}`)));
  const kinds = modules.flatMap(Object.values).filter((type) => type.apiVersion);
  const objects = readdirSync(folder).map((name) => JSON.parse(readFileSync(join(folder, name), "utf8")));
  const shipped = objects.flatMap((object) =>
    kinds.filter((Kind) => Kind.is(object)).map((Kind) => ({ object, Kind })),
  );
  console.log(`${shipped.length} of ${objects.length} full objects are of a shipped kind`);
  expect(shipped.length).toBeGreaterThan(0);
  for (const { object, Kind } of shipped) {
    expect(new Kind(object).toJSON()).toStrictEqual(object);
    expect(
      Kind.check(object, { kubernetesVersion: "1.34" }).filter(
        ({ code }) => code === "unknown-field" || code === "unchecked",
      ),
    ).toEqual([]);
  }
});

test.each(readdirSync(join(REFERENCE, "inputs")))("%s gives the result on its first line", async (name) => {
  const text = read("inputs", name);
  const [firstLine] = text.split("\n");
  const [, severity, field] = /(error|warning) at ([\w.[\]]+)/.exec(firstLine) ?? [];
  const crdFile = /given (\S+\.yaml)/.exec(firstLine)?.[1];
  const kinds = await compileCrds(crdFile ? loadYaml(read("inputs", crdFile)) : []);
  const issues = loadYaml(text).flatMap((object) => check(object, { kinds }));
  expect(issues.map((issue) => [issue.severity, issue.field.slice(0, field?.length)])).toEqual(
    severity ? [[severity, field]] : [],
  );
});
