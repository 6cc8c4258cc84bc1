import { expect, test } from "vitest";
import { reportOn } from "../../../test/run-bin.js";

const HEAD = `import { Deployment } from "@kubekinds/apps-v1";
import { merge } from "@kubekinds/apps-v1/updates";
import { ConfigMap, Pod } from "@kubekinds/core-v1";
const metadata = { name: "a" };
const app = { name: "app", image: "nginx" };
const selector = { matchLabels: { a: "b" } };
const template = { metadata: { labels: { a: "b" } }, spec: { containers: [app] } };
`;
const base = (spec = "") => `const base = new Deployment({ metadata, spec: { selector, template, ${spec} } });`;
const pod = (containers) => `export default new Pod({ metadata, spec: { containers: ${containers} } });`;
const map = (data) => `export default new ConfigMap({ metadata, data: ${data} });`;

/** Each has one fault, which must be reported at the §. A second text is a file that it imports as `./lib`. */
const CASES = {
  "a value": [map("{ a: §1 }")],
  "a field of the constructor's own argument": ["export default new ConfigMap({ metadata, immutable: §'no' });"],
  "an unknown field": ["export default new ConfigMap({ metadata, §dat: {} });"],
  "an unknown field with a value from elsewhere": ["export default new ConfigMap({ metadata, §dat: selector });"],
  "a missing field": ["export default new Pod({ metadata, §spec: {} });"],
  "a missing field of an item": [pod("[app, §{ name: 'b' }]")],
  "a missing field of a variable": [`const b = §{ name: "b" } as const; ${pod("[b]")}`],
  "a missing field of the object": ["export default §new ConfigMap({});"],
  "a plain object": ['export default { apiVersion: "v1", kind: "ConfigMap", metadata: { name: §"A" } };'],
  "a variable": [`const data = { a: §1 } satisfies object; ${map("data")}`],
  "a shorthand": [`const a = 1; ${map("{ §a }")}`],
  "a helper": [`const data = (a: number) => ({ b: "", a: §a + 1 }); ${map("data(1)")}`],
  "another file": [`import { data } from "./lib"; ${map("data")}`, "export const data = {\n  a: §1 };"],
  "a spread": [`const b = { a: §1 }; ${map("{ a: 1, ...b, c: '' }")}`],
  "a field after a spread": [`const b = { a: 1 }; ${map("{ ...b, a: §1 }")}`],
  "a spread of spreads that wait": [`const b = { a: §1 }; ${map("{ ...{ ...b }, ...(await { c: '' }), ...null }")}`],
  "a spread that is not traced": [
    `export default new ConfigMap({ metadata, §data: { a: 1, ...JSON.parse('{"a":1}') } });`,
  ],
  "a computed key": [`const k = "a"; ${map("{ a: 1, [k]: §1, [k + k]: '' }")}`],
  "an item after a spread": [pod("[{ ...app, args: [...['a', 'b'], §1] }]")],
  "an item in a spread": [`const args = ["a", §1]; ${pod("[{ ...app, args: ['b', ...args] }]")}`],
  "an item that has moved": [`const args = §["a", 1]; args.reverse(); ${pod("[{ ...app, args }]")}`],
  "an assignment": [`${base("replicas: -1")} base.spec!.replicas = §-1; export default base;`],
  "a change that is not traced": [
    "const spec = §{ selector, template, replicas: 1 }; spec.replicas -= 2; export default new Deployment({ metadata, spec });",
  ],
  "a copy that is not traced": [`${base("replicas: -1")} export default §structuredClone(base.toJSON());`],
  "a part of what was parsed": [`const all = §JSON.parse('[{"a":1}]'); ${map("all.find(Boolean)")}`],
  "an overlay": [`${base("replicas: -1")} export default merge(base, { spec: { replicas: §-1 } }, false);`],
  "an overlay whose merge is renamed": [
    `import { merge as m } from "@kubekinds/apps-v1/updates"; ${base()} export default m(base, { spec: { replicas: §-1 } });`,
  ],
  "the base of an overlay": [`${base("replicas: §-1")} export default merge(base, { spec: { paused: true } });`],
  "a merged item": [
    `${base()} const containers = [{ name: "b", image: "b" }, { name: "app", tty: §1 }];
    export default merge(base, { spec: { template: { spec: { containers } } } });`,
  ],
  "a field that an overlay removes": [`${base()} export default §merge(base, { spec: { selector: null } });`],
  "an item of a List": [
    'export default { apiVersion: "v1", kind: "List", items: [new ConfigMap({ metadata: { name: §"A" } })] };',
  ],
  "a subclass": [
    "class Own extends ConfigMap { constructor() { super({ metadata, data: { a: §1 } }); } } export default new Own();",
  ],
  "lines that end in CRLF": [`const é = "😀";\r\n\r\n${map("{ é: undefined, a: §1 }")}`],
};

