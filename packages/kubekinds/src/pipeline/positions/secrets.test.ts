import { expect, test } from "vitest";
import { runCli } from "../../../test/run-cli.js";

const HEAD = "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\n";
const JSON_SECRET = '{"apiVersion":"v1","kind":"Secret","metadata":{"name":"a"},"stringData":{"a":"hunter2"},"x":1}';

test.each([
  ["a bad value", `${HEAD}data:\n  a: hunter2!\n`],
  ["a value on the line above", `${HEAD}stringData:\n  a: hunter2\n  b: 5\n`],
  ["a block", `${HEAD}stringData:\n  a: |\n    hunter2: x\n  b: 5\n`],
  ["a block that lacks its bar", `${HEAD}stringData:\n  a:\n    hunter2: x\n  b: 5\n`],
  ["a comment", `${HEAD}# was hunter2\nx: 1\n`],
  ["an annotation", "apiVersion: v1\nkind: Secret\nmetadata:\n  annotations: {applied: hunter2}\n  name: A_\n"],
  ["a missing space", `${HEAD}stringData:\n  a:hunter2\n`],
  ["a number", `${HEAD}stringData:\n  a: 0x4242\n`],
  ["a repeated key", `${HEAD}stringData: {a: hunter2, a: hunter2}\n`],
  ["bad syntax", `${HEAD}stringData:\n  a: *hunter2\n`],
  ["minified JSON", JSON_SECRET],
  ["a List", `{"apiVersion":"v1","kind":"List","items":[${JSON_SECRET},{"kind":"Pod"}]}`],
  ["another object", `{"apiVersion":"x.test/v1","objects":[${JSON_SECRET}],"kind":"Template"}`],
  ["a misspelt kind", "apiVersion: v1\ndata: {a: hunter2}\nkind: Secert\n"],
  ["the document before", `${HEAD}stringData: {a: hunter2}\n---\nkind: Pod\n`],
])("no report shows a Secret's value: %s", async (_, text) => {
  for (const output of ["pretty", "json"]) {
    const { status, stdout, stderr } = await runCli(["validate", "-o", output, "a.yaml"], { "a.yaml": text });
    expect(status).toBe(1);
    expect(stdout + stderr).not.toMatch(/hunter2|4242|16962/);
  }
});

test("the frame keeps the keys", async () => {
  const { stdout } = await runCli(["validate", "a.yaml"], { "a.yaml": `${HEAD}data:\n  token: not base 64\n` });
  expect(stdout).toContain("  4 | data:\n  5 |   token: •••\n    |          ^^^\n");
});
