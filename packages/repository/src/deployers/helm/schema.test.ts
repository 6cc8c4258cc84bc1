import { expect, test } from "vitest";
import { closedSchema } from "./schema.js";

const close = async (schema, documents = {}) => {
  const bytes = (value) => value && Buffer.from(JSON.stringify(value));
  const text = await closedSchema(bytes(schema), async (url) => bytes(documents[url]));
  return text && JSON.parse(text);
};

test.each(["file:///etc/passwd", "other.json", "https://a.example/absent.json", "urn:a"])(
  "a schema that refers to %s is left out",
  async ($ref) => {
    expect(await close({ default: [{ $ref }] }, { "file:///etc/passwd": {} })).toBeUndefined();
  },
);

test("a reference by the id of a part becomes a pointer, and no id or dialect is left to lead outside", async () => {
  const part = { $id: "part.json", $schema: "https://a.example/dialect", items: { $ref: "#/b" }, b: {} };
  expect(
    await close({ $id: "https://a.example/top.json", not: { $ref: "part.json" }, $defs: { "a/b": part } }),
  ).toEqual({
    not: { $ref: "#/%24defs/a~1b" },
    $defs: { "a/b": { items: { $ref: "#/%24defs/a~1b/b" }, b: {} } },
  });
});

test("documents that refer to each other are taken once each", async () => {
  const documents = {
    "https://a.example/a": { not: { $ref: "b" } },
    "https://a.example/b": { not: { $ref: "a#/not" } },
  };
  expect((await close({ $ref: "https://a.example/a" }, documents)).definitions).toEqual({
    0: { $ref: "#/definitions/1" },
    1: { not: { $ref: "#/definitions/2" } },
    2: { not: { $ref: "#/definitions/1/not" } },
  });
});
