import { execFile } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { promisify } from "node:util";
import { summarize } from "@kubekinds/testing";
import { toYaml } from "@kubekinds/yaml";
import { check } from "kubekinds";
import { compileCrds } from "kubekinds/crd";
import { describe, expect, onTestFinished, test } from "vitest";
import { crd, kiln, object, string } from "./support/crds.js";
import { configMap } from "./support/objects.js";
import { COMMAND, ROOT, scratchFolder, TSC } from "./support/paths.js";
import { compile, generate, node, RESOLUTIONS } from "./support/programs.js";

const simple = crd(object({ heat: { type: "integer", maximum: 1300 } }));
const filesIn = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => [
        join(parentPath, name).slice(folder.length + 1),
        readFileSync(join(parentPath, name), "utf8"),
      ]),
  );

describe("generated code", () => {
  const attack = `*/ throw 1; /* \`\${process.exit(1)}\` "' \u2028 \\ @ts-ignore`;
  const awkward = [
    "properties",
    "description",
    "constructor",
    "validate",
    "toJSON",
    "__proto__",
    "$ref",
    "a b",
    "../up",
    "9",
    "",
    attack,
  ];
  const requirement = object(
    { key: string, operator: string, values: { type: "array", items: string } },
    { required: ["key", "operator"] },
  );
  const spec = object(
    {
      ...Object.fromEntries(
        awkward.map((name, index) => [
          name,
          object({ [`f${index}`]: { ...string, description: attack, enum: [attack] } }),
        ]),
      ),
      pool: object({ a: string }),
      Pool: object({ b: string }),
      pools: { type: "array", items: object({ c: string }) },
      size: { type: "integer", default: 3, "x-kubernetes-validations": [{ rule: "self != 13", message: attack }] },
      code: { ...string, pattern: "^(?i)a/b$" },
      selector: object({
        matchLabels: { type: "object", additionalProperties: string },
        matchExpressions: { type: "array", items: requirement },
      }),
    },
    { required: ["size", "constructor"], description: attack },
  );
  const crds = [
    crd(spec, { versions: ["v0", "v1", "v2"] }),
    crd(object({}), { kind: "IKiln" }),
    crd(object({}), { kind: "Object" }),
  ];

  test("keeps a CRD's text as text, compiles, and agrees with compileCrds", async () => {
    const folder = scratchFolder(onTestFinished);
    expect(generate(folder, [configMap, ...crds]).status).toBe(0);
    expect(readdirSync(join(folder, "out/pottery.example"))).toEqual(["v1", "v2"]);
    expect(readFileSync(join(folder, "out/pottery.example/v1/types.ts"), "utf8")).toContain(
      "selector?: _apimachinery.ILabelSelector",
    );
    const entry = "out/pottery.example/v1/index.ts";
    expect(compile([entry], folder, [...RESOLUTIONS.bundler, "--noEmit"])).toBe("");
    expect(
      compile([entry], folder, [...RESOLUTIONS.nodenext, "--declaration", "--noUnusedLocals", "--outDir", "dist"]),
    ).toBe("");

    const { Kiln } = await import(join(folder, "dist/index.js"));
    const kinds = await compileCrds(crds);
    const everyField = Object.fromEntries(awkward.map((name, index) => [name, { [`f${index}`]: attack }]));
    for (const [value, expected] of [
      [everyField, []],
      [{ constructor: {}, code: "A/B" }, []],
      [{}, ["required spec.constructor"]],
      [{ constructor: {}, size: 13, code: "ab" }, ["invalid spec.code", "invalid spec.size"]],
      [
        { constructor: {}, selector: { matchExpressions: [{ operator: "Near" }] } },
        ["required spec.selector.matchExpressions[0].key"],
      ],
      [JSON.parse('{"constructor": {}, "__proto__": {"x": 1}}'), ["unknown-field spec.__proto__.x"]],
    ]) {
      expect(summarize(Kiln.check(kiln(value)))).toEqual(expected);
      expect(summarize(check(kiln(value), { kinds }))).toEqual(expected);
    }
    expect(JSON.stringify(new Kiln(kiln(everyField)))).toBe(JSON.stringify(kiln(everyField)));
  });

  test("from OpenAPI refers to our packages and to its neighbours", async () => {
    const folder = scratchFolder(onTestFinished);
    const ref = (name) => ({ $ref: `#/definitions/${name}` });
    const definitions = {
      "example.pottery.v1.Kiln": object(
        {
          apiVersion: string,
          kind: string,
          metadata: ref("io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta"),
          spec: ref("example.parts.v1.kiln-shelf"),
        },
        { "x-kubernetes-group-version-kind": [{ group: "pottery.example", version: "v1", kind: "Kiln" }] },
      ),
      "example.parts.v1.kiln-shelf": object({
        above: ref("example.parts.v1.kiln-shelf"),
        load: ref("io.k8s.apimachinery.pkg.api.resource.Quantity"),
      }),
    };
    expect(generate(folder, [{ swagger: "2.0", definitions }]).status).toBe(0);
    expect(compile(["out/example-pottery-v1/index.ts"], folder, [...RESOLUTIONS.nodenext, "--outDir", "dist"])).toBe(
      "",
    );
    const { Kiln } = await import(join(folder, "dist/example-pottery-v1/index.js"));
    expect(summarize(Kiln.check(kiln({ above: { load: "heavy" } })))).toEqual(["type spec.above.load"]);
  });

  test("with --package builds, and keeps what the user adds to package.json", () => {
    const folder = scratchFolder(onTestFinished);
    const path = join(folder, "out/package.json");
    generate(folder, [simple], "--package", "@pottery/kinds");
    writeFileSync(
      path,
      JSON.stringify({ ...JSON.parse(readFileSync(path, "utf8")), version: "2.0.0", license: "MIT" }),
    );
    expect(generate(folder, [simple], "--package", "@pottery/kinds").status).toBe(0);
    expect(JSON.parse(readFileSync(path, "utf8"))).toMatchObject({
      version: "2.0.0",
      license: "MIT",
      dependencies: { "@kubekinds/runtime": expect.stringMatching(/^\d/) },
    });
    expect(node([TSC], join(folder, "out")).output).toBe("");
    expect(
      node(
        ["--input-type=module", "-e", 'console.log((await import("@pottery/kinds")).Kiln.plural)'],
        join(folder, "out"),
      ).output,
    ).toBe("kilns\n");
  });

  test("with --package and Zod, asks for the Zod that the runtime needs", () => {
    const folder = scratchFolder(onTestFinished);
    generate(folder, [simple], "--package", "kilns", "--target", "zod");
    const read = (path) => JSON.parse(readFileSync(join(path, "package.json"), "utf8"));
    expect(read(join(folder, "out"))).toMatchObject({
      exports: { "./zod": { default: "./dist/pottery.example/v1/zod.js" } },
      peerDependencies: { zod: read(join(ROOT, "packages/runtime")).peerDependencies.zod },
    });
  });

  test("names a rule that does not compile", () => {
    const { status, output } = generate(scratchFolder(onTestFinished), [
      crd(object({}, { "x-kubernetes-validations": [{ rule: "glaze(self)" }] })),
    ]);
    expect([status, output]).toEqual([0, expect.stringMatching(/warning: .*glaze\(self\)/)]);
  });
});

