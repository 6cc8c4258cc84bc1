import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { literal, reportOn, runBin, runBinIn } from "../../../test/run-bin.js";
import { folderWith } from "../../../test/run-cli.js";

const BAD = literal("A");
/** By module, its objects' names, or why it gave none. */
function outcomes({ resources }) {
  return resources.map(({ reason, name }) => reason ?? name);
}

test.each(["module", "commonjs"])(
  "runs every sort of module, and what it imports, in a project of type %s",
  async (type) => {
    const imports = (name) => `import { made } from "./lib/waits.js"; export default made(await "${name}");`;
    const requires = (name) => `module.exports = require("./lib/plain.cjs").made("${name}");`;
    const made = 'name => ({ apiVersion: "v1", kind: "ConfigMap", metadata: { name } })';
    const report = await reportOn({
      "package.json": JSON.stringify({ type }),
      "tsconfig.json": '{ "compilerOptions": { "paths": { "~/*": ["./lib/*"] } } } // Comments are fine.',
      "lib/waits.ts": `await new Promise((done) => setTimeout(done, 5)); export const made = ${made}; export type Name = string;`,
      "lib/plain.cjs": `exports.made = ${made};`,
      "lib/index.ts": 'export * from "./waits"; export { Name } from "./waits";',
      "lib/name.json": '{ "name": "json" }',
      "lib/hen.ts": 'import { egg } from "./egg"; export const hen = () => egg;',
      "lib/egg.ts": 'import { hen } from "./hen"; export const egg = "circle"; export const later = () => hen();',
      "a.ts": imports("ts"),
      "b.mts": imports("mts"),
      "c.js": `#!/usr/bin/env node\n${imports("js")}`,
      "d.mjs": imports("mjs"),
      "e.cjs": requires("cjs"),
      "f.cts": 'import plain = require("./lib/plain.cjs"); export = plain.made("cts" as string);',
      "g.js": requires("required"),
      "h.ts": `import { made, Name } from "~/index"; import plain from "./lib/plain.cjs"; import json from "./lib/name.json";
      import { later } from "./lib/egg"; const name: Name = "paths";
      export default [made(name), plain.made(json.name), made(later()), (await import("./lib")).made("dynamic")];`,
      "i.ts": `import { basename, dirname } from "node:path"; import { createRequire } from "module"; import { made } from "./lib";
      const __dirname = dirname(import.meta.url); const require = createRequire(import.meta.url);
      export default [made(basename(__filename)), made(require("./lib/name.json").name + __dirname.slice(0, 4))];`,
      "j.ts": `import Ajv from "ajv"; import { App } from "cdk8s"; import * as core from "@kubekinds/core-v1";
      export default new core.ConfigMap({ metadata: { name: [new Ajv().validate({}, 1), typeof App].join("-") } });`,
    });
    const names = "ts mts js mjs cjs cts required paths json circle dynamic i.ts jsonfile true-function";
    expect(outcomes(report)).toEqual(names.split(" "));
    expect(report.status).toBe(0);
  },
  60_000,
);

test("reads a file with a byte order mark, as PowerShell writes the output of convert", async () => {
  const app = `\ufeffexport default ${literal("a")};`;
  expect(outcomes(await reportOn({ "a.ts": app, "b.ts": Buffer.from(app, "utf16le") }))).toEqual(["a", "a"]);
});

test("what one module changes does not reach the next", async () => {
  const app = `import { base } from "./lib/base"; import names from "./lib/names.json";
    base.metadata.name += names.push(process.env.ADDED ??= "x") + (process.env.ADDED += "y"); export default base;`;
  const lib = { "lib/base.ts": `export const base = ${literal("a")};`, "lib/names.json": "[]" };
  expect(outcomes(await reportOn({ "a.ts": app, "b.ts": app, ...lib }))).toEqual(["a1xy", "a1xy"]);
});

test("takes what a program would export", async () => {
  const [a, b] = [literal("a"), literal("b")];
  const exports = [
    `[${a}, ${b}]`,
    `[[false, [${a}]], undefined, null, ${b}]`,
    `{ apiVersion: "v1", kind: "List", items: [${a}, ${b}] }`,
    `{ apiVersion: "v1", kind: "ConfigMapList", items: [{ metadata: { name: "a" } }, ${b}] }`,
    `Promise.resolve([Promise.resolve(${a}), ${b}])`,
    `(async function* () { yield ${a}; yield [${b}]; })()`,
    `new Set([${a}, { toJSON: () => (${b}) }])`,
  ];
  const report = await reportOn(Object.fromEntries(exports.map((code, at) => [`${at}.ts`, `export default ${code};`])));
  expect(outcomes(report)).toEqual(exports.flatMap(() => ["a", "b"]));
  expect(report.status).toBe(0);
});

