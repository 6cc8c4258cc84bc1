// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are Flux's variables.
import { expect, test } from "vitest";
import { expand, SubstitutionError, standInFor } from "./envsubst.js";

const VALUES = { A: "web-eu.example.test", EMPTY: "", PATH: "a/b/c", UP: "ABC" };
const lookup = (name, form) => VALUES[name] ?? (form === "default" ? "" : undefined);

test.each([
  ["x${A}y", "xweb-eu.example.testy"],
  ["$A $$ $${A} $", "$A $ ${A} $"],
  ["${A:=d} ${NONE:=d} ${EMPTY:=d} ${EMPTY=d} ${NONE:-d} ${NONE:=}", "web-eu.example.test d d d d "],
  ["${NONE:=${EMPTY:=<${UP}>}}", "<ABC>"],
  ["${UP:=${NONE}}", "ABC"],
  ["${#UP} ${UP,} ${UP,,} ${PATH^} ${PATH^^}", "3 aBC abc A/b/c A/B/C"],
  ["${UP:1} ${UP:1:1} ${UP: -1} ${UP:9}", "BC B ABC "],
  ["${A#*.} ${A##*.} ${A%.*} ${A%%.*} ${A#w?b}", "example.test test web-eu.example web-eu -eu.example.test"],
  ["${PATH##*/} ${PATH%/*} ${PATH%%/*}", "c a/b a"],
  ["${A#[u-x]} ${A##*[^a-z]} ${A%[a-z]} ${UP#[}", "eb-eu.example.test test web-eu.example.test ABC"],
  [
    "${A/./-} ${A//./$&} ${A/#web/api} ${A/%test/org}",
    "web-eu-example.test web-eu$&example$&test api-eu.example.test web-eu.example.org",
  ],
  ["${PATH//\\//}", "abc"],
])("%s", (source, text) => {
  expect(expand(source, lookup)).toEqual({ text, unknown: false });
});

test.each(["${NONE}", "${NONE/./-}", "${OTHER:=${NONE}}"])("%s is unknown", (source) => {
  expect(expand(source, lookup)).toEqual({ text: standInFor("NONE"), unknown: true });
});

test.each([
  "${",
  "${}",
  "${a.b}",
  "${A-d}",
  "${A:=d",
  "${A:}",
  "${A#}",
  "${#A^}",
  "${A/b}",
  "${A#x${UP}}",
  "${A:1:-1}",
  "${A:=".repeat(5000),
])("Flux cannot read case %#", (source) => {
  expect(() => expand(source, lookup)).toThrow(SubstitutionError);
});
