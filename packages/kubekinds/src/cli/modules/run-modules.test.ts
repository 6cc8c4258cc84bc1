// A module's objects in the pipeline and in reports.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { literal, projectWith, reportOn, runBin, runBinIn } from "../../../test/run-bin.js";
import { configMap } from "../../../test/run-cli.js";

const APP = {
  "app.ts": 'import { settings } from "./lib";\nexport default [settings(80)];',
  "lib.ts": `import { ConfigMap } from "@kubekinds/core-v1";

export const settings = (port: any) =>
  new ConfigMap({
    metadata: { name: "web" },
    data: { port: port },
  });`,
};

test.each([
  [
    "pretty",
    /^lib.ts:6:19 error ConfigMap web \(rendered from app.ts:2\)\n.*\n {2}4 \|.*\n.*\n {2}6 \| {5}data: .*\n {4}\| {19}\^{4}\n/,
    /^error bad.ts:2:7: Error: no\n.*\n {2}2 \| throw/m,
  ],
  [
    "json",
    /"file":"lib.ts","line":4,"root":"app.ts".*"line":6,"column":19,"endLine":6,"endColumn":23/,
    /"file":"bad.ts","line":2,.*"status":"error"/,
  ],
  ["github", /^::error file=lib.ts,line=6,col=19,/, /^::error file=bad.ts,line=2,col=7::/m],
  ["sarif", /"uri":"lib.ts"},"region":{"startLine":6,"startColumn":19/, /"uri":"bad.ts"},"region":{"startLine":2,/],
  ["junit", /lib.ts:6:19 error data.port/, /<error message="bad.ts:2:7: Error: no"/],
])("%s points at the code, with a frame", async (format, issue, failure) => {
  const files = { ...APP, "bad.ts": '// It fails.\nthrow new Error("no");' };
  const { stdout } = await runBin(["validate", "-o", format, "app.ts", "bad.ts"], files);
  expect(stdout).toMatch(issue);
  expect(stdout).toContain("data: { port: port },");
  expect(stdout).toMatch(failure);
});

test("a module is a set, and with --together a part of one", async () => {
  const files = {
    "app.ts": `export default [\n${literal("a")},\n${literal("b")},\n${literal("b")}];`,
    "a.yaml": configMap("a"),
  };
  const related = async (...flags) =>
    (await reportOn(files, ["app.ts", "a.yaml", ...flags])).resources.flatMap(({ file, issues }) =>
      issues.map(({ line, related }) => `${file}:${line} ${related.file}:${related.line}`),
    );
  expect(await related()).toEqual(["app.ts:4 app.ts:3"]);
  expect(await related("--together")).toEqual(["app.ts:4 app.ts:3", "a.yaml:3 app.ts:2"]);
});

test("an instance brings its kind, and is judged as a change", async () => {
  const app = (size) => `import { Kiln } from "./generated/example.test/v1/index.js";
    export default new Kiln({ metadata: { name: "a" }, spec: { size: ${size} } });`;
  const schema = {
    type: "object",
    properties: {
      spec: {
        type: "object",
        properties: {
          size: {
            type: "integer",
            minimum: 1,
            "x-kubernetes-validations": [{ rule: "self >= oldSelf" }],
          },
        },
      },
    },
  };
  const crd = {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: "kilns.example.test" },
    spec: {
      group: "example.test",
      names: { kind: "Kiln", plural: "kilns" },
      scope: "Namespaced",
      versions: [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema: schema } }],
    },
  };
  const folder = projectWith({ "crd.json": JSON.stringify(crd), "0.ts": app(0), "1.ts": app(1), "2.ts": app(2) });
  expect(await runBinIn(folder, ["generate", "crd.json", "--out", "generated"])).toMatchObject({ status: 0 });
  const codes = async (...args) =>
    JSON.parse((await runBinIn(folder, ["validate", "-o", "json", ...args])).stdout).resources.map(
      ({ issues, reason }) => reason ?? issues.map(({ code, line }) => `${code}:${line}`).join(),
    );
  expect(await codes("0.ts", "1.ts")).toEqual(["range:2", ""]);
  expect(await codes("1.ts", "--previous", "2.ts")).toEqual(["invalid:2"]);
}, 60_000);

