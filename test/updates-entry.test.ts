import { build } from "esbuild";
import { expect, test } from "vitest";

async function bundle(contents) {
  const stdin = { contents, resolveDir: import.meta.dirname };
  const { outputFiles, metafile } = await build({ stdin, bundle: true, format: "esm", write: false, metafile: true });
  return { code: outputFiles[0].text, files: Object.keys(metafile.inputs) };
}

test("a program that only validates loads no defaults and no update rules", async () => {
  const loadsUpdates = async (entry) =>
    (await bundle(`export * from "${entry}";`)).files.some((file) => file.endsWith("updates.js"));
  expect(await loadsUpdates("@kubekinds/apps-v1")).toBe(false);
  expect(await loadsUpdates("@kubekinds/apps-v1/updates")).toBe(true);
});

test("a bundle has the defaults of its own kinds only", async () => {
  expect((await bundle('export { Pod } from "@kubekinds/core-v1/updates";')).code).toContain("default-scheduler");
  expect((await bundle('export { Secret } from "@kubekinds/core-v1/updates";')).code).not.toContain(
    "default-scheduler",
  );
});

test("a group's merge brings no validators", async () => {
  expect((await bundle('export { Deployment } from "@kubekinds/apps-v1/updates";')).code).toContain(
    "is not a known field",
  );
  expect((await bundle('export { merge } from "@kubekinds/apps-v1/updates";')).code).not.toContain(
    "is not a known field",
  );
});