describe("the output folder", () => {
  test("--check finds drift, and a new run removes only its own stale files", () => {
    const folder = scratchFolder(onTestFinished);
    generate(folder, [crd(object({}), { versions: ["v1", "v2", "v3"] })]);
    writeFileSync(join(folder, "out/pottery.example/v2/mine.ts"), "");
    const before = filesIn(join(folder, "out"));
    expect(generate(folder, [simple], "--check")).toMatchObject({
      status: 1,
      output: expect.stringContaining("no longer generated"),
    });
    expect(filesIn(join(folder, "out"))).toEqual(before);
    generate(folder, [simple]);
    expect(generate(folder, [simple], "--check").status).toBe(0);
    expect(readdirSync(join(folder, "out/pottery.example"))).toEqual(["v1", "v2"]);
    expect(readdirSync(join(folder, "out/pottery.example/v2"))).toEqual(["mine.ts"]);
  });

  test("a failed run leaves the old output whole", () => {
    const folder = scratchFolder(onTestFinished);
    generate(folder, [simple]);
    mkdirSync(join(folder, "out/pottery.example/v2"));
    writeFileSync(join(folder, "out/pottery.example/v2/index.ts"), "mine");
    const before = filesIn(join(folder, "out"));
    for (const [input, complaint] of [
      [crd(object({}), { versions: ["v1", "v2"] }), "was not written by kubekinds"],
      [
        crd(object({ heat: { type: "int" } })),
        '<stdin>, CRD "kilns.pottery.example": spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.heat.type',
      ],
      [crd(object({ code: { ...string, pattern: "(?=a)" } })), "(?=a)"],
      [crd(object({}), { group: "../../up" }), "spec.group"],
      [{ ...simple, spec: { conversion: { strategy: "None" } } }, "kustomize patch"],
      [configMap, "holds no CRD"],
    ]) {
      const { status, output } = generate(folder, [input]);
      expect([status, output]).toEqual([2, expect.stringContaining(complaint)]);
      expect(output).not.toMatch(/\n\s+at /);
    }
    expect(filesIn(join(folder, "out"))).toEqual(before);
  });

  test("may not be a file", () => {
    const folder = scratchFolder(onTestFinished);
    writeFileSync(join(folder, "out"), "");
    expect(generate(folder, [simple])).toEqual({ status: 2, output: expect.stringContaining("must be a folder") });
  });

  test("neither a link nor the record of files leads outside it", () => {
    const folder = scratchFolder(onTestFinished);
    mkdirSync(join(folder, "out"));
    mkdirSync(join(folder, "elsewhere"));
    writeFileSync(join(folder, "elsewhere/keep"), "");
    writeFileSync(
      join(folder, "out/.kubekinds-files.json"),
      JSON.stringify({ format: 1, files: { typescript: ["../elsewhere/keep"] } }),
    );
    expect(generate(folder, [simple]).output).toContain("outside");
    writeFileSync(join(folder, "out/.kubekinds-files.json"), JSON.stringify({ format: 1, files: {} }));
    symlinkSync("../elsewhere", join(folder, "out/pottery.example"));
    expect(generate(folder, [simple]).output).toContain("outside");
    expect(readdirSync(join(folder, "elsewhere"))).toEqual(["keep"]);
  });
});

test("inputs come from folders and URLs too", async () => {
  const folder = scratchFolder(onTestFinished);
  mkdirSync(join(folder, "chart"));
  writeFileSync(join(folder, "chart/crd.yaml"), `\uFEFF${toYaml([simple]).replaceAll("\n", "\r\n")}`);
  writeFileSync(join(folder, "chart/template.yaml"), "name: {{ .Release.Name }}: x");
  const list = { apiVersion: "v1", kind: "List", items: [crd(object({}), { group: "glass.example" })] };
  const server = createServer((_request, response) => response.end(toYaml([list]))).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  await promisify(execFile)(
    process.execPath,
    [COMMAND, "generate", "chart", `http://127.0.0.1:${server.address().port}/crds.yaml`, "--out", "out"],
    { cwd: folder },
  );
  expect(
    ["pottery.example", "glass.example"].map((group) => existsSync(join(folder, "out", group, "v1/index.ts"))),
  ).toEqual([true, true]);
});
