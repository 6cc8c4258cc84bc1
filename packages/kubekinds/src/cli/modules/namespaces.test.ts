// A module gives the objects that it gives under Node with tsx, or fails in both.
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { expect, test } from "vitest";
import { projectWith, runBinIn } from "../../../test/run-bin.js";

const TSX = createRequire(import.meta.url).resolve("tsx/cli");
const ONE = 'export const b = "b", a = "a"; export default "d";';
const FIELD = `class A { x = "set" } class B extends A { x!: string } const seen = new B().x ?? "unset";`;
const log = (word) => `(globalThis.log ??= []).push("${word}");`;
const LOGGED = 'globalThis.log.splice(0).join("-")';

/** What comes before the export, the names of the objects, and files that are imported as `./0`, `./1` and so on. */
const FAILING = {
  "a name that a barrel lacks": ['import { a, c } from "./0";', "[a, c]", 'export { a, c } from "./1";', ONE],
  "a name that a star lacks": ['import { a, c } from "./0";', "[a, c]", 'export * from "./1";', ONE],
  "a default through a star": ['import d, { a } from "./0";', "[a, d]", 'export * from "./1";', ONE],
  "a missing name beside a namespace": ['import * as all from "./0"; import { c } from "./0";', "[all.a, c]", ONE],
  "a missing default beside a namespace": ['import d, * as all from "./0";', "[all.a, d]", 'export const a = "a";'],
  "two stars with one name": [
    'import { a } from "./0";',
    "[a]",
    'export * from "./1"; export * from "./2";',
    ONE,
    'export const a = "z";',
  ],
  "a circle": [
    'import { all } from "./0"; export const a = "a";',
    "all",
    'import { a } from "./app"; export const all = ["b", a];',
  ],
  "a circle by namespace": [
    'import { all } from "./0"; export const a = "a";',
    "all",
    'import * as app from "./app"; export const all = ["b", app.a];',
  ],
  "an export that is read too early": ['const all = ["b", a]; export const a = "a";', "all"],
  "an assignment to an import": ['import { a } from "./0"; a = "z";', "[a]", ONE],
  "an assignment to a namespace": ['import * as all from "./0"; all.a = "z";', "[all.a]", ONE],
  "an assignment to an exported constant": ['export const a = "a"; a = "z";', "[a]"],
};
const WORKING = {
  "the order of a namespace": ['import * as all from "./0";', "Object.values(all)", ONE],
  barrels: [
    'import { a, z, d, all } from "./0";',
    "[a, z, d, all.b, all.c]",
    'export * from "./1"; export * from "./2"; export { b as z, default as d } from "./1"; export * as all from "./1";',
    ONE,
    'export { a } from "./1";',
  ],
  "an export over a star": [
    'import { a, b } from "./0";',
    "[a, b]",
    'export * from "./1"; const z = "z"; export { z as a }; export function b() {} b = "y";',
    ONE,
  ],
  "live bindings": [
    'import { a, b, c, set } from "./0"; const before = String(a); set();',
    "[before, a, b, c]",
    'export * from "./1";',
    'export let a; let z; export { z as b }; c ??= "c"; export var c = c + "c"; export function set() { a ??= "a"; z = "z"; }',
  ],
  "a var in a pattern or a block": [
    'import { a, b } from "./0";',
    '[a, b ?? "b"]',
    'export var { a } = { a: a ?? "a" }; if (!a) { var b = "z"; } export { b };',
  ],
  "exports that are assigned in other ways": [
    'import * as all from "./0";',
    "Object.values(all).map((each) => String(each.name ?? each.A ?? each))",
    'export const { a, b: [c] } = { a: "a", b: ["c"] }; export let n = 1; n++; export class K {} export enum E { A } export enum E { B = 1 } export declare const w: string; export namespace Types { export type T = 1; }',
  ],
  "a function in a circle": [
    'import { b } from "./0"; export function f() { return "f"; }',
    "[b]",
    'import { f } from "./app"; export const b = f();',
  ],
  "a barrel in a circle": [
    'import { f } from "./0";',
    "[f()]",
    'export * from "./1"; export * from "./2";',
    'import { a } from "./0"; export const f = () => a;',
    ONE,
  ],
  "imports run first": [
    `${log("app")} import "./0"; const z = a; import { a } from "./1"; export * from "./2";`,
    `[${LOGGED}, z]`,
    log("0"),
    log("1") + ONE,
    `${log("2")} export {};`,
  ],
  "an import that is not used": [
    `import { a } from "./0"; import {} from "./1"; ${log("app")}`,
    `[${LOGGED}]`,
    log("0") + ONE,
    log("1"),
  ],
  "variables with the names of CommonJS": [
    'export const a = "a"; const exports = [a], module = "m", require = "r"; const f = (exports) => a + exports;',
    '[...exports, module, require, f("f")]',
  ],
  "enums and namespaces": [
    'import { E, C, N } from "./0";',
    "[E.A, E[1], C.A, N.M.a, N.b]",
    'export enum E { A = "e", B = 1 } export const enum C { A = "c" } export namespace N.M { export const a = "n"; } export namespace N { export const b = M.a + "b"; }',
  ],
  CommonJS: [
    'import all, { a } from "./0.cjs"; import f from "./1.cjs";',
    "[all.a, a, f()]",
    'exports.a = "a";',
    'module.exports = () => "f";',
  ],
  "a class field": [FIELD, "[seen]"],
  "a class field and a parameter": [
    'class A { b = "b"; constructor(public a = "a") {} static c = this.name; }',
    "[...Object.keys(new A()), A.c]",
  ],
  "a decorator": ["let seen; const note = (_, key) => { seen = typeof key; }; class A { @note a() {} }", "[seen]"],
  JSX: [
    'import { a } from "./0.tsx";',
    "[a]",
    'const h = (tag, { b }) => tag + b, React = { createElement: () => "react" }; export const a = <x b="b" />;',
  ],
};

