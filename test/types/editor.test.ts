// What the compiler says and offers, which a file that only has to compile cannot show.
import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";

const FILE = join(import.meta.dirname, "open-in-the-editor.ts");
const TEXT = `import { Deployment } from "@kubekinds/apps-v1";
new Deployment({ spce: {} });
new Deployment({
  spec: { revisionHistoryLimit: 1, template: {}, selector: { matchExpressions: [{ key: "a", operator: "" }] } },
});
import { merge } from "@kubekinds/apps-v1/updates";
const labels = { app: "web" };
const containers = [{ name: "web", image: "web:1", env: [{ name: "PORT", value: "80" }] }];
const web = new Deployment({
  metadata: { name: "web", labels },
  spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: { containers } } },
});
merge(web, { spec: { replicas: 2 } });
merge(web, { spec: { replicsa: 2 } });
new Deployment({ spec: { selector: {}, template: { spec: { containers: [{ name: "web", imagee: "web" }] } } } });
declare const stored: import("@kubekinds/runtime").Stored<Deployment>;
stored.spec.progressDeadlineSeconds;
import { defineKind } from "kubekinds/define";
import * as z from "zod";
const Site = await defineKind({ apiVersion: "example.com/v1", kind: "Site", spec: z.object({ image: z.string() }) });
new Site({ metadata: { labels }, spec: { image: "shop" } });`;

const service = ts.createLanguageService({
  ...ts.sys,
  useCaseSensitiveFileNames: () => true,
  getCompilationSettings: () => ({
    strict: true,
    module: ts.ModuleKind.NodeNext,
    target: ts.ScriptTarget.ES2022,
    lib: ["lib.es2023.d.ts"],
    types: [],
  }),
  getDefaultLibFileName: ts.getDefaultLibFilePath,
  getScriptFileNames: () => [FILE],
  getScriptVersion: () => "1",
  getScriptSnapshot: (path) => ts.ScriptSnapshot.fromString(path === FILE ? TEXT : (ts.sys.readFile(path) ?? "")),
});

test("a misspelt field is one short line, which names its type", () => {
  const messages = service.getSemanticDiagnostics(FILE).map(({ messageText }) => messageText);
  expect(messages).toEqual([
    expect.stringMatching(/^Object literal may only specify known .*'spce' .* 'Input<KindFields<IDeployment>>'.$/),
    expect.stringMatching(
      /^Object literal .*'replicsa' .* 'PartOf<IDeploymentSpec>'. Did you mean to write 'replicas'/,
    ),
    expect.stringMatching(/^Object literal .*'imagee' .* 'Input<IContainer>'. Did you mean to write 'image'/),
  ]);
});

test.each([
  ["Deployment({\n  metadata", 170],
  ["merge(web", 280],
  ["web = new", 80],
  ["stored.spec", 80],
  ["spec.progress", 90],
])("the hover at %j is one line of at most %d characters, which lists no field's type", (place, limit) => {
  const { displayParts } = service.getQuickInfoAtPosition(FILE, TEXT.indexOf(place));
  const hover = ts.displayPartsToString(displayParts).replace(/\nimport \w+$/, "");
  expect(hover).toMatch(/^[^{\n]*Deployment[^{\n]*$/);
  expect(hover.length).toBeLessThanOrEqual(limit);
});

test("the hover of a defined kind's constructor spells out only its own spec", () => {
  const hover = ts.displayPartsToString(service.getQuickInfoAtPosition(FILE, TEXT.indexOf("Site({")).displayParts);
  expect(new Set(hover.match(/(?<=^ +)\w+(?=\??:)/gm))).toEqual(new Set(["image"]));
  expect(hover.length).toBeLessThanOrEqual(360);
});

test.each(["revisionHistoryLimit", "replicas: 2", "progressDeadlineSeconds"])("%s keeps its documentation", (place) => {
  expect(ts.displayPartsToString(service.getQuickInfoAtPosition(FILE, TEXT.indexOf(place)).documentation)).toMatch(
    /\w{5}/,
  );
});

test("a selector's operator completes", () => {
  const { entries } = service.getCompletionsAtPosition(FILE, TEXT.indexOf('""') + 1, {});
  expect(entries.map(({ name }) => name).sort()).toEqual(["DoesNotExist", "Exists", "In", "NotIn"]);
});

test("hover text has a field's default and bounds", () => {
  const { tags } = service.getQuickInfoAtPosition(FILE, TEXT.indexOf("revisionHistoryLimit"));
  expect(tags.map(({ name, text }) => `${name} ${ts.displayPartsToString(text)}`)).toEqual(["default 10", "minimum 0"]);
});
