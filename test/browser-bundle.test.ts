// A browser has none of Node's modules or globals. esbuild refuses the first, and a fresh context lacks the second.
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { crd, integer, kiln, object, string } from "./support/crds.js";
import { ROOT } from "./support/paths.js";

const KILN_CRD = crd(
  object(
    { heat: { ...integer, default: 900 }, code: { ...string, pattern: "^(a+)+$" }, at: { ...string, format: "ipv4" } },
    { "x-kubernetes-validations": [{ rule: "self.heat < 1000" }] },
  ),
);

/** What the function `main` of a module returns, by way of JSON. */
async function runInBrowserBundle(contents) {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: join(ROOT, "packages/kubekinds") },
    platform: "browser",
    bundle: true,
    globalName: "page",
    write: false,
    logLevel: "error",
  });
  const webGlobals = { TextDecoder, TextEncoder, URL, atob, btoa, console };
  return JSON.parse(await runInNewContext(`${outputFiles[0].text}; page.main().then(JSON.stringify)`, webGlobals));
}

test("compileCrds runs in a browser", async () => {
  const manifests = [kiln({ code: "aa" }), kiln({ heat: 1200 }), kiln({ code: "ab", at: "home" })];
  const fields = await runInBrowserBundle(`
    import { compileCrds } from "kubekinds/crd";
    export async function main() {
      const [Kiln] = await compileCrds([${JSON.stringify(KILN_CRD)}]);
      return ${JSON.stringify(manifests)}.map((manifest) => Kiln.check(manifest).map(({ field }) => field));
    }`);
  expect(fields).toEqual([[], ["spec"], ["spec.code", "spec.at"]]);
});

test("the generator writes validators, Zod and JSON Schema in a browser", async () => {
  const [validators, zod, [jsonSchema]] = await runInBrowserBundle(`
    import * as codegen from "@kubekinds/codegen/internal";
    import apimachinery from "../apimachinery/schema.json";
    export async function main() {
      const loaded = codegen.loadCrds([{ origin: "page", document: ${JSON.stringify(KILN_CRD)} }]);
      const { apiPackage } = codegen.nameNestedTypes(loaded[0]);
      const library = codegen.libraryOf([apimachinery, apiPackage]);
      const target = { apiPackage, library, specifier: codegen.shippedSpecifier };
      const selection = { packages: [apiPackage], library };
      return [codegen.emitValidators(target).code, codegen.emitZod(target), codegen.emitJsonSchema(selection)];
    }`);
  expect(validators).toContain("export function validateKilnSpec(data, report)");
  expect(zod).toContain("export const IKilnSpecSchema");
  expect(jsonSchema.path).toBe("pottery.example/kiln_v1.json");
});