/** The code, and the line, the column and a part of the error. */
const FAILURES = [
  // It imports itself.
  ['import * as self from "./0";\nexport default [self.default];', "2:22", "no default export yet"],
  ["export const a = 1;", "1:1", "no default export"],
  ["", "1:1", "no default export"],
  ["\nexport default [false, []];", "2:16", "holds no object"],
  ["\nexport default undefined;", "2:16", "holds no object"],
  [`export default () => (${BAD});`, "1:16", "a function"],
  [`export default [\n  "kind: Pod", ${BAD}];`, "2:3", "is text"],
  [`export default [\n  0 && ${BAD}];`, "2:3", "is 0"],
  [`export default { web: ${BAD} };`, "1:16", "Object.values()"],
  [
    `export default ${'{ apiVersion: "v1", kind: "List", items: ['.repeat(9)}${BAD}${"] }".repeat(9)};`,
    "1:16",
    "8 deep",
  ],
  ["const all = [];\nall.push(all); export default all;", "1:13", "holds itself"],
  [`export default ${literal("a", "data: {\n a: Number('x') }")};`, "2:5", "data.a is NaN"],
  [`export default ${literal("a", "data:\n new Map()")};`, "1:80", "data is a Map"],
  [`export default ${literal("a", "data: {\n a: () => 1 }")};`, "2:5", "data.a is a function"],
  ['type A = 1;\nenum B { C }\n  throw new RangeError("too\\nmany");', "3:9", "RangeError: too many"],
  ['\n  throw "text";', "2:3", 'threw "text"'],
  ['throw "text";', "1:1", 'threw "text"'],
  ["const a: any = {};\nexport default a.b.c;", "2:20", "TypeError"],
  ['import { Pod } from "@kubekinds/core-v1";\nexport default [Pod.parse(1)];', "2:21", "ValidationError"],
  ["const a = {\n  b: 1 c: 2 };", "2:8", "',' expected"],
  ["const a: number = 1;\nconst a = 2;", "2:7", "already been declared"],
  ['\nimport a from "./absent"; export default a;', "2:15", 'cannot find "./absent"'],
  ['\nimport "absent";', "2:8", 'cannot find "absent"; is it installed?'],
  ['\nrequire("./absent");', "2:1", 'cannot find "./absent"'],
  [`import { Pood } from "@kubekinds/core-v1";\nexport default [Pood, ${BAD}];`, "2:17", 'has no export "Pood"'],
  ['import { b } from "./lib/barrel";\nexport default [b];', "lib/barrel.ts:1", 'has no export "b"'],
  [
    'import * as all from "./lib/waits"; import { b } from "./lib/waits";\nexport default [all.c, b];',
    "2:24",
    'no export "b"',
  ],
  ["export default [\n  late];\nexport const late = 1;", "2:3", '"late" is used before it has a value'],
  ['\nimport a from "./lib/broken.json"; export default a;', "2:15", "lib/broken.json is not valid JSON"],
  ["export default [1]\n  .flatmap();", "2:4", "TypeError: (...).flatmap is not a function"],
  ['require("./lib/waits");', "lib/waits.ts:1", "require() cannot wait"],
  ['import "./lib/throws";', "lib/throws.ts:2:7", "Error: no (while running"],
  ['import "./lib/throws";', "lib/throws.ts:2:7", "Error: no (while running"],
  ["\nprocess.exit(0);", "2:9", "process.exit()"],
  ['await new Promise(() => setTimeout(() => {\n  throw new Error("late"); }));', "2:9", "Error: late"],
  [`\nPromise.reject(new Error("unheard")); export default ${BAD};`, "2:16", "Error: unheard"],
  ["await new Promise(() => {});", "", "never happens"],
  ["await new Promise(() => {});", "", "never happens"],
];

