import { summarize } from "@kubekinds/testing";
import { check } from "kubekinds";
import { compileCrds } from "kubekinds/crd";
import { expect, test } from "vitest";
import { crd, integer, kiln, listOf, object } from "./support/crds.js";

/** Each level's default holds four of the next. */
const NESTINGS = {
  fields: (inner) => listOf(object({ inner }), { default: [{}, {}, {}, {}] }),
  "null items": (inner) => listOf(inner, { default: [null, null, null, null] }),
};

test.each(Object.entries(NESTINGS))("defaults that multiply through %s meet a limit", async (_name, nest) => {
  const issuesAt = async (depth) => {
    let schema = { ...integer, default: 1 };
    for (let level = 0; level < depth; level++) schema = nest(schema);
    return summarize(check(kiln({}), { kinds: await compileCrds([crd(object({ tree: schema }))]) }));
  };
  expect(await issuesAt(6)).toEqual([]);
  expect(await issuesAt(20)).toEqual([expect.stringMatching(/^limit spec\.tree/)]);
});

test("a long chain of references is compiled without deep recursion", async () => {
  const { emitValidators, loadUserPackages, shippedSpecifier } = await import("../tools/codegen/dist/internal.js");
  const links = Array.from({ length: 2000 }, (_, index) => [
    `example.v1.Link${index}`,
    object({ next: index < 1999 ? { $ref: `#/definitions/example.v1.Link${index + 1}` } : integer }),
  ]);
  const document = { swagger: "2.0", definitions: Object.fromEntries(links) };
  const { packages, library } = loadUserPackages([{ origin: "links", document }], new Map());
  const { code } = emitValidators({ apiPackage: packages[0], library, specifier: shippedSpecifier });
  expect(code).toContain("validateLink1999(value, report)");
});
