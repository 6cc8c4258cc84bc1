import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadYaml } from "@kubekinds/yaml";
import { check } from "kubekinds";
import { compileCrds } from "kubekinds/crd";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { crd, integer, kiln, listOf, object, string } from "./support/crds.js";
import { pod } from "./support/objects.js";
import { ROOT, scratchFolder } from "./support/paths.js";
import { buildModels, generateModels, mypy, python, verdicts } from "./support/python.js";
import { KILN_CASES, KILN_CRD, SHIPPED_CASES } from "./support/shape-cases.js";

const folder = scratchFolder(afterAll);

/** Each row is a manifest and the place of its one fault, if it has one. Level "schema" must say the same. */
function expectVerdicts(name, rows, options = {}) {
  const manifests = rows.map(([manifest]) => manifest);
  const label = (results) => results.map((result, index) => [JSON.stringify(manifests[index]), result]);
  // A union reports once for each of its forms, below the field.
  const results = verdicts(name, folder, manifests).map((result, index) => {
    const [, fault] = rows[index];
    const isUnion = result.faults.length > 1 && result.faults.every((place) => place.startsWith(`${fault}.`));
    return isUnion ? { faults: [fault] } : result;
  });
  expect(label(results)).toEqual(
    label(rows.map(([, fault]) => (fault ? { faults: [fault] } : { faults: [], isUnchanged: true }))),
  );
  const isRefused = (manifest) =>
    check(manifest, { ...options, level: "schema" }).some(({ severity }) => severity === "error");
  expect(label(manifests.map(isRefused))).toEqual(label(rows.map(([, fault]) => !!fault)));
}

