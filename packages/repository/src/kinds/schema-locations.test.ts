import { describe, expect, test } from "vitest";
import { issuesOf, resource, sizedCrd } from "../../../kubekinds/test/custom-kinds.js";
import { configMap, runCli, validateJson } from "../../../kubekinds/test/run-cli.js";
import { serve } from "../../../kubekinds/test/serve.js";

const closed = (properties, rest) => ({ type: "object", properties, additionalProperties: false, ...rest });
const schemaOf = (spec, rest) => JSON.stringify({ type: "object", properties: { spec, ...rest } });
const sized = (type) => schemaOf(closed({ size: { type } }));
const kiln = (spec, rest) => resource("pottery.example/v1", "Kiln", spec, rest);
const PATH = "pottery.example/kiln_v1.json";

const against = (schema, manifest, ...flags) =>
  validateJson(["--schema-location", "s", "a.json", ...flags], { [`s/${PATH}`]: schema, "a.json": manifest });

describe("a location", () => {
  test.each([
    ["s/{{.Group}}/{{.ResourceKind}}_{{.ResourceAPIVersion}}.json", `s/${PATH}`],
    ["s/{{ .Kind }}-{{ .GroupPrefix }}-{{ .Version }}.json", "s/kiln-pottery-v1.json"],
    ["s/", `s/${PATH}`],
    ["s", "s/openshift/v4.15-strict/kiln_pottery.example_v1.json"],
    ["s", "s/master-standalone-strict/kiln-pottery-v1.json"],
    ["s", "s/v1.33.0-standalone/kiln-pottery-v1.json", "--kubernetes-version=1.33", "--unknown-fields=ignore"],
  ])("%s finds %s", async (location, path, ...flags) => {
    const args = ["--schema-location", "default", "--schema-location", location, "a.json", ...flags];
    expect(issuesOf(await validateJson(args, { [path]: sized("string"), "a.json": kiln({ size: 1 }) }))).toEqual([
      "type spec.size",
    ]);
  });

  test("is asked once for each kind that nothing else knows, in order", async () => {
    const { origin, requests } = await serve({ [`/b/${PATH}`]: sized("string"), [`/c/${PATH}`]: sized("integer") });
    const others = [sizedCrd("glass.example", "Furnace")].map((crd) => JSON.stringify(crd));
    others.push(
      resource("glass.example/v1", "Furnace", {}),
      resource("../x/v1", "Kiln", {}),
      resource("policy/v1beta1", "PodSecurityPolicy", {}),
    );
    const files = { "a.yaml": [kiln({ size: 1 }), kiln({}), configMap("a"), ...others].join("\n---\n") };
    const locations = ["a", "b", "c"].map(
      (name) => `--schema-location=${origin}/${name}/{{.Group}}/{{.Kind}}_{{.Version}}.json`,
    );
    const report = await validateJson([...locations, "a.yaml"], files);
    expect(issuesOf(report)).toEqual(["type spec.size", "unknown-kind apiVersion", "unavailable apiVersion"]);
    expect(requests.map(({ url }) => url)).toEqual([`/a/${PATH}`, `/b/${PATH}`]);
  });

  test.each([
    ["s/{{.Knid}}.json", 'did you mean ".Kind"'],
    ["s/{{.Kind.json", "not closed"],
    ["shemas/{{.Kind}}.json", "the folder shemas, which does not exist"],
  ])("%s is refused", async (location, complaint) => {
    const result = await runCli(["validate", "--schema-location", location, "a.yaml"], {
      "a.yaml": configMap("a"),
      "s/x": "",
    });
    expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(complaint) });
  });

  test("whose server fails is no verdict, and its token is not shown", async () => {
    const { origin } = await serve({ [`/${PATH}`]: 500 });
    const args = ["validate", "--ignore-unknown-kinds", "--schema-location", `${origin}?token=hunter2`, "a.json"];
    const { status, stderr } = await runCli(args, { "a.json": kiln({}) });
    expect([status, stderr]).toEqual([2, `kubekinds: cannot download ${origin}/${PATH}: the server answered 500\n`]);
  });

  test.each(["<html>", "[]", '{"type": "int"}', '{"$ref": "#/nowhere"}'])(
    "with the schema %s leaves its objects unchecked",
    async (schema) => {
      expect(issuesOf(await against(schema, kiln({}), "--ignore-unknown-kinds"))).toEqual(["unchecked "]);
    },
  );
});

