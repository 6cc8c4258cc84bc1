import { expect, test } from "vitest";
import { undeclaredImports } from "./manifest.js";

test("an import must be of the package itself, a dependency, a peer or Node", () => {
  const manifest = { name: "@a/own", dependencies: { "@a/used": "1" }, peerDependencies: { zod: "4" } };
  const allowed = ["@a/own/v1", "@a/used/internal", "zod", "node:fs", "./internal.js"];
  expect(undeclaredImports(manifest, allowed)).toEqual([]);
  expect(undeclaredImports(manifest, ["@a/other/internal", "@a/other", "ajv/dist/core"])).toEqual(["@a/other", "ajv"]);
});