test("a module that fails, or exports no set, is an error at its line and hides no other", async () => {
  const { resources, status, stderr } = await reportOn({
    ...Object.fromEntries(FAILURES.map(([code], at) => [`${at}.ts`, code])),
    "lib/waits.ts": "export const a = await 1;",
    "lib/barrel.ts": 'export { a, b } from "./waits";',
    "lib/broken.json": '{ "a": hunter2 }',
    "lib/throws.ts": '\nthrow new Error("no");',
    "last.ts": `export default ${BAD};`,
  });
  for (const [at, [code, place, part]] of FAILURES.entries()) {
    expect.soft(resources[at].reason, code).toContain(part);
    const start = place.startsWith("lib") ? `${place}:` : `${at}.ts:${place && `${place}:`}`;
    expect.soft(resources[at].reason?.slice(0, start.length), code).toBe(start);
  }
  expect(resources.map((resource) => resource.status)).toEqual([...FAILURES.map(() => "error"), "invalid"]);
  expect(JSON.stringify(resources)).not.toMatch(/hunter2|__kubekinds/);
  expect({ status, stderr }).toEqual({ status: 2, stderr: "" });
}, 60_000);

test("what a module prints, leaves open or sets does not reach the command", async () => {
  const app = `import { execFileSync } from "node:child_process"; import { writeSync } from "node:fs";
    console.log("one"); writeSync(1, "two\\n"); execFileSync(process.execPath, ["-p", "'three'"], { stdio: "inherit" });
    setInterval(() => {}, 1000); process.exitCode = 0; process.on("exit", () => { process.exitCode = 0; });
    process.chdir(".."); console.log(process.argv.slice(2), require.main === module);
    export default ${BAD};`;
  expect(await runBin(["render", "app.ts", "b.yaml"], { "app.ts": app, "b.yaml": literal("b") })).toEqual({
    status: 1,
    stdout: ["A", "b"].map((name) => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n`).join("---\n"),
    stderr: expect.stringMatching(/^one\ntwo\nthree\n\[\] false\napp.ts:5:/),
  });
});

test("a file runs once for each query or fragment", async () => {
  const report = await reportOn({
    "lib/stage.ts": `const name = process.env.STAGE + new URL(import.meta.url).search.slice(1);
      export default { apiVersion: "v1", kind: "ConfigMap", metadata: { name } };`,
    "lib/throws.ts": "\nnull.a;",
    "a.ts": `const all = [];
      for (const [stage, end] of [["a", ".ts?x"], ["b", "?y"], ["c", ".js#z"], ["d", ".ts"], ["e", "?x"]]) {
        process.env.STAGE = stage; all.push((await import("./lib/stage" + end)).default);
      }
      export default all;`,
    "b.ts": 'import "./lib/throws.ts?a";',
  });
  expect(outcomes(report)).toEqual(["ax", "by", "c", "d", "ax", expect.stringMatching(/^lib.throws.ts:2:/)]);
});

test("reads tsconfig.json as TypeScript does, through linked packages, and names it for its faults", async () => {
  const paths = { "~/*": ["absent/*", "*"], "~/deep/*.x": ["b/*"], exact: ["c"] };
  const folder = folderWith({
    "tsconfig.json": '{ "extends": "shared/base.json", "compilerOptions": { "baseUrl": "lib" } }',
    "node_modules/.keep": "",
    "store/node_modules/shared/base.json": '{ "extends": "inner/tsconfig.json" }',
    "store/node_modules/inner/tsconfig.json": JSON.stringify({ compilerOptions: { paths } }),
    ...Object.fromEntries(["a", "b/b", "c", "d"].map((at) => [`lib/${at}.ts`, `export default ${literal(at[0])};`])),
    "app.ts": `import a from "~/a"; import b from "~/deep/b.x"; import d from "d";
      export default [a, b, require("exact").default, d];`,
    "odd/tsconfig.json": '{ "compilerOptions": { "jsxFactory": "a b" } }',
    "odd/app.ts": `export default ${BAD};`,
  });
  symlinkSync(join(folder, "store/node_modules/shared"), join(folder, "node_modules/shared"));
  const { stdout } = await runBinIn(folder, ["validate", "-o", "json", "app.ts", "odd/app.ts"]);
  const fault = expect.stringMatching(/odd.tsconfig.json: .*jsxFactory/);
  expect(outcomes(JSON.parse(stdout))).toEqual(["a", "b", "c", "d", fault]);
});
