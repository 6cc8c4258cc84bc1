import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CustomResourceDefinition } from "@kubekinds/apiextensions-v1";
import { IJSONSchemaPropsSchema } from "@kubekinds/apiextensions-v1/zod";
import { IObjectMetaSchema } from "@kubekinds/apimachinery/zod";
import { IDeploymentSchema, IDeploymentSpecSchema } from "@kubekinds/apps-v1/zod";
import { IRolloutSchema } from "@kubekinds/argo-rollouts/zod";
import { Pod } from "@kubekinds/core-v1";
import { IConfigMapSchema, IContainerSchema, IPodSchema, IPodTemplateSpecSchema } from "@kubekinds/core-v1/zod";
import { build } from "esbuild";
import { compileCrds } from "kubekinds/crd";
import { describe, expect, onTestFinished, test } from "vitest";
import * as z from "zod";
import { configMap, deployment, rollout } from "./support/objects.js";
import { ROOT, SNAPSHOTS, scratchFolder } from "./support/paths.js";
import { compile, generate, RESOLUTIONS } from "./support/programs.js";
import { shippedZodSchemas, zodUnderAjv } from "./support/schemas.js";
import { KILN_CASES, KILN_CRD, SHIPPED_CASES } from "./support/shape-cases.js";

const schemaOf = await shippedZodSchemas();
const faults = (schema, value) =>
  (schema.safeParse(value).error?.issues ?? []).map(({ path, keys = [] }) => [...path, ...keys].join("."));

/** A fault may be reported below the place that the row names. What passes comes back as `parse` of a class gives it. */
function expectVerdict(schema, [manifest, fault], type) {
  const title = JSON.stringify(manifest);
  const places = faults(schema, manifest).map((place) => (place.startsWith(`${fault}.`) ? fault : place));
  expect([...new Set(places)], title).toEqual(fault ? [fault] : []);
  if (fault) return;
  const expected = title.includes("null") ? type.parse(manifest, { level: "schema" }).toJSON() : manifest;
  expect(schema.parse(manifest), title).toStrictEqual(JSON.parse(JSON.stringify(expected)));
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

test("the shipped kinds refuse what is wrong, and give back the rest", () => {
  const types = { Pod, CustomResourceDefinition };
  for (const row of SHIPPED_CASES) expectVerdict(schemaOf(row[0]), row, types[row[0].kind]);
});

test("a user's CRD compiles, and gets the same verdicts", async () => {
  const folder = scratchFolder(onTestFinished);
  expect(generate(folder, [KILN_CRD], "--target", "zod").status).toBe(0);
  const options = [...RESOLUTIONS.nodenext, "--declaration", "--noUnusedLocals"];
  expect(compile(["out/pottery.example/v1/zod.ts"], folder, options)).toBe("");
  const { IKilnSchema, IKilnSpecSchema } = await import(join(folder, "out/pottery.example/v1/zod.js"));
  const [Kiln] = await compileCrds([KILN_CRD]);
  for (const row of KILN_CASES) expectVerdict(IKilnSchema, row, Kiln);
  expect(zodUnderAjv(IKilnSchema, "Kiln")(KILN_CASES.find(([, fault]) => !fault)[0])).toBe(true);

  // The CRD's oneOf speaks of the whole object, so it does not hold for a part of it.
  const either = IKilnSpecSchema.shape.either.unwrap();
  expect([faults(either, {}), faults(either.pick({ aA: true }), {})]).toEqual([[""], []]);
});

describe("composition", () => {
  test("a field of another package's type is that package's schema", () => {
    expect(IDeploymentSpecSchema.shape.template).toBe(IPodTemplateSpecSchema);
    expect(IDeploymentSchema.shape.metadata.unwrap()).toBe(IObjectMetaSchema);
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

  test("a field has the methods of its interface's type, whatever the server demands of it", () => {
    expect(faults(IContainerSchema.shape.name.min(2), "a")).toEqual([""]);
    // The interface has `spec` optional, and the server insists on it.
    expect(IDeploymentSchema.shape.spec.unwrap()).toBe(IDeploymentSpecSchema);
    expect(faults(IDeploymentSchema, { ...deployment, spec: undefined })).toEqual(["spec"]);
    expect(faults(IDeploymentSchema.partial(), {})).toEqual([]);
    // The interface has a condition's `type` required, and the server does not look.
    const condition = IPodSchema.shape.status.unwrap().shape.conditions.unwrap().element;
    expect([condition.parse({ type: null }), faults(condition.shape.type.max(1), "Ready")]).toStrictEqual([{}, [""]]);
  });

  test("types and fields have descriptions", () => {
    expect(IContainerSchema.description).toMatch(/container/);
    expect(IContainerSchema.shape.image.description).toMatch(/image name/i);
    expect(z.toJSONSchema(IContainerSchema).properties.name.description).toMatch(/name of the container/i);
  });

  test("an enum passes the empty string that means unset, and does not offer it", () => {
    const requirement = IDeploymentSpecSchema.shape.selector.shape.matchExpressions.unwrap().element;
    expect(IContainerSchema.shape.imagePullPolicy.parse("")).toBe("");
    for (const schema of [IContainerSchema.shape.imagePullPolicy, requirement.shape.operator]) {
      expect(schema.safeParse("Often").error.issues[0].message).toMatch(/one of ("\w+"\|?)+$/);
    }
  });

  test("null comes back as the server reads it", () => {
    const metadata = { name: "a", creationTimestamp: null, labels: { tier: null }, finalizers: [null] };
    expect(IObjectMetaSchema.parse(metadata)).toStrictEqual({ name: "a", labels: { tier: "" }, finalizers: [""] });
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

test.each(SNAPSHOTS)("each kind of $name has a Standard JSON Schema that Ajv compiles", async ({ name, types }) => {
  const schemas = await import(`@kubekinds/${name}/zod`);
  for (const [type, { kind }] of Object.entries(types).filter(([, { kind }]) => kind?.plural))
    expect(zodUnderAjv(schemas[`I${type}Schema`], type).schema.properties.kind.const).toBe(kind.kind);
});

test("in Ajv, the text of a quantity, a time and bytes is checked", () => {
  const [isContainer, isConfigMap] = [IContainerSchema, IConfigMapSchema].map((schema) => zodUnderAjv(schema, ""));
  const asks = (cpu) => isContainer({ name: "web", resources: { limits: { cpu } } });
  const holds = (a) => isConfigMap({ ...configMap, binaryData: { a } });
  const createdAt = (creationTimestamp) => isConfigMap({ ...configMap, metadata: { name: "a", creationTimestamp } });
  expect([asks("500m"), asks(2), holds("YQ=="), createdAt("2025-01-31T08:00:00Z")]).not.toContain(false);
  expect([asks("half"), holds("a"), createdAt("noon")]).not.toContain(true);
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
    expect(outputFiles[0].text.match(/\b(?:struct|value)\d*\(\(\) => /g)).toHaveLength(6);
    expect(outputFiles[0].text).toContain("binaryData:");
  });

  test("argo-rollouts/zod's declarations, with the interfaces that they name, are under 100 KB", () => {
    const read = (name) => readFileSync(join(ROOT, "packages/argo-rollouts/dist/types/generated", name));
    expect(read("zod.d.ts").toString()).toContain("IRolloutSchema: kube.ObjectSchema<types.IRollout>");
    expect(read("zod.d.ts").length + read("types.d.ts").length).toBeLessThan(100_000);
  });
});
