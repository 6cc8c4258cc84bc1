import { describe, expect, test } from "vitest";
import { loadYaml, YamlError } from "./index.js";

function failure(text) {
  try {
    loadYaml(text);
  } catch (error) {
    if (error instanceof YamlError) return error;
    throw error;
  }
  throw new Error("the text was accepted");
}

describe("unquoted scalars", () => {
  test.each([
    ["yes on y Y True", true],
    ["no OFF n N", false],
    ["~ null NULL", null],
    ["0644 0o644 0O644 420 4_20 0x1A4 0b110100100 4.2e2 +420 420.", 420],
    ["089", 89],
    ["-0x1f", -31],
    [".5 +.5 5e-1 .5_0 .5e0_0", 0.5],
    ["-0 -0.0 00", 0],
    ["9007199254740991", 9007199254740991],
    ["9007199254740993 0x20000000000001", 9007199254740993n],
    ["-9223372036854775809", -9223372036854775809n],
  ])("%s", (texts, value) => {
    for (const text of texts.split(" ")) expect(loadYaml(`x: ${text}`)).toEqual([{ x: value }]);
  });

  test.each(
    "yEs 1:30 2024-01-02 2024-01-02T03:04:05Z 1e400 0x _1 ._5 .5_ 1.2.3 = << 0xFFFFFFFFFFFFFFFFF 500m".split(" "),
  )("%s stays text", (text) => expect(loadYaml(`x: ${text}`)).toEqual([{ x: text }]));
});

test.each([
  ["several documents", "a: 1\n---\nb: 2\n--- # next\nc: 3\n...\n", [{ a: 1 }, { b: 2 }, { c: 3 }]],
  ["empty documents", "---\n---\n# only a comment\n---\nnull\n---\na: 1\n---", [{ a: 1 }]],
  ["nothing", "", []],
  [
    "a typed list with a stray field",
    "{apiVersion: v1, kind: PodList, a: 1, items: [{}]}",
    [{ apiVersion: "v1", kind: "Pod" }],
  ],
  ["CRLF", "a: |\r\n  x\r\n  y\r\n---\r\nb: 2\r\n", [{ a: "x\ny\n" }, { b: 2 }]],
  ["byte order marks", "\uFEFFa: 1\n---\n\uFEFFb: 2\n", [{ a: 1 }, { b: 2 }]],
  ["JSON", '{\n\t"a":1e3,"b":"\\/\\ud83d\\ude00"}', [{ a: 1000, b: "/😀" }]],
  ["U+2028 in JSON", '{"a":"\\t \u2028 b \u2029 c"}', [{ a: "\t \u2028 b \u2029 c" }]],
  ["U+2028 in YAML", 'a: "\\t \u2028 b \u2029 c"', [{ a: "\t\u2028b\u2029c" }]],
  [
    "a stream of JSON",
    '{"a":"}{\\""}{"b":2}\n{"c":9007199254740993}',
    [{ a: '}{"' }, { b: 2 }, { c: 9007199254740993n }],
  ],
  ["keys that are not text", "{1: a, 0x10: b, on: c}", [{ 1: "a", 16: "b", true: "c" }]],
  ["tags", "[!!str 1, !!int '2', !x 3, !!binary aGk=, !!set {a}]", [["1", 2, "3", "hi", { a: null }]]],
  ["a bracket under its key", "a:\n  b: [\n  1\n]\n", [{ a: { b: [1] } }]],
  [
    "IPv6 addresses in brackets",
    "a: [fe80::, 2001:db8::]\nb: {c: 1::}",
    [{ a: ["fe80::", "2001:db8::"], b: { c: "1::" } }],
  ],
  [
    "a colon before a comma elsewhere",
    'a: &a "b:,\\ufdd0"\nc:]: [*a, {"d":[]}]',
    [{ a: "b:,\ufdd0", "c:]": ["b:,\ufdd0", { d: [] }] }],
  ],
  ["an empty item before an outer one", "- a:\n  - # --debug\n- b\n", [[{ a: [null] }, "b"]]],
  ["an empty item at the end of a list", "a:\n  -\nb:\n- -\n- c\n", [{ a: [null], b: [[null], "c"] }]],
  ["an anchor on a key, and one above it", "a: &m\n  &k b: c\nd: [*m, *k]", [{ a: { b: "c" }, d: [{ b: "c" }, "b"] }]],
  ["an anchor above a block scalar", "a: &s\n  |\n  b\nc: *s", [{ a: "b\n", c: "b\n" }]],
  ["a tag above a scalar", "a: !!str\n  1\nb: !!str\n", [{ a: "1", b: "" }]],
  ["a comment that touches a quote or a bracket", 'a: "b"#c\nd: [e]#f', [{ a: "b", d: ["e"] }]],
  ["tabs after a colon and in text", "a:\tb\tc\t# d\ne: |\n  f\n  \tg", [{ a: "b\tc", e: "f\n\tg\n" }]],
  ["folding", "a: >+\n\n  b\n  c\n\n   d\n  e\n\nf: g\n\n  h", [{ a: "\nb c\n\n d\ne\n\n", f: "g\nh" }]],
  ["escapes", 'a: "\\x41\\\'\\e b\\\n  c \n d"', [{ a: "A'\x1b bc d" }]],
  ["explicit keys", "? a\n: - b\n? c\nd: [? e : f]", [{ a: ["b"], c: null, d: [{ e: "f" }] }]],
  ["keys that are floats", "{1.10: a, 3.14159265: b, 1e6: c}", [{ 1.1: "a", 3.1415927: "b", "1e+06": "c" }]],
  [
    "a key with the same value twice",
    "a: {b: 1, c: [2]}\na: {c: [0x2], b: 1}\nd:\nd: ~",
    [{ a: { b: 1, c: [2] }, d: null }],
  ],
  ["a separator inside a block", "a: |\n  ---\n  b\n", [{ a: "---\nb\n" }]],
  ["an escaped backslash", 'a: "\\\\/"', [{ a: "\\/" }]],
  [
    "a List",
    "apiVersion: v1\nkind: List\nitems: [{kind: A}, {apiVersion: v1, kind: List, items: [{kind: B}]}]",
    [{ kind: "A" }, { kind: "B" }],
  ],
  ["a typed list", "{apiVersion: v1, kind: PodList, items: [{a: 1}]}", [{ apiVersion: "v1", kind: "Pod", a: 1 }]],
  ["an empty List", "apiVersion: v1\nkind: List\nitems:\n", []],
  ["a List with no apiVersion", "kind: List\nitems: []", [{ kind: "List", items: [] }]],
  ["a kind that only ends in List", "apiVersion: a/v1\nkind: AllowList", [{ apiVersion: "a/v1", kind: "AllowList" }]],
])("reads %s", (_, text, objects) => {
  expect(loadYaml(text)).toEqual(objects);
});