test("a kind from defineKind is known with its CRD in the set, and without", async () => {
  const app = (first) => `import { Site } from "./lib/site";
    export default [${first}, ...[1, 50].map((replicas) => new Site({ metadata: { name: "a" + replicas },
      spec: { replicas } }))];`;
  const site = `import { defineKind, rule } from "kubekinds/define"; import { z } from "zod";
    const spec = z.object({ replicas: z.int32() }).check(rule("self.replicas < 50", "is too many"));
    export const Site = await defineKind({ apiVersion: "example.test/v1", kind: "Site", spec });`;
  for (const first of ["false", "Site.crd"]) {
    const { resources } = await reportOn({ "app.ts": app(first), "lib/site.ts": site });
    expect(
      resources.map(({ file, kind, issues, reason }) => reason ?? [file, kind, ...issues.map(({ line }) => line)]),
    ).toEqual([
      ...(first === "false" ? [] : [["lib/site.ts", "CustomResourceDefinition"]]),
      ["app.ts", "Site"],
      ["app.ts", "Site", 3],
    ]);
  }
}, 60_000);

test("each module is judged by its own definition of a kind", async () => {
  const app = (max, first) => `import { defineKind } from "kubekinds/define"; import { z } from "zod";
    const Site = await defineKind({ apiVersion: "example.test/v1", kind: "Site", spec: z.object({ n: z.int32().max(${max}) }) });
    export default [${first}, new Site({ metadata: { name: "a" }, spec: { n: 9 } })];`;
  const plain = { apiVersion: "example.test/v1", kind: "Site", metadata: { name: "a" }, spec: { n: 9 } };
  const { resources } = await reportOn({
    "a.ts": app(3, "false"),
    "b.ts": app(3, "Site.crd"),
    "c.ts": app(99, "Site.crd"),
    "d.ts": app(99, "false"),
    "e.ts": `export default ${JSON.stringify(plain)};`,
  });
  const sites = resources.filter(({ kind }) => kind === "Site");
  expect(sites.map(({ status }) => status)).toEqual(["invalid", "invalid", "valid", "valid", "valid"]);
}, 60_000);

test("an object from a helper names the call, where a comment can accept it", async () => {
  const { resources, summary } = await reportOn(
    {
      "lib.ts": `export const one = (name) => ({ apiVersion: "v1", kind: "ConfigMap", metadata: { name } });
        export const two = (name) => [one(name), one(name + "2")];`,
      "a.ts": `import { one, two } from "./lib"; export default [
        one("A"), // kubekinds-ignore-object
        one("B"),
        // kubekinds-ignore-object invalid
        ...two("C"),
        two("D")].flat();`,
      "b.ts": 'import { one } from "./lib"; export default one("e");',
    },
    ["a.ts", "b.ts"],
  );
  const found = resources.map(({ name, callLine, status }) => `${name} ${callLine} ${status}`);
  expect(found.join()).toBe("A 2 valid,B 3 invalid,C 5 valid,C2 5 valid,D 6 invalid,D2 6 invalid,e 1 valid");
  expect(summary.files).toBe(2);
});

test("a comment is used if any named module needs it", async () => {
  const { resources } = await reportOn({
    "a.ts": `export const make = (name) => ({ apiVersion: "v1", kind: "ConfigMap", metadata: { name } }); // kubekinds-ignore
      export default make("a");`,
    "b.ts": 'import { make } from "./a"; export default make("B");',
  });
  expect(resources.map(({ status }) => status)).toEqual(["valid", "valid"]);
});

test("comments, rules and a baseline accept issues", async () => {
  const app = `import { imported } from "./lib";
  export default [
    ${literal("A")}, // kubekinds-ignore invalid -- on its line
    ${literal("B")},
    // kubekinds-ignore type
    ${literal("C", "data: {\na: 1 }")},
    /* kubekinds-ignore-object */
    { apiVersion: "v1", kind: "ConfigMap", metadata: imported },
    { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "E" },
      // kubekinds-ignore-object invalid
    },
    ${literal("f", 'data: { a: "// kubekinds-ignore" }')}, // kubekinds-ignore
  ];`;
  const folder = projectWith({
    "app.ts": app,
    "lib.ts": 'export const imported = { name: "D" };\n// kubekinds-ignore\n1;',
  });
  const left = async (...flags) =>
    JSON.parse((await runBinIn(folder, ["validate", "-o", "json", "app.ts", ...flags])).stdout).resources.flatMap(
      ({ issues }) => issues.map(({ code, line }) => `${code}:${line}`),
    );
  expect(await left()).toEqual(["invalid:4", "invalid:6", "options:13"]);
  expect(await left("--ignore", "name=B")).toEqual(["invalid:6", "options:13"]);
  await left("--baseline", "baseline.json", "--update-baseline");
  writeFileSync(join(folder, "app.ts"), `\n${readFileSync(join(folder, "app.ts"), "utf8")}`);
  expect(await left("--baseline", "baseline.json")).toEqual(["options:14"]);
}, 60_000);