function filesOf(title, [code, names, ...others]) {
  const made = `(${names}).map((name) => name && { apiVersion: "v1", kind: "ConfigMap", metadata: { name } })`;
  const files = others.map((text, at) => [
    `${title}/${new RegExp(`${at}\\.(cjs|tsx)`).exec(code)?.[0] ?? `${at}.ts`}`,
    text,
  ]);
  return [[`${title}/app.ts`, `${code}\nexport default ${made};`], ...files];
}

test.each([
  { target: "ES2022" },
  { target: "ES2020", experimentalDecorators: true, verbatimModuleSyntax: true, jsxFactory: "h" },
  { useDefineForClassFields: false },
])(
  "with the options %j",
  async (compilerOptions) => {
    const cases = { ...FAILING, ...WORKING };
    const titles = Object.keys(cases);
    const cwd = projectWith({
      "package.json": '{ "type": "module" }',
      "base.json": JSON.stringify({ compilerOptions }),
      "tsconfig.json": '{ "extends": "./base.json" }',
      "real.mjs": `const found = {};
      for (const title of ${JSON.stringify(titles)})
        found[title] = await import(\`./\${title}/app.ts\`).then(
          (app) => app.default.flatMap((object) => object?.metadata.name ?? []), () => ["fails"]);
      console.log(JSON.stringify(found));`,
      ...Object.fromEntries(Object.entries(cases).flatMap(([title, each]) => filesOf(title, each))),
    });
    const real = JSON.parse(spawnSync(process.execPath, [TSX, "real.mjs"], { cwd, encoding: "utf8" }).stdout);
    const { stdout } = await runBinIn(cwd, ["validate", "-o", "json", ...titles.map((title) => `${title}/app.ts`)]);
    const ours = {};
    for (const { file, status, name } of JSON.parse(stdout).resources) {
      const [title] = file.split("/");
      ours[title] = [...(ours[title] ?? []), status === "error" ? "fails" : name];
    }
    expect(ours).toEqual(real);
    expect(titles.filter((title) => real[title][0] === "fails")).toEqual(Object.keys(FAILING));
  },
  60_000,
);
