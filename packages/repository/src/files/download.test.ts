import { describe, expect, test } from "vitest";
import { runCli } from "../../../kubekinds/test/run-cli.js";
import { serve } from "../../../kubekinds/test/serve.js";
import { download } from "./download.js";

const withSecrets = (origin, path) => `${origin.replace("//", "//ann:hunter2@")}${path}?token=hunter2#hunter2`;

describe("generate never prints a URL's password or query", () => {
  test.each([
    ["a missing file", undefined, "answered 404"],
    ["broken YAML", "a: [", "/crds.yaml: "],
    ["a malformed CRD", "kind: CustomResourceDefinition", "/crds.yaml: apiVersion is missing"],
    ["bytes that are no text", Buffer.from([0x61, 0xe9, 0x0a]), "UTF-8"],
  ])("for %s", async (_, body, complaint) => {
    const { origin } = await serve({ "/crds.yaml": body });
    const { status, stderr } = await runCli(["generate", "--out", "out", withSecrets(origin, "/crds.yaml")]);
    expect([status, stderr]).toEqual([2, expect.stringContaining(complaint)]);
    expect(stderr).toContain(`${origin}/crds.yaml`);
    expect(stderr).not.toMatch(/hunter2|ann:/);
  });

  test.each([
    ["ftp://ann:hunter2@127.0.0.1/a?hunter2", "only http and https"],
    ["https://ann:hunter2/x@127.0.0.1/a?hunter2", "not a valid URL"],
    ["HTTP://ann:hunter2@[127/a", "not a valid URL"],
  ])("for %s", async (url, complaint) => {
    const { stderr } = await runCli(["generate", "--out", "out", url]);
    expect(stderr).toContain(complaint);
    expect(stderr).not.toContain("hunter2");
  });
});

test("a URL's user and password reach the server", async () => {
  const { origin, requests } = await serve({ "/a": "text" });
  await download(`${origin.replace("//", "//ann:p%40ss@")}/a?ref=main`);
  expect(requests).toMatchObject([{ url: "/a?ref=main", headers: { authorization: `Basic ${btoa("ann:p@ss")}` } }]);
});

test.each([
  ["UTF-8", Buffer.from("\uFEFFkind: é")],
  ["UTF-16LE", Buffer.from("\uFEFFkind: é", "utf16le")],
  ["UTF-16BE", Buffer.from("\uFEFFkind: é", "utf16le").swap16()],
])("a download in %s with a byte order mark is read like a file", async (_, body) => {
  const { origin } = await serve({ "/a": body });
  expect(await download(`${origin}/a`)).toBe("kind: é");
});

describe("a busy server", () => {
  const busy = (status, after) => [status, { "retry-after": after }];
  const answering = (...answers) => serve({ "/a": () => (answers.length > 1 ? answers.shift() : answers[0]) });

  test("is asked again", async () => {
    const { origin } = await answering(busy(429, "0"), busy(503, new Date(0).toUTCString()), busy(502, "-1"), "text");
    expect(await download(`${origin}/a`)).toBe("text");
  });

  test.each([
    [busy(503, "0"), 4, "answered 503 (tried 4 times)"],
    [busy(429, "3600"), 1, "asks to wait 3600 seconds"],
    [busy(429, new Date(Date.now() + 3_600_000).toUTCString()), 1, "asks to wait"],
    [busy(500, "0"), 1, "answered 500"],
  ])("that answers %j gets %i requests", async (answer, count, complaint) => {
    const { origin, requests } = await answering(answer);
    await expect(download(`${origin}/a`)).rejects.toThrow(complaint);
    expect(requests).toHaveLength(count);
  });

  test("is asked again by git", async () => {
    const answers = [429, 404];
    const { origin, requests } = await serve({ "/a/info/refs": () => answers.shift() });
    const { status, stderr } = await runCli(["add", "a@v1", `--repository=${origin}/a`, "--path=a.yaml"]);
    expect([status, stderr, requests.length]).toEqual([2, expect.stringContaining("not found"), 2]);
  });
});
