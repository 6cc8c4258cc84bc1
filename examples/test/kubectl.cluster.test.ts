// kubectl's reading of a text is what `annotate --local` prints. That needs no server.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { findProgram } from "@kubekinds/conformance";
import { loadYaml, toYaml, YamlError } from "@kubekinds/yaml";
import { DocumentReader, splitDocuments } from "@kubekinds/yaml/internal";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { data } from "../../packages/yaml/test/arbitraries.js";
import { typist } from "../../packages/yaml/test/typed-yaml.js";

const KUBECTL = findProgram("kubectl");
const HEAD = "apiVersion: v1\nkind: Probe\nmetadata: {name: a}\n";

/** kubectl's answer comes through JSON.parse, which rounds large integers. */
function rounded(value) {
  return JSON.parse(JSON.stringify(value, (_, field) => (typeof field === "bigint" ? Number(field) : field)));
}

function annotate(path, input) {
  const args = ["annotate", "--local", "--filename", path, "--output", "json", "a=b"];
  const result = spawnSync(KUBECTL, args, { input, encoding: "utf8", maxBuffer: 2 ** 28 });
  if (result.error) throw result.error;
  return result;
}

/** It indents what it prints, so only the end of an object has a brace at the start of a line. */
function printedObjects(stdout) {
  const texts = stdout.split(/(?<=\n\})\n/).filter(Boolean);
  return texts.map((text) => rounded(JSON.parse(text)));
}

function kubectl(input) {
  const { status, stdout } = annotate("-", input);
  return status === 0 ? stdout : undefined;
}

function readWithKubectl(input) {
  const stdout = kubectl(input);
  return stdout === undefined ? "refused" : printedObjects(stdout).map(({ x }) => x);
}

function readWithUs(text) {
  try {
    return rounded(loadYaml(text)).map(({ x }) => x);
  } catch (error) {
    if (error instanceof YamlError) return "refused";
    throw error;
  }
}

test("kubectl reads back what toYaml writes", () => {
  const values = fc.sample(data, { seed: 4, numRuns: 5000 });
  const text = toYaml(values.map((x) => ({ apiVersion: "v1", kind: "Probe", metadata: { name: "a" }, x })));
  expect(readWithKubectl(text)).toEqual(rounded(values));
});

test("unquoted scalars are read alike", () => {
  const piece = fc.constantFrom(
    ..."00011789+-._:eExXoObBaf",
    "0x",
    "0o",
    "0b",
    "123456789",
    "2024-01-02",
    "y",
    "N",
    "on",
    "Null",
  );
  const scalars = fc
    .sample(fc.array(piece, { minLength: 1, maxLength: 6 }), { seed: 5, numRuns: 30_000 })
    .map((pieces) => pieces.join(""));
  const plain = scalars.filter((scalar) => scalar !== "-" && !scalar.endsWith(":"));
  const text = `${HEAD}x:\n${plain.map((scalar) => `- ${scalar}\n`).join("")}`;
  const [theirs] = readWithKubectl(text);
  const [ours] = readWithUs(text);
  expect(plain.filter((_, index) => theirs[index] !== ours[index])).toEqual([]);
});

/** The objects of each text, or "refused". Given a folder, kubectl goes on to the next file after an error. */
function readAllWithKubectl(texts) {
  const folder = mkdtempSync(join(tmpdir(), "kubekinds-yaml-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [index, text] of texts.entries()) writeFileSync(join(folder, `d${index}.yaml`), text);
  const { stdout, stderr } = annotate(folder);
  const results = texts.map(() => []);
  for (const { metadata, ...rest } of printedObjects(stdout)) results[metadata.name.slice(1)].push(rest);
  for (const [, index] of stderr.matchAll(/[\\/]d(\d+)\.yaml/g)) results[index] = "refused";
  return results;
}

test("YAML as people type it is read or refused alike", () => {
  const type = typist(Number(process.env.YAML_SEED ?? 1));
  const texts = Array.from({ length: 20_000 }, (_, index) => type(`d${index}`));
  const results = readAllWithKubectl(texts);
  const differing = texts.filter((text, index) => {
    const documents = Array.from(splitDocuments(text), (source) => new DocumentReader().read(source));
    const broken = documents.find(({ value }) => value !== null && value?.kind !== "Probe");
    // Where a document goes on after its end, kubectl drops the rest in silence.
    if (broken)
      return results[index] !== "refused" && !/drops whatever|does not continue/.test(broken.problems[0]?.message);
    const objects = documents.flatMap(({ value }) => (value ? [{ ...value, metadata: undefined }] : []));
    return !isDeepStrictEqual(rounded(objects), results[index]);
  });
  expect(differing).toEqual([]);
  expect(results.filter((result) => result !== "refused").length).toBeGreaterThan(texts.length / 2);
});

test("a large integer arrives exact", () => {
  expect(kubectl(toYaml(loadYaml(`${HEAD}x: 9223372036854775807`)))).toContain('"x": 9223372036854775807\n');
});

const ANCHORS = `${HEAD}p: &p {a: 1, 80: 1}\nq: &q {<<: *p, a: 2, b: 2}\n`;
const JSON_HEAD = '{"apiVersion":"v1","kind":"Probe","metadata":{"name":"a"},';

test.each([
  `${ANCHORS}x: [{<<: *p, a: 3, 80: 3}, {a: 3, <<: *p}, {<<: [*p, *q]}, {<<: *p, <<: *q}, {'<<': *q}, *q]`,
  `${HEAD}x: [fe80::, 2001:db8::/32, {a:, b: c:}, {"d":[1]}, "e:,", 1::]`,
  `${HEAD}x: {1: a, 0x10: b, 1.50: c, yes: d, 2024-01-02: e}`,
  `${HEAD}x: [!!str 1, !!int '2', !!float 3, !x 4, ! 5, !!binary aGk=, !!null '', !!set {a}, !!timestamp 2024-01-02]`,
  `${HEAD}x:\n  a: [\n  1\n]\n  b: "c\nd"\n  e: >\n    f\n    g\n\n     h\n  i: |+\n    j\n\n`,
  `\uFEFF${HEAD}x: |\n  a\n  b\n---\n\n---# c\n${HEAD}x: |\n  d`.replaceAll("\n", "\r\n"),
  `---\n# nothing\n---\n${HEAD}x: 1\n...\n---\nnull\n---\n\uFEFF${HEAD}x: 2\n`,
  `${JSON_HEAD}\n\t"x":[1e3,"\\/\\ud83d\\ude00"]}${JSON_HEAD}"x":2}`,
  `${JSON_HEAD}"x":1}\n---\n${HEAD}x: 2`,
  "apiVersion: v1\nkind: ProbeList\nitems: [{metadata: {name: a}, x: 1}, {metadata: {name: b}, x: 2}]",
])("both read %j alike", (text) => {
  expect(readWithUs(text)).not.toBe("refused");
  expect(readWithUs(text)).toEqual(readWithKubectl(text));
});

test.each([
  ...[".inf", "{~: a}", "{[a]: b}", "{{ a }}", "{<<: 1}", "&a [*a]", "*a", "!!int a", '"\\/"', "a: b", "\n\ta: 1"].map(
    (value) => `${HEAD}x: ${value}`,
  ),
  `%YAML 1.1\n---\n${HEAD}`,
  `${HEAD}--- {a: 1}`,
  `${HEAD}----\n${HEAD}`,
])("both refuse %j", (text) => {
  expect([readWithUs(text), readWithKubectl(text)]).toEqual(["refused", "refused"]);
});
