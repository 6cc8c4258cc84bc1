import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { blocksOf } from "./support/markdown.js";
import { ROOT, scratchFolder } from "./support/paths.js";
import { compile, node } from "./support/programs.js";

const pages = ["README.md", ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`)].map((path) => ({
  path,
  text: readFileSync(join(ROOT, path), "utf8"),
}));

function blocks(language) {
  return pages.flatMap(({ path }) =>
    blocksOf(path)
      .filter((block) => block.language === language)
      .map((block, index) => ({ ...block, name: `${path.replace(/\W/g, "-")}-${index + 1}` })),
  );
}

describe("TypeScript examples", () => {
  const folder = scratchFolder(afterAll);
  const examples = blocks("ts");
  let complaints = "";
  beforeAll(() => {
    for (const { name, code } of examples) writeFileSync(join(folder, `${name}.ts`), code);
    complaints = compile(
      examples.map(({ name }) => `${name}.ts`),
      folder,
    );
  });

  test("compile", () => expect(complaints).toBe(""));

  test.each(examples)("$name runs", ({ name, output }) => {
    expect(node([join(folder, `${name}.js`)], join(ROOT, "examples"))).toEqual({
      status: 0,
      output: output ?? expect.any(String),
    });
  });
});

test.each(blocks("sh run"))("$name runs", ({ code, output }) => {
  const PATH = `${join(ROOT, "test/node_modules/.bin")}:${process.env.PATH}`;
  const { status, stdout, stderr } = spawnSync("sh", ["-ec", code], {
    cwd: ROOT,
    encoding: "utf8",
    env: { ...process.env, PATH },
  });
  expect({ status, output: stdout + stderr }).toEqual({ status: 0, output: output ?? expect.any(String) });
});

// The release suite runs the guide.
test.each(["operator.ts", "main.ts"])("the guide's %s is the example operator's", (name) => {
  const example = readFileSync(join(ROOT, "examples/operator", name), "utf8");
  expect(blocksOf("docs/guide.md").map(({ code }) => code)).toContain(`// ${name}\n${example}`);
});

test.each(pages)("the links of $path lead somewhere", ({ path, text }) => {
  const targets = [...text.matchAll(/\]\((?!https?:)([^)#]+)/g)].map(([, target]) => target);
  expect(targets.filter((target) => !existsSync(join(ROOT, dirname(path), target)))).toEqual([]);
});
