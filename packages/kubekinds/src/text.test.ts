import { fileURLToPath } from "node:url";
import { createContext, runInContext } from "node:vm";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { configMap } from "../test/run-cli.js";
import { checkText } from "./text.js";

const TEXT = `${configMap("a")}---\nkind: [\n---\n${configMap("b", "data:\n  enabled: no\n")}`;
const EXPECTED = [
  { file: "a.yaml", line: 1, name: "a", status: "valid", issues: [] },
  { status: "invalid", issues: [{ code: "syntax", line: 5 }] },
  { name: "b", issues: [{ field: "data.enabled", line: 11, column: 12, endLine: 11, endColumn: 14 }] },
];

test("gives each object its issues, with their positions", async () => {
  expect(await checkText(TEXT, { file: "a.yaml" })).toMatchObject(EXPECTED);
});

test("takes the options of check()", async () => {
  const widget = { apiVersion: "example.test/v1", kind: "Widget", check: () => [] };
  const text = `apiVersion: example.test/v1\nkind: Widget\n---\n${configMap("a", "x: 1")}`;
  expect(await checkText(text, { kinds: [widget], unknownFields: "warning" })).toMatchObject([
    { status: "valid" },
    { status: "valid", issues: [{ severity: "warning" }] },
  ]);
});

test("bundles for a browser, and runs with none of Node's globals", async () => {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL("text.ts", import.meta.url))],
    bundle: true,
    platform: "browser",
    globalName: "kubekinds",
    write: false,
  });
  const page = createContext({ TextDecoder, TextEncoder, URL, atob, TEXT }, { codeGeneration: { strings: false } });
  const program = `${outputFiles[0].text}; kubekinds.checkText(TEXT, { file: "a.yaml" }).then(JSON.stringify)`;
  expect(JSON.parse(await runInContext(program, page))).toMatchObject(EXPECTED);
});

test("the objects of a text are one set", async () => {
  const settings = "{ apiVersion: v1, kind: ConfigMap, metadata: { name: settings } }\n";
  expect(await checkText(`${settings}---\n${settings}`)).toMatchObject([
    { issues: [] },
    { issues: [{ code: "duplicate", line: 3, related: { line: 1 } }] },
  ]);
});

test("says once that a release is newer than ours, as check does", async () => {
  const resources = await checkText(`${configMap("a")}---\n${configMap("b")}`, { kubernetesVersion: "1.99" });
  expect(resources).toMatchObject([{ status: "valid", issues: [{ code: "unchecked", line: 1 }] }, { issues: [] }]);
});
