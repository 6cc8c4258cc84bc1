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

test("an operand is written once, so that neither it nor its lines multiply", () => {
  const rewritten = rewriteActions(`{{ ${"(".repeat(40)}.\n${").APIVersions".repeat(40)} }}`, false);
  expect([rewritten.split("\n").length, rewritten.split(".APIVersions").length]).toEqual([2, 41]);
});

test("an action is read as its words, texts and signs", () => {
  expect(actionsOf('a {{- include "b c" (list $.D) }}')).toEqual([["include", '"b c"', "(", "list", "$.D", ")", "}}"]]);
});