test("an issue is at the code that wrote its field, or the nearest place that is sure", async () => {
  const files = {};
  const expected = {};
  for (const [title, [main, lib]] of Object.entries(CASES)) {
    const texts = { [`${title}/app.ts`]: HEAD + main, ...(lib && { [`${title}/lib.ts`]: lib }) };
    for (const [name, text] of Object.entries(texts)) {
      files[name] = text.replace("§", "");
      const lines = text.split("§")[0].split("\n");
      if (text.includes("§")) expected[title] = `${name}:${lines.length}:${lines.at(-1).length + 1}`;
    }
  }
  const { resources } = await reportOn(
    files,
    Object.keys(CASES).map((title) => `${title}/app.ts`),
  );
  const found = resources.map(({ file, issues, reason }) => [
    file.split("/")[0],
    reason ?? [...new Set(issues.map((issue) => `${issue.file ?? file}:${issue.line}:${issue.column}`))].join(),
  ]);
  expect(Object.fromEntries(found)).toEqual(expected);
}, 60_000);

test("tracing changes nothing that the code can see", async () => {
  const code = `import assert from "node:assert/strict";
  const log: unknown[] = [];
  const note = <T>(value: T) => (log.push(value), value);
  const source = { get a() { return note("get"); }, [Symbol.for("own")]: 1 };
  const made = { b: note(1), ...source, [note("c")]: note(2), m() { return super.toString === Object.prototype.toString; } };
  assert.deepEqual(log, [1, "get", "c", 2]);
  assert.deepEqual(Reflect.ownKeys(made), ["b", "a", "c", "m", Symbol.for("own")]);
  assert(made.m());
  assert.deepEqual(Object.keys({ ["__proto__"]: 1, ...JSON.parse('{"__proto__":2}') }), ["__proto__"]);
  let a, b;
  [a, { b = [3] }] = [1, {}];
  for ({ a } of [{ a: 2 }]);
  assert.deepEqual([a, b, [, 1].length, [...new Set([1]), ..."ab"]], [2, [3], 2, [1, "a", "b"]]);
  assert.equal((undefined as any)?.f().g(), undefined);
  enum Size { Small = 1, Large = Small * 2 }
  namespace Inner { export const size = { of: Size.Large }; }
  class Box { #held = [1]; static all = {}; constructor(public size = Inner.size.of) { this.#held = [2]; } merge() { return this.#held; } }
  assert.deepEqual([new Box().size, new Box, ((box) => box.merge())(new Box())], [2, new Box(2), [2]]);
  function* each() { return { ...(yield 1), z: yield 2 }; }
  const steps = each();
  assert.deepEqual([steps.next(), steps.next({ y: 1 }), steps.next(2)].at(-1)!.value, { y: 1, z: 2 });
  assert.throws(() => { (Object.freeze({ a: 1 }) as any).a = 2; }, TypeError);
  const { proxy, revoke } = Proxy.revocable({}, {});
  revoke();
  (() => [proxy])()[0];
  export default { apiVersion: "v1", kind: "Namespace", metadata: { name: "a" } };`;
  expect((await reportOn({ "app.ts": code })).resources).toMatchObject([{ status: "valid" }]);
});
