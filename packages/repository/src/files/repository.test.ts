import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { configMap, folderWith, runCliIn } from "../../../kubekinds/test/run-cli.js";

const widget = "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: a}";

/** A repository in `repo`, and private files beside it. */
function workspace(files = {}, links = {}) {
  const outside = folderWith({
    "private/a.yaml": configMap("PRIVATE"),
    "private/widget.json": "PRIVATE",
    "private/.git/HEAD": "",
    "repo/.git/a.yaml": configMap("PRIVATE"),
    "repo/app/a.yaml": configMap("a"),
    ...Object.fromEntries(Object.entries(files).map(([name, text]) => [`repo/${name}`, text])),
  });
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(outside, "repo", name));
  const run = async (...args) => {
    const { status, stdout, stderr } = await runCliIn(join(outside, "repo"), ["validate", ...args]);
    return { status, output: stdout + stderr };
  };
  return { outside, run };
}

describe("a link", () => {
  test.each([
    ["b.yaml", "../private/a.yaml", ["."]],
    ["b.yaml", "../private/a.yaml", ["b.yaml"]],
    ["b.yaml", "../private/a.yaml", ["*.yaml"]],
    ["b.yaml", ".git/a.yaml", ["."]],
    ["more", "../private", ["."]],
    ["more", "../private", ["more"]],
    ["more", "../private", ["more/*.yaml"]],
    ["kubekinds.yaml", "../private/a.yaml", ["app"]],
    ["kubekinds.lock", "../private/widget.json", ["app"]],
    ["ci", "../private", ["app", "--baseline", "ci/accepted.json", "--update-baseline"]],
  ])("%s to %s is not followed by %j", async (name, target, args) => {
    const { status, output } = await workspace({}, { [name]: target }).run(...args);
    expect({ status, output }).toEqual({ status: 2, output: expect.stringContaining("outside the repository") });
    expect(output).not.toContain("PRIVATE");
  });

  test("within the repository is followed, and a path outside can be named", async () => {
    const { run } = workspace({ "shared/b.yaml": configMap("b") }, { "app/more": "../shared" });
    expect((await run("app")).output).toContain("2 valid");
    expect((await run("../private")).output).toContain("PRIVATE");
  });
});

describe("kubekinds.yaml", () => {
  test.each([
    ["renderFetch: true", "--render-fetch"],
    ["renderPlugins: true", "--render-plugins"],
    ["schemaLocation: https://example.com/{{.Kind}}.json", "--schema-location"],
    ["schemaLocation: [../private]", "--schema-location"],
    ["crd: [app, '../*/*.yaml']", "--crd"],
    ["context: more", "--context"],
    ["previous: /", "--previous"],
    ["baseline: .git/accepted.json", "--baseline"],
  ])("cannot say %s", async (text, flag) => {
    const { run } = workspace({ "kubekinds.yaml": `format: 1\n${text}` }, { more: "../private" });
    for (const args of [[], ["--config", "kubekinds.yaml"]]) {
      const { status, output } = await run(...args, "app");
      expect({ status, output }).toEqual({
        status: 2,
        output: expect.stringMatching(`kubekinds.yaml:2:.*give ${flag} `),
      });
    }
  });

  test("may say what the command line says too, and all if it lies outside and is named", async () => {
    const { run, outside } = workspace({ "kubekinds.yaml": "renderFetch: true\nrenderPlugins: false" });
    expect((await run("--render-fetch", "app")).status).toBe(0);
    expect((await run("--no-render-fetch", "app")).status).toBe(0);
    const own = folderWith({ "own.yaml": `renderPlugins: true\nbaseline: ${outside}/accepted.json` });
    expect((await run("--config", join(own, "own.yaml"), "--update-baseline", "app")).status).toBe(0);
    expect(readdirSync(outside)).toContain("accepted.json");
  });

  test.each([
    ["a reference", "schemas/{{.Kind}}.json"],
    ["an empty variable", ".{{.StrictSuffix}}./private/{{.Kind}}.json"],
  ])("its schemas do not lead outside by %s", async (_, location) => {
    const { run } = workspace({
      "kubekinds.yaml": `unknownFields: ignore\nschemaLocation: '${location}'`,
      "schemas/widget.json": '{"$ref": "../../private/widget.json"}',
      "app/widget.yaml": widget,
    });
    expect(await run("app")).toEqual({ status: 2, output: expect.stringContaining("outside the repository") });
  });

  test("init passes over what needs a flag", async () => {
    const { outside } = workspace({ "kubekinds.yaml": "renderFetch: true" });
    expect((await runCliIn(join(outside, "repo"), ["init"])).status).toBe(0);
  });
});

test("with no git, the repository is the working folder, unless that is the user's home", async () => {
  const folder = folderWith({ "app/a.yaml": configMap("a"), "b.yaml": configMap("b") });
  symlinkSync("../b.yaml", join(folder, "app/b.yaml"));
  expect((await runCliIn(folder, ["validate", "app"])).status).toBe(0);
  expect((await runCliIn(folder, ["validate", "app"], { HOME: folder })).status).toBe(2);
  expect((await runCliIn(folderWith({}), ["validate", join(folder, "app")])).status).toBe(2);
});
