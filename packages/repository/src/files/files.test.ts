import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { configMap, folderWith, validateJson } from "../../../kubekinds/test/run-cli.js";

const TEXT = `\uFEFF${configMap("a", "data: {é: 1}\n")}`.replaceAll("\n", "\r\n");

test.each([
  ["little", Buffer.from(TEXT, "utf16le")],
  ["big", Buffer.from(TEXT, "utf16le").swap16()],
])("%s-endian UTF-16 with a byte order mark reads as UTF-8 does", async (_, bytes) => {
  const result = await validateJson(["a.yaml"], { "a.yaml": bytes });
  expect(result.resources[0].issues[0].path).toEqual(["data", "é"]);
  expect(result).toEqual(await validateJson(["a.yaml"], { "a.yaml": TEXT }));
});

test.each([[""], ["/*.yaml"]])("a link that leads nowhere is unreadable, in folder%s", async (pattern) => {
  const folder = folderWith({ "a.yaml": configMap("a") });
  for (const name of ["b.yaml", "c.txt"]) symlinkSync("gone", join(folder, name));
  symlinkSync("a.yaml", join(folder, "d.yaml"));
  const { status, resources } = await validateJson([folder + pattern]);
  expect(resources).toMatchObject([
    { status: "valid" },
    { reason: expect.stringMatching(/b\.yaml: no such file/) },
    { status: "valid" },
  ]);
  expect(status).toBe(2);
});

test("a manifest whose keys are in the wrong case is not passed over", async () => {
  const files = {
    "a.yaml": "apiversion: v1\nKind: ConfigMap\nmetadata: {name: a}\n",
    "b.yaml": "APIVersion: v1\nKIND: [",
  };
  expect((await validateJson(["."], files)).summary).toMatchObject({ invalid: 2, skipped: 0 });
});