describe("anchors", () => {
  const anchors = "p: &p {a: 1, 80: 1}\nq: &q {a: 2, b: 2}\n";
  test.each([
    ["{<<: *p, a: 3, 80: 3}", { a: 3, 80: 3 }],
    ["{a: 3, <<: *p}", { a: 1, 80: 1 }],
    ["{<<: [*p, *q]}", { a: 1, b: 2, 80: 1 }],
    ["{<<: *p, <<: *q}", { a: 2, b: 2, 80: 1 }],
    ["\n  c:\n  <<: *q\n  d:\n  - 1", { a: 2, b: 2, c: null, d: [1] }],
    ["{'<<': *q}", { "<<": { a: 2, b: 2 } }],
  ])("x: %s", (text, value) => {
    expect(loadYaml(`${anchors}x: ${text}`)[0].x).toEqual(value);
  });

  test("each alias is a copy", () => {
    const [{ p, x }] = loadYaml(`${anchors}x: *p`);
    expect(x).toEqual(p);
    expect(x).not.toBe(p);
  });

  test("a long list shared by many containers passes", () => {
    const env = Array.from({ length: 200 }, (_, index) => `{name: V${index}, value: x}`);
    const [{ containers }] = loadYaml(`env: &env [${env}]\ncontainers:\n${"- {env: *env}\n".repeat(200)}`);
    expect(containers[199].env).toHaveLength(200);
  });
});

test("__proto__ is a key like any other", () => {
  for (const text of ["x: {__proto__: {a: 1}}", "p: &p {__proto__: {a: 1}}\nx: {<<: *p}"]) {
    const [{ x }] = loadYaml(text);
    expect(Object.keys(x)).toEqual(["__proto__"]);
    expect(x.a).toBeUndefined();
  }
});