describe("the shipped kinds", () => {
  beforeAll(() => generateModels("k8s", folder, ["--shipped"]));

  test("import, build and pass mypy", () => {
    expect(buildModels("k8s", folder)).toBeGreaterThan(1000);
    expect(mypy(["k8s"], folder)).toBe("");
  });

  test("take the example manifests", () => {
    const examples = join(ROOT, "examples/manifests");
    const manifests = readdirSync(examples).flatMap((name) => loadYaml(readFileSync(join(examples, name), "utf8")));
    expectVerdicts(
      "k8s",
      manifests.map((manifest) => [manifest]),
    );
  });

  test("check fields and scalars, with the leeway that the server gives", () => expectVerdicts("k8s", SHIPPED_CASES));

  test("find a fault deep in a recursive type", () => {
    let deep = { type: 1 };
    for (let depth = 0; depth < 40; depth++) deep = listOf(deep);
    expect(verdicts("k8s", folder, [crd(deep)])[0].faults).toContainEqual(expect.stringMatching(/\.type$/));
  });

  test("are built with Python's names, and dump the manifest's", () => {
    const code = `
import json, pickle
from pydantic import BaseModel, ValidationError
import k8s
from k8s.apiextensions_v1 import JSONSchemaProps
from k8s.apimachinery import ObjectMeta
from k8s.core_v1 import ConfigMap, Pod, PodTemplateSpec, Secret
from k8s.networking_v1 import NetworkPolicyIngressRule

def fault(action):
    try:
        action()
    except (TypeError, ValueError) as error:
        return str(error)

class Holder(BaseModel):
    held: ConfigMap

dozing = Pod.model_validate(${JSON.stringify({ ...pod, status: { phase: "Dozing" } })})
config = ConfigMap(metadata=ObjectMeta(generate_name="a-"))
config.binary_data = {"a": "YQ=="}
print(json.dumps([
    config.model_dump(exclude_unset=True),
    Holder(held=config).model_dump(by_alias=True)["held"],
    config.model_dump(by_alias=False, exclude={"metadata", "kind"}),
    NetworkPolicyIngressRule(from_=[]).model_dump(),
    JSONSchemaProps(ref="#", schema_="s", not_=JSONSchemaProps(x_kubernetes_int_or_string=True)).model_dump(),
    PodTemplateSpec.model_validate({"metadata": {"name": "a"}, "spec": ${JSON.stringify(pod.spec)}}).metadata == ObjectMeta(name="a"),
    pickle.loads(pickle.dumps(dozing)) == dozing,
    [list(ConfigMap.model_json_schema(mode=mode)["properties"])[1] for mode in ("validation", "serialization")],
    fault(lambda: ObjectMeta.model_validate_json('{"generate_name": "a"}')),
    fault(lambda: setattr(config, "immutable", "yes")),
    fault(lambda: ObjectMeta(generate_name="a", generateName="b")),
    fault(lambda: ConfigMap.model_validate({"apiVersion": "v1"})),
    fault(lambda: k8s.parse({"apiVersion": "v1", "kind": "Map"})),
    [fault(lambda: Secret(data={"a": "hunter2!"})), repr(Secret(string_data={"a": "hunter2"}))],
]))`;
    const manifest = {
      apiVersion: "v1",
      kind: "ConfigMap",
      metadata: { generateName: "a-" },
      binaryData: { a: "YQ==" },
    };
    expect(JSON.parse(python(code, folder))).toEqual([
      manifest,
      manifest,
      { api_version: "v1", binary_data: { a: "YQ==" } },
      { from: [] },
      { $ref: "#", $schema: "s", not: { "x-kubernetes-int-or-string": true } },
      true,
      true,
      ["binaryData", "binaryData"],
      expect.stringContaining("Extra inputs"),
      expect.stringContaining("valid boolean"),
      expect.stringContaining("both of its names"),
      expect.stringMatching(/kind\n\s+Field required/),
      expect.stringContaining("no model for the kind 'Map'"),
      [expect.not.stringContaining("hunter2"), expect.not.stringContaining("hunter2")],
    ]);
  });

  test("let mypy find a misspelt field, a missing one and a wrong value", () => {
    const calls = [
      'Container(name="a", image_pull_policy="Always")',
      'Container(name="a", imagePullPolicy="Always")',
      'Container(image="a")',
      'Container(name="a", image_pull_policy="Often")',
    ];
    writeFileSync(join(folder, "program.py"), ["from k8s.core_v1 import Container", ...calls, ""].join("\n"));
    const lines = [...mypy(["program.py"], folder).matchAll(/^program.py:(\d+): error: .*\[(.*)\]$/gm)];
    expect(lines.map(([, line, code]) => `${line} ${code}`)).toEqual(["3 call-arg", "4 call-arg", "5 arg-type"]);
  });

  test("run the examples in the docs", () => {
    const page = readFileSync(join(ROOT, "docs/pydantic.md"), "utf8");
    const examples = [...page.matchAll(/^```python\n([\s\S]*?)^```\n\n```text output\n([\s\S]*?)^```/gm)];
    expect(examples).not.toEqual([]);
    for (const [, code, output] of examples) {
      writeFileSync(join(folder, "example.py"), code);
      expect([python(code, folder), mypy(["example.py"], folder)]).toEqual([output, ""]);
    }
  });

  test("are narrowed to a release", () => {
    generateModels("older", folder, ["--shipped", "--kubernetes-version", "1.31"]);
    const manifest = { ...pod, spec: { ...pod.spec, hostnameOverride: "a" } };
    expectVerdicts("older", [[manifest, "spec.hostnameOverride"]], { kubernetesVersion: "1.31" });
    expectVerdicts("k8s", [[manifest]]);
  });
});

