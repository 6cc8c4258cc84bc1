import { expect, test } from "vitest";
import { typist } from "../test/typed-yaml.js";
import { DocumentMap } from "./document-map.js";
import { loadYaml } from "./load-yaml.js";
import { DocumentReader } from "./reader.js";
import { splitDocuments } from "./split.js";
import { splitList, unpackItems } from "./split-list.js";

const list = (items, kind = "List") => `apiVersion: v1\nitems:\n${items}kind: ${kind}\nmetadata: {}\n`;
const PODS = { apiVersion: "v1", items: [{ a: '}"],', items: [{}] }, { b: [1] }], kind: "PodList" };

function split(text) {
  const found = splitList([...splitDocuments(text)][0], new DocumentReader());
  return found && { envelope: found.envelope, parts: [...found.parts] };
}

test.each([
  ["kubectl's YAML", list("- a: 1\n  b:\n  - c\n- a: |\n    - x\n"), 2],
  ["indented items, comments and blank lines", list("  # one\n  - a: 1\n\n# two\n  -\n    a: 2\n"), 2],
  ["a typed list", list("- metadata: {name: a}\n- {kind: Other}\n", "PodList"), 2],
  ["a string that goes on with a dash", list('- a: "x\n- y\n- z"\n- a: 2\n- a: 3\n'), 2],
  ["a List in a List", list("- {apiVersion: v1, kind: List, items: [{a: 1}, {a: 2}]}\n"), 1],
  ["& and * in a script", list("- a: ls *.sh &x\n- a: 2\n"), 2],
  ["kubectl's JSON", JSON.stringify(PODS, null, 4), 2],
  ["minified JSON", JSON.stringify(PODS), 2],
])("gives the objects of the whole: %s", (_, text, count) => {
  const { envelope, parts } = split(text);
  expect(parts).toHaveLength(count);
  expect(parts.flatMap((part) => unpackItems(envelope, part.value)).map(({ value }) => value)).toEqual(loadYaml(text));
});

test.each([
  ["another kind", list("- a: 1\n", "Basket")],
  ["aliases", list("- &first {a: 1}\n- *first\n")],
  ["a repeated key in the List itself", `${list("- a: 1\n")}items: []\n`],
  ["a string that goes on like a key", list('- a: "x\nb: y"\n')],
  ["a mapping for items", list("  a: 1\n")],
  ["JSON with a missing comma", '{"apiVersion": "v1", "kind": "List", "items": [{} {}]}'],
  ["JSON with an item that is no object", '{"apiVersion": "v1", "kind": "List", "items": [{}, "a"]}'],
])("leaves whole: %s", (_, text) => {
  expect(split(text)).toBeUndefined();
});

test.each([
  [list("- a: 1\n- a: 2\n  b: 3\n"), { line: 5, column: 3 }],
  [JSON.stringify(PODS), { line: 1, column: JSON.stringify(PODS).indexOf('"b"') + 1 }],
  [JSON.stringify(PODS, null, 2), { line: 11, column: 7 }],
])("positions are those of the whole text, case %#", (text, position) => {
  const { envelope, parts } = split(text);
  const map = new DocumentMap(parts[1].source);
  const [{ path }] = unpackItems(envelope, parts[1].value);
  expect(map.position(map.locate([...path, "b"]).start)).toEqual(position);
});

test("a malformed item hides no other", () => {
  const { parts } = split(list("- a: 1\n- a: b: c\n- a: 3\n"));
  expect(parts.map(({ value }) => value)).toEqual([[{ a: 1 }], undefined, [{ a: 3 }]]);
});

test("a List of typed items gives the same in parts as whole", () => {
  const type = typist(5);
  const item = () => `- ${type("a").trimEnd().replaceAll("\n", "\n  ")}\n`;
  let compared = 0;
  for (let count = 0; count < 3000; count++) {
    const text = list(item() + item());
    const found = split(text);
    if (!found) continue;
    const whole = new DocumentReader().read([...splitDocuments(text)][0]).value?.items;
    const values = found.parts.map(({ value }) => value);
    expect(values.includes(undefined) ? undefined : values.flat(), text).toEqual(whole);
    if (whole) compared++;
  }
  expect(compared).toBeGreaterThan(300);
});
