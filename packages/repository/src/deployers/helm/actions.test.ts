import { expect, test } from "vitest";
import { actionsOf, rewriteActions } from "./actions.js";

test.each([
  "lookup .Capabilities.APIVersions",
  '{{/* lookup }} "a */}}lookup',
  '{{ "lookup }} \\" .APIVersions" }}{{ `\nlookup` }}',
  "{{ $lookup := .Values.lookup }}{{ .Values.APIVersions }}{{ .Release.Revision }}",
  '{{ "never closed',
  "{{/* never closed",
  "{{ ))) }}",
])("%j is left as it is", (template) => {
  expect(rewriteActions(template, false)).toBe(template);
});

test("a rewritten template keeps its lines, and its marks that trim", () => {
  const rewritten = rewriteActions('a\n{{- lookup "v1"\n "Pod" (print "a") "b" -}}\nb', false);
  expect(rewritten).toMatch(/^a\n\{\{- list "v1"\n "Pod" \(print "a"\) "b" \|[^\n]* -\}\}\nb$/);
});

test("nested operands do not multiply", () => {
  const template = `{{ ${"(".repeat(40)}.${").APIVersions".repeat(40)} }}`;
  expect(rewriteActions(template, false).length).toBeLessThan(2 * template.length);
});

test("an action is read as its words, texts and signs", () => {
  expect(actionsOf('a {{- include "b c" (list $.D) }}')).toEqual([["include", '"b c"', "(", "list", "$.D", ")", "}}"]]);
});
