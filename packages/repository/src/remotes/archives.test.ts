import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { pack, unpack } from "./archives.js";

const FILES = [{ path: "web/Chart.yaml", bytes: Buffer.from("name: web") }];

test("only a subchart must be compressed", async () => {
  const archive = await pack(FILES);
  expect(await unpack(archive)).toEqual(FILES);
  await expect(unpack(archive, true)).rejects.toThrow("no archive");
});

test("only a subchart may lack the blocks that end an archive", async () => {
  const archive = gzipSync((await pack(FILES)).subarray(0, -1024));
  expect(await unpack(archive, true)).toEqual(FILES);
  await expect(unpack(archive)).rejects.toThrow("no archive");
});
