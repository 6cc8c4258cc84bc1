import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { loadYaml } from "@kubekinds/yaml";
import { check } from "kubekinds";
import { compileCrds } from "kubekinds/crd";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { ROOT, SNAPSHOTS, scratchFolder } from "./support/paths.js";
import { compile, kubekinds, node, RESOLUTIONS } from "./support/programs.js";
import { REFERENCE, readCorpus, readCrds } from "./support/reference.js";

const read = (...parts) => readFileSync(join(REFERENCE, ...parts), "utf8");

/** Returns the percentage at the right field. */
function expectScore(module, group, ...options) {
  const limits = ["--min-caught", "99.5", "--max-false", "0", "--show", "10"];
  const { status, output } = node([
    join(REFERENCE, "corpus/score.mjs"),
    module,
    "--group",
    group,
    ...limits,
    ...options,
  ]);
  console.log(output);
  expect(status).toBe(0);
  return Number(/at the right field ([\d.]+)%/.exec(output)[1]);
}

describe("the corpus's verdicts", () => {
  const module = join(ROOT, "packages/kubekinds/dist/index.js");
  // The corpus lists no field where the server names an unknown one only in its message. The scorer then expects a
  // misindented field at the place that it was moved from, so each group is scored with those fields filled in too.
  const completed = join(scratchFolder(afterAll), "completed.jsonl.gz");
  const withUnknownFields = (item) => {
    const named = [...(item.message ?? "").matchAll(/unknown field "([^"]+)"/g)].map(([, field]) => field);
    return JSON.stringify({ ...item, fields: [...(item.fields ?? []), ...named] });
  };
  // A DeploymentConfig is labelled by what Kubernetes says of its ReplicationController. OpenShift's own server is
  // stricter about the names of variables, so these cases are relabelled as refused.
  const hasRelaxedName = ({ verdict, via, edit, manifest }) =>
    verdict === "accept" &&
    via === "ReplicationController" &&
    /\.env\.\d+\.name$/.test(edit?.path.join(".")) &&
    !/^(?!\.$|\.\.|\d)[-.\w]+$/.test(edit.path.reduce((value, key) => value[key], manifest));
  const corpus = readCorpus().map((item) => (hasRelaxedName(item) ? { ...item, verdict: "reject" } : item));
  const relabelled = `${completed}.relabelled`;
  writeFileSync(relabelled, gzipSync(corpus.map((item) => JSON.stringify(item)).join("\n")));
  writeFileSync(completed, gzipSync(corpus.map(withUnknownFields).join("\n")));

  test("four DeploymentConfigs are relabelled", () => expect(readCorpus().filter(hasRelaxedName)).toHaveLength(4));

  test.each(["built-in", "argo-rollouts", "openshift-apps", "neuvector"])("on %s", (group) => {
    expectScore(module, group, "--corpus", relabelled);
    expect(expectScore(module, group, "--corpus", completed)).toBeGreaterThanOrEqual(98);
  });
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
    writeFileSync(join(folder, "crds.json"), JSON.stringify(readCrds()));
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