test.each([
  [
    "beside the fault",
    'export default new Secret({ metadata: { name: "shown" }, stringData: { a: "hunter2", b: 7331 } });',
  ],
  [
    "in another object's frame",
    `const all = [${literal("shown", '\n/* hunter2 */ data: 0 }, new Secret({ stringData: { a: "hunter2" },\nmetadata: { name: "a" }')})];\nexport default all;`,
  ],
  [
    "before it is encoded",
    'const a = btoa(`hun` + "ter2");\nexport default new Secret({ metadata: { name: "shown" }, data: { a, b: "hunter2" } });',
  ],
  [
    "in a Secret that is not exported",
    `const a = new Secret({ stringData: { a: "hunter2" } }), data = [];\nexport default ${literal("shown", "data")};`,
  ],
  [
    "that was a key",
    'const a = { "hun-1": "", hunter2: "" };\nexport default new Secret({ metadata: { name: "shown" }, stringData: { a: JSON.stringify(a), b: 7331 } });',
  ],
  ["in a module that throws", 'const shown = new Secret({ data: { a: "hunter2" } }).validate();'],
  ["in a module that does not parse", 'const a = { stringData: { a: "x"hunter2" } };'],
])(
  "no report shows a Secret's value %s",
  async (title, code) => {
    const folder = projectWith({ "app.ts": `import { Secret } from "@kubekinds/core-v1";\n${code}` });
    // The formats share their frames, so an issue and a failure are enough to try them all.
    const others = /beside|throws/.test(title) ? ["json", "github", "sarif", "junit"] : [];
    for (const format of ["pretty", ...others]) {
      const { stdout } = await runBinIn(folder, ["validate", "-o", format, "app.ts"]);
      expect(stdout, format).toMatch(/parse|throws/.test(title) ? /app.ts:2:/ : /•••/);
      if (format === "pretty" && !title.includes("parse")) expect(stdout).toMatch(/\|.*shown|"shown"|shown.*•••/s);
      expect(stdout, format).not.toMatch(/hun|ter2|7331/);
    }
  },
  60_000,
);

test("a reference to a Secret masks nothing", async () => {
  const app = `const secret = { secretName: "tls" };\nexport default ${literal("a", "data: { a: 1 + 2 }")};`;
  expect((await runBin(["validate", "app.ts"], { "app.ts": app })).stdout).toContain("1 + 2");
});

test.each(["null.a", 'require("./absent")'])(
  "no value shows if a module fails before its Secret: %s",
  async (fault) => {
    const { stdout } = await runBin(["validate", "a.ts", "b.ts"], {
      "config.ts": `export const password = "hunter2", metadata = { name: "A" };`,
      "a.ts": 'import { metadata } from "./config"; export default { apiVersion: "v1", kind: "ConfigMap", metadata };',
      "b.ts": `import "./config"; const token = "hunter2";\n${fault}; await import("./db");`,
    });
    expect(stdout).toMatch(/password = .?•••.*token = .?•••/s);
    expect(stdout).not.toContain("hunter2");
  },
);

test("a word of a Secret's value is masked only where it is a key", async () => {
  const app = `const env = { port: 1 }, more: any = {};
    more.hunter2 = ""; enum Words { hunter3 }
    const data = { a: env.port }, read = more.hunter2, { hunter3: taken } = Words;
    export default [${literal("a", "data")},
    { apiVersion: "v1", kind: "Secret", metadata: { name: "a" }, stringData: { a: "env=" + Object.keys(more) + " " + Words[0] } }];`;
  const { stdout } = await runBin(["validate", "app.ts"], { "app.ts": app });
  expect(stdout).toMatch(/const env = .*a: env\.port/s);
  expect(stdout).not.toContain("hunter");
});

test.each(["pretty", "github", "sarif"])("%s names the module whose merge has a fault of a base", async (format) => {
  const { stdout } = await runBin(["validate", "-o", format, "prod.ts"], {
    "base.ts": `export const base = ${literal("A")};`,
    "prod.ts": 'import { merge } from "kubekinds"; import { base } from "./base";\nexport default merge(base, {});',
  });
  expect(stdout).toMatch(/\(rendered from prod.ts(:|%3A)2\)/);
});

test("of the calls that give an object, the one that is not shared is named", async () => {
  const app = `const one = (name) => ({ apiVersion: "v1", kind: "ConfigMap", metadata: { name } });
    const stage = (name) => [one(name)];
    const all = () => [
      stage("dev"),
      stage("prod")];
    export default all().filter(Boolean);`;
  expect((await reportOn({ "app.ts": app })).resources.map(({ callLine }) => callLine)).toEqual([4, 5]);
});
