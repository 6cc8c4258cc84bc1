import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { IJSONSchemaPropsSchema } from "@kubekinds/apiextensions-v1/zod";
import { IObjectMetaSchema } from "@kubekinds/apimachinery/zod";
import { IDeploymentSchema, IDeploymentSpecSchema } from "@kubekinds/apps-v1/zod";
import { IRolloutSchema } from "@kubekinds/argo-rollouts/zod";
import { IConfigMapSchema, IContainerSchema, IPodTemplateSpecSchema } from "@kubekinds/core-v1/zod";
import { build } from "esbuild";
import { describe, expect, onTestFinished, test } from "vitest";
import * as z from "zod";
import { configMap, deployment, rollout } from "./support/objects.js";
import { ROOT, SNAPSHOTS, scratchFolder } from "./support/paths.js";
import { compile, generate, RESOLUTIONS } from "./support/programs.js";
import { shippedZodSchemas } from "./support/schemas.js";
import { KILN_CASES, KILN_CRD, SHIPPED_CASES } from "./support/shape-cases.js";

const schemaOf = await shippedZodSchemas();
const faults = (schema, value) =>
  (schema.safeParse(value).error?.issues ?? []).map(({ path, keys = [] }) => [...path, ...keys].join("."));

function expectVerdict(schema, [manifest, fault]) {
  const title = JSON.stringify(manifest);
  expect([...new Set(faults(schema, manifest))], title).toEqual(fault ? [fault] : []);
  if (!fault) expect(schema.parse(manifest), title).toStrictEqual(manifest);
}

function bundle(contents, options = {}) {
  const stdin = { contents, resolveDir: join(ROOT, "test") };
  return build({ stdin, bundle: true, format: "esm", write: false, metafile: true, ...options });
}

test.each(SNAPSHOTS)("$name/zod has a schema for each type, and every one builds", async ({ name, types }) => {
  const schemas = await import(`@kubekinds/${name}/zod`);
  expect(Object.keys(schemas).sort()).toEqual(
    Object.keys(types)
      .map((type) => `I${type}Schema`)
      .sort(),
  );
  for (const [type, { properties }] of Object.entries(types)) {
    if (properties) expect(Object.keys(schemas[`I${type}Schema`].shape)).toEqual(Object.keys(properties));
  }
});

test("the shipped kinds refuse what is wrong, and give back the rest unchanged", () => {
  for (const row of SHIPPED_CASES) expectVerdict(schemaOf(row[0]), row);
});

test("a user's CRD compiles, and gets the same verdicts", async () => {
  const folder = scratchFolder(onTestFinished);
  expect(generate(folder, [KILN_CRD], "--target", "zod").status).toBe(0);
  const options = [...RESOLUTIONS.nodenext, "--declaration", "--noUnusedLocals"];
  expect(compile(["out/pottery.example/v1/zod.ts"], folder, options)).toBe("");
  const { IKilnSchema, IKilnSpecSchema } = await import(join(folder, "out/pottery.example/v1/zod.js"));
  for (const row of KILN_CASES) expectVerdict(IKilnSchema, row);

  // The CRD's oneOf speaks of the whole object, so it does not hold for a part of it.
  const either = IKilnSpecSchema.shape.either.unwrap().unwrap();
  expect([faults(either, {}), faults(either.pick({ aA: true }), {})]).toEqual([[""], []]);
});

describe("composition", () => {
  test("a field of another package's type is that package's schema", () => {
    expect(IDeploymentSpecSchema.shape.template).toBe(IPodTemplateSpecSchema);
    expect(IDeploymentSchema.shape.metadata.unwrap().unwrap()).toBe(IObjectMetaSchema);
  });

  test("pick, omit, partial and extend keep the fields' checks, and refuse unknown fields", () => {
    const picked = IContainerSchema.pick({ name: true, image: true });
    expect(faults(picked, { name: "web" })).toEqual([]);
    expect(faults(picked, { name: "web", args: [] })).toEqual(["args"]);
    expect(faults(IContainerSchema.omit({ name: true }), { image: 1 })).toEqual(["image"]);
    expect(faults(IContainerSchema, {})).toEqual(["name"]);
    expect(faults(IContainerSchema.partial(), {})).toEqual([]);
    expect(faults(IContainerSchema.extend({ team: z.string() }), { name: 1 })).toEqual(["name", "team"]);
  });

  test("a type may hold itself", () => {
    const nested = (leaf) => ({ properties: { a: { items: { allOf: [{ not: leaf }] } } } });
    expect(IJSONSchemaPropsSchema.parse(nested({ type: "string" }))).toEqual(nested({ type: "string" }));
    expect(IJSONSchemaPropsSchema.safeParse(nested({ type: 1 })).success).toBe(false);
  });

  test("Zod's own tools take the schemas", async () => {
    expect(await IRolloutSchema.parseAsync(rollout)).toEqual(rollout);
    expect(z.discriminatedUnion("kind", [IConfigMapSchema, IDeploymentSchema]).parse(deployment)).toEqual(deployment);
    expect(z.toJSONSchema(IContainerSchema)).toMatchObject({ required: ["name"], additionalProperties: false });
  });
});