test.each([
  ["a: 1\n---\nb:\n  c: 1\n  c: 2\n", "duplicate", 5, 3, /"c"/],
  ['{"a":1}{"b":1,"b":2}', "duplicate", 1, 15, /"b"/],
  ...["'1'", "[1]", "~"].map((value) => [`a: 1\na: 1\na: ${value}`, "duplicate", 3, 1, /earlier value/]),
  ...["{}", "{b: ~}", "{b: {}}", "{c: []}", "{b: [], c: 1}"].map((value) => [
    `a: {b: []}\na: ${value}`,
    "duplicate",
    2,
    1,
    /"a"/,
  ]),
  ["a: 1\n---\nb: [1\n---\nc: 1", "syntax", 3, 6, /end/],
  ["a:\n\tb: 1", "syntax", 2, 1, /tab/],
  ["a: {{ b }}", "syntax", 1, 5, /cannot be a key/],
  ["```yaml\na: 1\n```", "syntax", 1, 1, /Markdown/],
  ["a: 1\nb:\u00a02\nc: 3", "syntax", 2, 3, /no-break space/],
  ['// about\n{\n  "a": 1\n}', "syntax", 1, 1, /no comments/],
  ["a: 1\n<<<<<<< ours\nb: 2", "syntax", 2, 1, /merge conflict/],
  ['{\n  "a": "b" // about\n}', "syntax", 2, 12, /no comments/],
  ["a: |\n  // about\nb: c: d", "syntax", 3, 5, /needs quotes/],
  ['a: "Note:\u00a0b"\nb: c: d', "syntax", 2, 5, /needs quotes/],
  ["a:\n-\tb", "syntax", 2, 2, /tab/],
  ["a: 'b'\n  \t\nc: 1", "syntax", 2, 3, /tab/],
  ["a: [http://b/c?d]", "syntax", 1, 15, /needs quotes/],
  ["a: [::1]", "syntax", 1, 5, /quote it/],
  ["a: &b.c 1", "syntax", 1, 4, /anchor's name/],
  ["a:\nb\nc: 1", "syntax", 2, 1, /not a key/],
  ["a: - b", "syntax", 1, 4, /next line/],
  ["a: &a [{b: 1}]\nc: {<<: *a}", "syntax", 2, 9, /<< takes/],
  ['a: "\\d"', "syntax", 1, 5, /single quotes/],
  ["# \x1b\na: 1", "syntax", 1, 3, /non-printable/],
  ["---# about\na: 1", "syntax", 1, 4, /space/],
  ["a: 1\n\uFEFF---\nb: 2", "syntax", 2, 1, /byte order mark/],
  ['{"a": "\\/", b: 1}', "syntax", 1, 8, /only in JSON/],
  ["a: 1\n---\n...\n", "syntax", 3, 1, /only its end/],
  ["a: !5%", "syntax", 1, 4, /tag/],
  ["~: 1", "syntax", 1, 1, /null cannot/],
  ["a: .inf", "syntax", 1, 4, /quote it/],
  ['a: "\\/"', "syntax", 1, 5, /only in JSON/],
  ["a: 1\n--- {b: 1}", "syntax", 2, 5, /after ---/],
  ["%YAML 1.2\n---\na: 1", "syntax", 1, 1, /directive/],
  ["a: 1\n...\nb: 2", "syntax", 3, 1, /drops/],
  ["a: &a [1, *a]", "syntax", 1, 11, /own anchor/],
  ["a: &a 1\n---\nb: *a", "syntax", 3, 4, /no anchor/],
])("refuses %j", (text, code, line, column, message) => {
  expect(failure(text)).toMatchObject({ code, line, column, message: expect.stringMatching(message) });
});

test.each(["*hunter2", "!hunter2^ x", "!!int hunter2", "!hunter2!x y"])("no error repeats the value %s", (value) => {
  expect(failure(`password: ${value}`).message).not.toContain("hunter2");
});

describe("limits", () => {
  const bomb = (levels) =>
    Array.from({ length: levels }, (_, n) => `a${n}: &a${n} [${Array(9).fill(n ? `*a${n - 1}` : "x")}]`).join("\n");
  const chain = Array.from({ length: 5000 }, (_, n) => `- &a${n + 1} [*a${n}]`).join("\n");
  const keys = Array.from({ length: 1000 }, (_, n) => `k${n}: 1`);
  test.each([
    ["an alias bomb", bomb(30)],
    ["bombs that a repeated key overwrites", `${`x:\n${bomb(30).replace(/^/gm, " ")}\n`.repeat(2)}x: 1`],
    ["many small bombs", Array(100).fill(bomb(6)).join("\n---\n")],
    ["a long string used often", `a: &a ${"x".repeat(1_000_000)}\nb: [${Array(1000).fill("*a")}]`],
    ["a merge bomb", `a: &a {${keys}}\nb:\n${"- <<: *a\n".repeat(1000)}`],
    ["deep nesting", "[".repeat(100_000)],
    ["deep nesting of pairs", "[a: ".repeat(101) + "]".repeat(101)],
    ["deep nesting through aliases", `- &a0 []\n${chain}`],
  ])("refuses %s", (_, text) => {
    expect(failure(text).code).toBe("limit");
  });

  test("a very long fraction does not exhaust the stack", () => {
    expect(loadYaml(`.5${"_0".repeat(5_000_000)}`)).toEqual([0.5]);
  });

  test("200 levels pass", () => {
    expect(loadYaml(`${"[".repeat(200)}1${"]".repeat(200)}`).flat(200)).toEqual([1]);
    expect(loadYaml(`${"[".repeat(200)}&a 1, *a${"]".repeat(200)}`).flat(200)).toEqual([1, 1]);
  });
});
