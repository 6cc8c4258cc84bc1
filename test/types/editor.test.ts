// What the compiler says and offers, which a file that only has to compile cannot show.
import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";

const FILE = join(import.meta.dirname, "open-in-the-editor.ts");
const TEXT = `import { Deployment } from "@kubekinds/apps-v1";
new Deployment({ spce: {} });
new Deployment({
  spec: { revisionHistoryLimit: 1, template: {}, selector: { matchExpressions: [{ key: "a", operator: "" }] } },
});`;

const service = ts.createLanguageService({
  ...ts.sys,
  useCaseSensitiveFileNames: () => true,
  getCompilationSettings: () => ({ strict: true, module: ts.ModuleKind.NodeNext, lib: ["lib.es2023.d.ts"], types: [] }),
  getDefaultLibFileName: ts.getDefaultLibFilePath,
  getScriptFileNames: () => [FILE],
  getScriptVersion: () => "1",
  getScriptSnapshot: (path) => ts.ScriptSnapshot.fromString(path === FILE ? TEXT : (ts.sys.readFile(path) ?? "")),
});

test("a misspelt field in a constructor is one line", () => {
  const messages = service.getSemanticDiagnostics(FILE).map(({ messageText }) => messageText);
  expect(messages).toEqual([expect.stringMatching(/^Object literal may only specify known .*'spce'.*$/)]);
});

test("a selector's operator completes", () => {
  const { entries } = service.getCompletionsAtPosition(FILE, TEXT.indexOf('""') + 1, {});
  expect(entries.map(({ name }) => name).sort()).toEqual(["DoesNotExist", "Exists", "In", "NotIn"]);
});

test("hover text has a field's default and bounds", () => {
  const { tags } = service.getQuickInfoAtPosition(FILE, TEXT.indexOf("revisionHistoryLimit"));
  expect(tags.map(({ name, text }) => `${name} ${ts.displayPartsToString(text)}`)).toEqual(["default 10", "minimum 0"]);
});