test("keys that mean something to JavaScript are data like any other", () => {
  const data = JSON.parse('{"__proto__": "a", "constructor": "b"}');
  expect(Object.entries(IConfigMapSchema.parse({ ...configMap, data }).data).sort()).toEqual(Object.entries(data));
  expect(faults(IConfigMapSchema, { ...configMap, data: JSON.parse('{"__proto__": 1}') })).toEqual(["data.__proto__"]);
  expect(faults(IContainerSchema, JSON.parse('{"name": "web", "__proto__": {}}'))).toEqual(["__proto__"]);
});

test("z.infer fits every interface, both ways", () => {
  const folder = scratchFolder(onTestFinished);
  const lines = SNAPSHOTS.flatMap(({ name, types }, index) => [
    `import type * as t${index} from "@kubekinds/${name}";`,
    `import type * as s${index} from "@kubekinds/${name}/zod";`,
    ...Object.entries(types).map(([type, { properties }]) => {
      const [declared, inferred] = [`t${index}.I${type}`, `z.infer<typeof s${index}.I${type}Schema>`];
      // Zod infers an object with no fields as a record, which no interface fits.
      const back = properties && Object.keys(properties).length === 0 ? "" : `Fits<${declared}, ${inferred}>`;
      return `export type T${index}${type} = [Fits<${inferred}, ${declared}>, ${back}];`;
    }),
  ]);
  const head = `import type * as z from "zod";
    import { IContainerSchema } from "@kubekinds/core-v1/zod";
    type Fits<Narrow extends Wide, Wide> = [Narrow, Wide];
    const picked = IContainerSchema.pick({ name: true }).parse({});
    picked.name.length;
    // @ts-expect-error
    picked.image;
    // @ts-expect-error
    IContainerSchema.parse({}).image.length;`;
  writeFileSync(join(folder, "fits.ts"), [head, ...lines].join("\n"));
  expect(compile(["fits.ts"], folder, [...RESOLUTIONS.nodenext, "--noEmit"])).toBe("");
});

describe("weight", () => {
  test("no main entry reaches zod", async () => {
    const reachesZod = async (entries) => {
      const contents = entries.map((entry, index) => `export * as m${index} from "${entry}";`).join("\n");
      const { metafile } = await bundle(contents, { platform: "node" });
      return Object.keys(metafile.inputs).some((path) => path.includes("/zod/"));
    };
    expect(await reachesZod(["@kubekinds/core-v1/zod"])).toBe(true);
    expect(await reachesZod(["kubekinds", ...SNAPSHOTS.map(({ name }) => `@kubekinds/${name}`)])).toBe(false);
  });

  test("a bundle holds only the schemas that it reaches", async () => {
    const { outputFiles } = await bundle('export { IConfigMapSchema } from "@kubekinds/core-v1/zod";', {
      external: ["zod"],
    });
    // ConfigMap, ObjectMeta, ManagedFieldsEntry, OwnerReference, FieldsV1 and Time.
    expect(outputFiles[0].text.match(/\b(?:object|value)\d*\(\(\) => /g)).toHaveLength(6);
    expect(outputFiles[0].text).toContain("binaryData:");
  });

  test("argo-rollouts/zod's declarations, with the interfaces that they name, are under 100 KB", () => {
    const read = (name) => readFileSync(join(ROOT, "packages/argo-rollouts/dist/types/generated", name));
    expect(read("zod.d.ts").toString()).toContain("IRolloutSchema: kube.ObjectSchema<types.IRollout>");
    expect(read("zod.d.ts").length + read("types.d.ts").length).toBeLessThan(100_000);
  });
});