describe("users' own types", () => {
  test("keep a CRD's text as text, whatever its names", async () => {
    const attack = `"""; raise SystemExit(1) # \\N{x} \\" ''' {0} \0 \u2028 \u202e \u{1f525}\r\n# mypy: bogus\n\f"`;
    const names = [
      ..."class from None self cls list str int float model_config model_dump model_fields copy json schema".split(" "),
      ..."mro register Config Field Annotated _kube __init__ __proto__ _private $ref ref fooBar foo_bar foo-bar".split(
        " ",
      ),
      ...["from_", "9", "a b", "../up", "größe", "名前", "", attack],
    ];
    const field = (index) => ({ ...string, description: attack, default: attack, enum: [attack, `${index}`] });
    const fields = Object.fromEntries(names.map((name, index) => [name, object({ [name]: field(index) })]));
    const crds = [
      crd(object({ ...fields, z: listOf(string) }, { description: attack, required: ["self", ""] })),
      ...["None", "Field", "Literal", "Model", "my-kind"].map((kind) => crd(object({ aB: string }), { kind })),
      ...["pottery-example", "3d.example", `${"a.".repeat(120)}example`].map((group) => crd(object({}), { group })),
    ];
    generateModels("hostile", folder, [], crds);
    buildModels("hostile", folder);
    expect(mypy(["hostile"], folder)).toBe("");
    expect(
      python("from hostile.pottery_example_v1_ import KilnSpec\nprint(ascii(KilnSpec.__doc__))", folder),
    ).toContain(String.raw`"""; raise SystemExit(1) # \\N{x} \\" \'\'\' {0} \x00 \u2028 \u202e \U0001f525\n`);
    const spec = (value) => Object.fromEntries(names.map((name, index) => [name, { [name]: value(index) }]));
    expectVerdicts(
      "hostile",
      [
        [kiln(spec(() => attack))],
        [kiln(spec(String))],
        [kiln({ self: {}, "": {} })],
        [kiln({ self: {} }), "spec."],
        [kiln({ self: {}, "": {}, class_: {} }), "spec.class_"],
        ...crds.slice(1).map(({ spec }) => [{ ...kiln({}), apiVersion: `${spec.group}/v1`, kind: spec.names.kind }]),
      ],
      { kinds: await compileCrds(crds) },
    );
  });

  test("meet a CRD's keywords", async () => {
    generateModels("keywords", folder, [], [KILN_CRD]);
    buildModels("keywords", folder);
    expect(mypy(["keywords"], folder)).toBe("");
    expect(readFileSync(join(folder, "keywords/pottery_example_v1.py"), "utf8")).toContain(
      "_apimachinery.LabelSelector",
    );
    expectVerdicts("keywords", KILN_CASES, { kinds: await compileCrds([KILN_CRD]) });
  });

  test("from OpenAPI may be recursive, within a module and between two", () => {
    const ref = (name) => ({ $ref: `#/definitions/${name}` });
    const gvk = { "x-kubernetes-group-version-kind": [{ group: "pottery.example", version: "v1", kind: "Kiln" }] };
    const metadata = ref("io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta");
    const definitions = {
      "pottery.Kiln": object({ apiVersion: string, kind: string, metadata, spec: ref("class.Shelf") }, gvk),
      "pottery.Stack": listOf(ref("pottery.Stack")),
      "class.Shelf": object(
        { nextShelf: ref("class.Shelf"), kiln: ref("pottery.Kiln"), stack: ref("pottery.Stack") },
        { additionalProperties: integer },
      ),
    };
    generateModels("cyclic", folder, [], [{ swagger: "2.0", definitions }]);
    expect(python("from cyclic.class_ import Shelf\nprint(Shelf(next_shelf=Shelf()).model_dump_json())", folder)).toBe(
      '{"nextShelf":{}}\n',
    );
    buildModels("cyclic", folder);
    expect(mypy(["cyclic"], folder)).toBe("");
    const specs = [
      { nextShelf: { kiln: { spec: { stack: [[], [[]]] } } }, cups: 2 },
      { stack: [[1]] },
      { cups: "two" },
    ];
    expect(verdicts("cyclic", folder, specs.map(kiln))).toEqual([
      { faults: [], isUnchanged: true },
      { faults: ["spec.stack.0.0"] },
      { faults: ["spec.cups"] },
    ]);
  });
});