describe("a schema that was converted from a CRD gives the server's verdict", () => {
  const text = { type: "string" };
  const schema = schemaOf(
    closed(
      {
        from: { type: "integer", default: 20 },
        to: { type: "integer" },
        port: { oneOf: [text, { type: "integer" }] },
        glazes: { type: "array", items: text, "x-kubernetes-list-type": "set" },
        values: closed({ name: text }, { "x-kubernetes-preserve-unknown-fields": true }),
        inner: closed(
          { properties: text, additionalProperties: false },
          { default: { properties: "a", additionalProperties: false } },
        ),
        fuel: closed(
          { gas: text, wood: text },
          { not: { properties: { gas: { enum: ["none"] } }, required: ["gas"], additionalProperties: false } },
        ),
      },
      { required: ["from"], "x-kubernetes-validations": [{ rule: "!has(self.to) || self.from < self.to" }] },
    ),
    {
      metadata: closed({ name: { type: "string", maxLength: 3 } }),
      status: closed({ hot: { type: "boolean" } }, { required: ["hot"] }),
    },
  );

  test.each([
    ["defaults, nulls and preserved fields", kiln({ to: null, port: 1, values: { any: 1 } }), []],
    ["a status, which a create drops", kiln({}, { status: {} }), []],
    ["labels, though only the name is listed", kiln({}, { metadata: { name: "a", labels: { a: "b" } } }), []],
    ["CEL, on a default", kiln({ to: 10 }), ["invalid spec"]],
    ["a list type", kiln({ glazes: ["a", "a"] }), ["duplicate spec.glazes[1]"]],
    ["int-or-string", kiln({ port: 1.5 }), ["type spec.port"]],
    ["not, which was closed", kiln({ fuel: { gas: "none", wood: "oak" } }), ["invalid spec.fuel"]],
    ["the root, which was left open", kiln({}, { sepc: {} }), ["unknown-field sepc"]],
    ["metadata", kiln({}, { metadata: { name: "A" } }), ["invalid metadata.name"]],
  ])("%s", async (_, manifest, expected) => {
    expect(issuesOf(await against(schema, manifest))).toEqual(expected);
  });
});

describe("any other schema is checked by Ajv", () => {
  const size = { type: ["integer", "null"], minimum: 0, exclusiveMinimum: true };
  const draft4 = schemaOf(
    closed(
      { size, any: { type: "object" }, at: { type: "string", format: "date" }, list: { items: { enum: ["a"] } } },
      { required: ["size"] },
    ),
  );
  const modern = (dialect) =>
    JSON.stringify({
      $schema: `https://json-schema.org/${dialect}/schema`,
      $defs: { size: { exclusiveMinimum: 0 } },
      properties: { spec: { patternProperties: { "^s": { $ref: "#/$defs/size" } } } },
    });

  test.each([
    [draft4, { size: null, any: { a: 1 } }, []],
    [draft4, { size: 0, at: "soon", list: ["a", "b"] }, ["range spec.size", "invalid spec.at", "enum spec.list[1]"]],
    [draft4, { size: 1, "si/ze": 1 }, ['unknown-field spec["si/ze"]']],
    [draft4, { size: 1, other: 1 }, [], "--unknown-fields=ignore"],
    [draft4, {}, ["required spec.size"]],
    [
      schemaOf({ type: "object", properties: { size: { type: "integer" } } }),
      { size: "", other: 1 },
      ["type spec.size"],
    ],
    ...["draft-07", "draft/2019-09", "draft/2020-12"].map((name) => [
      modern(name),
      { size: 0, other: 0 },
      ["range spec.size"],
    ]),
  ])("%#", async (schema, spec, expected, ...flags) => {
    expect(issuesOf(await against(schema, kiln(spec), ...flags)).sort()).toEqual(expected.sort());
  });

  test("with the server's patterns and formats, and with lookaheads", async () => {
    const fields = { a: { pattern: "^(?i)oak$" }, b: { pattern: "^(?!oak)" }, c: { format: "duration" } };
    const schema = schemaOf(closed(fields));
    expect(issuesOf(await against(schema, kiln({ a: "OAK", b: "elm", c: "5m" })))).toEqual([]);
    const issues = issuesOf(await against(schema, kiln({ a: "elm", b: "oak", c: "soon" })));
    expect(issues).toEqual(["invalid spec.a", "invalid spec.b", "invalid spec.c"]);
  });

  test("references lead from a file to files and from a URL to URLs, never from a file to the network", async () => {
    const [schema, shared] = [
      schemaOf({ $ref: "../shared.json#/definitions/spec" }),
      '{"definitions": {"spec": {"type": "array"}}}',
    ];
    const { origin, requests } = await serve({ [`/${PATH}`]: schema, "/shared.json": shared });
    const files = { [`s/${PATH}`]: schema, "s/shared.json": shared, "a.json": kiln({}) };
    for (const location of ["s", origin]) {
      expect(issuesOf(await validateJson(["--schema-location", location, "a.json"], files))).toEqual(["type spec"]);
    }
    requests.length = 0;
    expect(issuesOf(await against(schemaOf({ $ref: `${origin}/shared.json` }), kiln({})))).toEqual(["unchecked "]);
    expect(requests).toEqual([]);
  });
});
