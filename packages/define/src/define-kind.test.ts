import { IConditionSchema, IQuantitySchema } from "@kubekinds/apimachinery/zod";
import { IContainerSchema, IPodTemplateSpecSchema } from "@kubekinds/core-v1/zod";
import {
  atomic,
  DefinitionError,
  defineKind,
  immutable,
  listKeys,
  listSet,
  maxProperties,
  rule,
} from "@kubekinds/define";
import { check, merge } from "kubekinds";
import { createCluster } from "kubekinds/cluster";
import { describe, expect, test } from "vitest";
import * as z from "zod";

const site = (options) => defineKind({ apiVersion: "example.com/v1", kind: "Site", ...options });
const withField = (field) => site({ spec: z.object({ field }) });
const schemaOf = (Kind) => Kind.crd.spec.versions[0].schema.openAPIV3Schema;
const object = (spec, rest) => ({
  apiVersion: "example.com/v1",
  kind: "Site",
  metadata: { name: "shop" },
  spec,
  ...rest,
});
const fieldsOf = (issues) => issues.map(({ field }) => field);

async function faultsOf(defining) {
  const error = await defining.then(
    () => undefined,
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(DefinitionError);
  return error.faults.map(({ field, message }) => `${field}: ${message}`);
}

describe("the class", () => {
  test("is like a generated one", async () => {
    const Site = await site({
      spec: z.object({ ports: z.array(z.object({ name: z.string(), port: z.int() })).check(listKeys("name")) }),
    });
    const shop = new Site({ metadata: { name: "shop" }, spec: { ports: [{ name: "a", port: 1 }] } });
    expect([Site.name, Site.plural, Site.namespaced, Site.is(shop), check(shop)]).toEqual([
      "Site",
      "sites",
      true,
      true,
      [],
    ]);
    expect(Site.parse(shop.toJSON())).toBeInstanceOf(Site);
    expect(merge(shop, { spec: { ports: [{ name: "b", port: 2 }] } }).spec.ports).toHaveLength(2);
    expect(check(Site.crd)).toEqual([]);
  });

  test.each([
    ["Policy", "policies"],
    ["Gateway", "gateways"],
    ["Class", "classes"],
    ["Mesh", "meshes"],
  ])("%s has the plural %s", async (kind, plural) => {
    expect((await site({ kind, scope: "Cluster" })).crd.metadata.name).toBe(`${plural}.example.com`);
  });

  test("a cluster gives it defaults, a status and a scale", async () => {
    const Site = await site({
      spec: z.object({ replicas: z.int32().default(2), tls: z.object({ on: z.boolean().default(true) }).prefault({}) }),
      status: z.object({ replicas: z.int32() }),
      scale: { specReplicasPath: ".spec.replicas", statusReplicasPath: ".status.replicas" },
    });
    const cluster = await createCluster({ kinds: [Site] });
    const path = "/apis/example.com/v1/namespaces/default/sites";
    const { body } = await cluster.request("POST", path, { body: object({}, { status: { replicas: 1 } }) });
    expect([body.spec, body.status]).toEqual([{ replicas: 2, tls: { on: true } }, undefined]);
    expect((await cluster.request("GET", `${path}/shop/scale`)).body.spec).toEqual({ replicas: 2 });
  });
});

const git = z.object({ via: z.literal("git"), url: z.string(), depth: z.int().min(1).optional() });
const oci = z.object({ via: z.literal("oci"), ref: z.string(), depth: z.int().min(5).optional() });

test.each([
  ["a bound with a fraction", z.number().min(0.5).lt(2.5), [0.5, 1, 2, 2.4], [0, 0.4, 2.5, 3]],
  ["a negative one", z.number().gt(-0.5).max(1e30), [0, -0.4, 7], [-0.5, -1, 1e31]],
  ["an integer", z.int().gt(0.5).multipleOf(2).multipleOf(3), [6], [0, 2, 6.5, 6 * 2 ** 53]],
  ["an int32", z.int32(), [2 ** 31 - 1], [2 ** 31]],
  ["two limits on a length", z.string().max(9).length(2), ["ab", "😀😀"], ["a", "abc"]],
  ["a nullable enum", z.enum(["a", "b"]).nullable(), ["a", null], ["c"]],
  ["an enum of numbers", z.literal([1, 1.5]), [1, 1.5], [1.7, 2]],
  ["an integer or a word", z.union([z.int32().min(1), z.literal("a.b")]), [1, "a.b"], [0, "aXb", 1.5]],
  [
    "an integer or two words",
    z
      .int()
      .min(1)
      .or(z.literal("a"))
      .or(z.literal(["b", 0])),
    [0, 1, "a", "b"],
    [-1, "c"],
  ],
  ["a quantity or a word", z.union([IQuantitySchema, z.literal("auto")]), [1, "1Gi", "auto"], ["1GB"]],
  [
    "nullable enums in a union",
    z.union(["x", "y"].map((tag) => z.object({ t: z.literal(tag), v: z.enum([tag]).nullable() }))),
    [
      { t: "x", v: null },
      { t: "y", v: "y" },
    ],
    [{ t: "x", v: "y" }],
  ],
  [
    "one field or another",
    z.union([
      z.object({ a: z.int(), b: z.never().optional() }),
      z.object({ a: z.never().optional(), b: z.int().nullable() }),
    ]),
    [{ a: 1 }, { b: null }],
    [{}, { a: 1, b: 1 }, { a: 1, b: null }],
  ],
  [
    "keys with a title",
    z.partialRecord(z.enum(["a"]).meta({ title: "Key" }), z.hex()),
    [{ a: "0f" }],
    [{ b: "0f" }, { a: "x" }],
  ],
  ["a barred field", z.looseObject({ a: z.never().optional() }), [{ b: 1 }], [{ a: 1 }]],
  [
    "keys of a union",
    z.array(z.discriminatedUnion("via", [git, oci])).check(listKeys("via")),
    [[{ via: "oci", ref: "" }]],
    [
      [
        { via: "oci", ref: "" },
        { via: "oci", ref: "a" },
      ],
    ],
  ],
  ["a secure URL", z.url({ protocol: /^https$/ }), ["https://a"], ["http://a", "https://"]],
  ["a compiled schema", z.compile(z.string().check(rule("self != 'x'"))), ["y"], ["x"]],
  ["a dot and a space", z.string().regex(/^.\s\S$/), ["a\u00a0b", "a\vb"], ["\r b", "a \u2028"]],
  ["the flag i", z.string().regex(/^[a-k]é$/i), ["KÉ"], ["\u212aé"]],
  ["lookaheads", z.string().regex(/^(?=.*\d)(?!x)\w+$/), ["a1"], ["a", "x1", "1-"]],
  ["a time", z.iso.datetime(), ["2025-01-31T08:00:00Z"], ["2025-01-31t08:00:00z", "2025-01-31T08:00:00+01:00", []]],
  ["a URL", z.httpUrl(), ["https://example.com/a"], ["ftp://example.com", "/a", "http://localhost"]],
  ["a record", z.record(z.string(), z.int()).check(maxProperties(1)), [{}, { a: 1 }], [{ a: "1" }, { a: 1, b: 2 }]],
  [
    "a record with listed keys",
    z.record(z.enum(["a", "b"]), z.int()),
    [{ a: 1, b: 1 }],
    [{ a: 1 }, { a: 1, b: 1, c: 1 }],
  ],
  ["free-form data", z.looseObject({ a: z.json() }), [{ a: null, b: { c: 1 } }], [{}]],
  ["a set", z.array(z.string()).check(listSet()), [["a", "b"]], [["a", "a"]]],
  [
    "keys with a default",
    z.array(z.object({ id: z.int().default(1) })).check(listKeys("id")),
    [[{}, { id: 2 }]],
    [[{}, { id: 1 }]],
  ],
  ["a rule", z.object({ a: z.int(), b: z.int().default(5) }).check(rule("self.a < self.b")), [{ a: 4 }], [{ a: 5 }]],
  [
    "a discriminated union",
    z.discriminatedUnion("via", [git, oci]),
    [
      { via: "git", url: "", depth: 1 },
      { via: "oci", ref: "" },
    ],
    [
      { via: "git", ref: "" },
      { via: "oci", ref: "", depth: 1 },
    ],
  ],
  [
    "a core type",
    IConditionSchema.pick({ lastTransitionTime: true }),
    [{ lastTransitionTime: "2025-01-31T08:00:00Z" }],
    [{ lastTransitionTime: "noon" }],
  ],
])("Zod and the class agree on %s", async (_title, field, valid, invalid) => {
  const Site = await withField(field);
  const verdicts = (value) => [field.safeParse(value).success, Site.check(object({ field: value })).length === 0];
  for (const value of valid) expect(verdicts(value), JSON.stringify(value)).toEqual([true, true]);
  for (const value of invalid) expect(verdicts(value), JSON.stringify(value)).toEqual([false, false]);
});

test("a fault in a discriminated union is told first of the form that was meant", async () => {
  const Site = await withField(z.discriminatedUnion("via", [git, oci]));
  const reasonOf = (field) => /forms: (.*?); or /.exec(Site.check(object({ field }))[0].message)?.[1];
  expect([{ via: "oci" }, { via: "oci", ref: "", url: "" }].map(reasonOf)).toEqual([
    "ref is required",
    "url must be left out",
  ]);
});

test("descriptions, merging and columns reach the CRD", async () => {
  const Site = await site({
    description: "A site.",
    spec: z.object({
      at: z.iso.datetime().describe("When.").optional(),
      size: z.int().meta({ title: "Size", deprecated: true, id: "size" }),
      tags: z.record(z.string(), z.string()).check(atomic()),
    }),
    printerColumns: [
      ".spec.at",
      ".spec.size",
      '.metadata.ownerReferences[?(@.kind=="a]")].name',
      ".metadata.creationTimestamp",
    ].map((jsonPath) => ({
      name: "A",
      jsonPath,
    })),
  });
  expect(schemaOf(Site).description).toBe("A site.");
  expect(schemaOf(Site).properties.spec.properties).toMatchObject({
    at: { description: "When.", format: "date-time" },
    size: { title: "Size", description: "Deprecated." },
    tags: { "x-kubernetes-map-type": "atomic" },
  });
  expect(Site.crd.spec.versions[0].additionalPrinterColumns.map(({ type }) => type)).toEqual([
    "date",
    "integer",
    "string",
    "date",
  ]);
});

describe("our own schemas", () => {
  test("keep their list keys, and three pod templates fit in kubectl apply", async () => {
    const template = IPodTemplateSpecSchema;
    const Site = await site({ spec: z.object({ template, second: template.optional(), third: template.optional() }) });
    const { metadata, spec } = schemaOf(Site).properties.spec.properties.template.properties;
    const { ports, env } = spec.properties.containers.items.properties;
    expect(spec.properties.containers["x-kubernetes-list-map-keys"]).toEqual(["name"]);
    expect([ports["x-kubernetes-list-map-keys"], ports.items.properties.protocol.default]).toEqual([
      ["containerPort", "protocol"],
      "TCP",
    ]);
    expect(env.items.properties.valueFrom.properties.secretKeyRef["x-kubernetes-map-type"]).toBe("atomic");
    expect(spec.properties.nodeSelector["x-kubernetes-map-type"]).toBe("atomic");
    expect(metadata.properties.finalizers["x-kubernetes-list-type"]).toBe("set");
    expect(check(Site.crd, { apply: "client" })).toEqual([]);
  });

  test("keep them when they are taken apart", async () => {
    const spec = z.object({
      env: IContainerSchema.shape.env.unwrap().max(5),
      main: IContainerSchema.pick({ ports: true }).partial(),
    });
    const { env, main } = schemaOf(await site({ spec })).properties.spec.properties;
    expect([env.maxItems, env["x-kubernetes-list-type"], main.properties.ports["x-kubernetes-list-type"]]).toEqual([
      5,
      "map",
      "map",
    ]);
  });
});

describe("an immutable field", async () => {
  const fixed = z.string().max(9).check(immutable());
  const Site = await site({
    spec: z.object({
      zone: fixed,
      disk: z.object({ "storage-class": fixed.optional(), size: z.int().optional() }).optional(),
      ports: z
        .array(z.object({ name: z.string(), mode: fixed.optional() }))
        .max(9)
        .check(listKeys("name"))
        .optional(),
    }),
    status: z.object({ id: fixed.optional() }),
  });
  const disk = { "storage-class": "fast" };
  test.each([
    [{}, { zone: "b" }, ["spec.zone"]],
    [{ disk }, { disk: { ...disk, size: 1 } }, []],
    [{ disk }, {}, ["spec.disk.storage-class"]],
    [{}, { disk }, ["spec.disk.storage-class"]],
    [{}, { disk: { size: 1 } }, []],
    [{ ports: [{ name: "a", mode: "x" }] }, { ports: [{ name: "a" }] }, ["spec.ports[0].mode"]],
    [{ ports: [{ name: "a", mode: "x" }] }, { ports: [{ name: "b" }] }, []],
  ])("from %j to %j is refused at %j", (before, after, fields) => {
    const previous = object({ zone: "a", ...before });
    expect(fieldsOf(Site.check(object({ zone: "a", ...after }), { previous }))).toEqual(fields);
  });

  test("of a status can be set once", async () => {
    const cluster = await createCluster({ kinds: [Site], objects: [object({ zone: "a" })] });
    const statuses = [];
    for (const id of ["a", "a", "b", null]) {
      const request = { contentType: "application/merge-patch+json", body: { status: { id } } };
      statuses.push(
        (await cluster.request("PATCH", "/apis/example.com/v1/namespaces/default/sites/shop/status", request)).status,
      );
    }
    expect(statuses).toEqual([200, 200, 422, 422]);
  });
});

describe("several versions", () => {
  const spec = z.object({
    image: z.string(),
    size: z.int().optional(),
    tier: z.enum(["a"]).check(immutable()).optional(),
  });
  const status = z.object({ ready: z.boolean() });

  test("each served one has a class, and what it leaves out is as in the stored one", async () => {
    const versions = { v1beta1: { deprecated: "use v1" }, v1alpha1: { served: false, spec: z.object({}) } };
    const Site = await site({ spec, status, versions });
    const [stored, old, oldest] = Site.crd.spec.versions;
    expect(old).toEqual({ ...stored, name: "v1beta1", storage: false, deprecated: true, deprecationWarning: "use v1" });
    expect([stored.storage, oldest.served, Object.keys(Site.versions)]).toEqual([true, false, ["v1beta1"]]);
    const shop = new Site.versions.v1beta1({ metadata: { name: "shop" }, spec: { image: "a" } });
    expect([shop.apiVersion, check(shop).map(({ code }) => code)]).toEqual(["example.com/v1beta1", ["deprecated"]]);
  });

  test("an order or a title is no difference, and a version can do without an option", async () => {
    const [a, b] = [z.enum(["x", "y"]), z.int32()];
    const scale = { specReplicasPath: ".spec.b", statusReplicasPath: ".status.b" };
    const versions = {
      v2: { spec: z.object({ b: b.meta({ title: "B" }), a: z.enum(["y", "x"]) }) },
      v0: { served: false, spec: z.object({}), status: undefined, scale: undefined },
    };
    const Site = await site({ spec: z.object({ a, b }), status: z.object({ b }), scale, versions });
    expect(Site.crd.spec.versions.map(({ subresources }) => !!subresources)).toEqual([true, true, false]);
  });

  test.each([
    [spec.extend({ more: z.string().optional() }), "spec.more: is not in v1"],
    [spec.omit({ size: true }), "spec.size: is only in v1"],
    [spec.extend({ size: z.string().optional() }), "spec.size: differs from v1 in its type"],
    [spec.extend({ tier: z.enum(["a"]).optional() }), "spec.tier: differs from v1 in its x-kubernetes-validations"],
    [spec.partial(), "spec: differs from v1 in its required"],
  ])("%#: another schema needs a webhook", async (other, fault) => {
    const versions = { v2: { spec: other } };
    expect(await faultsOf(site({ spec, versions }))).toEqual([expect.stringContaining(`versions.v2.${fault}`)]);
    const webhook = { conversionReviewVersions: ["v1"], clientConfig: { service: { namespace: "a", name: "b" } } };
    expect((await site({ spec, versions, conversion: { strategy: "Webhook", webhook } })).versions.v2.kind).toBe(
      "Site",
    );
  });
});

describe("what a CRD cannot say is an error at its path, with the way out", () => {
  const Tree = z.object({
    get child() {
      return Tree.optional();
    },
  });
  const endless = () => z.lazy(() => z.array(endless()));
  test.each([
    [z.string().transform(Number), "", "convert where the object is read"],
    [z.array(z.object({ a: z.string().refine(Boolean).optional() })), "[*].a", 'rule("…")'],
    [z.string().optional().refine(Boolean), "", 'rule("…")'],
    [z.string().trim(), "", ".regex()"],
    [z.coerce.number(), "", "stores a value as it is"],
    [z.date(), "", "z.iso.datetime()"],
    [z.null(), "", ".nullable()"],
    [z.union([z.string(), z.array(z.string())]), "", "a field of its own"],
    [z.union([git, oci.extend({ url: z.int() })]), ".url", "types string and integer"],
    [z.union([git, oci.extend({ tag: z.string().default("a") })]), ".tag", "only some forms"],
    [z.union([git.check(rule("true")), oci]), "", "state it on the union"],
    [z.record(z.email(), z.int()), "", "self.all(key"],
    [z.string().regex(/(a)\1/), "", "backreference"],
    [z.string().regex(/a{1,1001}/), "", "above 1000"],
    [z.partialRecord(z.enum(["a", "b"]).refine(Boolean), z.int()), "", "restricts its keys"],
    [z.record(z.string().regex(/a(?<!-)$/), z.int()), "", "restricts its keys"],
    [z.stringFormat("x", (text) => text === "a", { pattern: /./ }), "", 'format "x"'],
    [z.string().check(z.minLength(2, { when: () => false })), "", "condition"],
    [z.record(z.enum(["a"]).transform(String), z.int()), "", "restricts its keys"],
    [z.union([z.int(), z.null().refine(Boolean)]), "", "refinement"],
    [z.union([z.int(), undefined]), "", "Zod 4"],
    [z.int64(), "", "z.int()"],
    [z.string().check(rule("self.nope()")).default("a"), "", 'rule("self.nope()")'],
    [z.jwt(), "", '"jwt"'],
    [z.number().multipleOf(0.01), "", "smaller unit"],
    [Tree, ".child", "holds itself"],
    [endless(), "[*]".repeat(49), "schemas deep"],
    [z.int().min(1).default(0), "", "default"],
    [z.object({ a: z.int().default(1) }).default({}), "", ".prefault()"],
    [z.unknown().optional().check(immutable()), "", "immutable()"],
    [z.record(z.string(), z.object({ a: z.int().min(1).default(0) })), "[*].a", "does not fit"],
    [z.int().nullable().default(null), "", ".nullish()"],
    [z.string().default(() => crypto.randomUUID()), "", "differs each time"],
    [z.int().check(rule("self.size > 1")), "", 'rule("self.size > 1")'],
    [z.array(z.string()).check(rule("self.all(a, self.all(b, a == b))")), "", ".max()"],
    [z.array(z.object({ a: z.int().check(immutable()) })), "[*].a", "listKeys()"],
    [z.array(z.object({ a: z.int().optional() })).check(listKeys("a")), "[*].a", "default"],
    [{ type: "string" }, "", "Zod 4"],
  ])("%#", async (field, path, wayOut) => {
    const [fault, ...more] = await faultsOf(withField(field));
    expect(more).toEqual([]);
    expect(fault.slice(0, fault.indexOf(": "))).toBe(`spec.field${path}`);
    expect(fault).toContain(wayOut);
  });

  test.each([
    [{ apiVersion: "v1" }, "apiVersion"],
    [{ apiVersion: "example/v1" }, "apiVersion"],
    [{ apiVersion: "example.com/V1" }, "apiVersion"],
    [{ plural: "Sites" }, "plural"],
    [{ shortnames: ["s"] }, "shortnames"],
    [{ status: z.string() }, "status"],
    [{ rules: [{ rule: "true" }] }, "rules"],
    [{ printerColumns: [{ name: "A", jsonPath: ".metadata.creationTimeStamp" }] }, "printerColumns[0].jsonPath"],
    [
      { printerColumns: [{ name: "A", jsonPath: '.metadata.ownerReferences[?(@.knid=="A")].name' }] },
      "printerColumns[0].jsonPath",
    ],
    [{ printerColumns: [{ name: "A", jsonPath: ".metadata.finalizers[?(@" }] }, "printerColumns[0].jsonPath"],
    [{ printerColumns: [{ name: "A", jsonPath: ".metadata.name", type: "integer" }] }, "printerColumns[0].type"],
    [{ printerColumns: [{ name: "A", jsonPath: ".spec.sise" }] }, "printerColumns[0].jsonPath"],
    [{ scale: { specReplicasPath: ".spec.size", statusReplicasPath: ".status.size" } }, "scale.statusReplicasPath"],
    [{ versions: { v2: { selectableFields: [".spec.tier"] } } }, "versions.v2.selectableFields[0].jsonPath"],
  ])("%j", async (options, field) => {
    const faults = await faultsOf(site({ spec: z.object({ size: z.int() }), ...options }));
    expect(faults.map((fault) => fault.split(": ")[0])).toEqual([field]);
  });

  test("all at once", async () => {
    const spec = z.object({ a: z.date(), b: z.bigint() });
    await expect(site({ spec })).rejects.toThrow(/^Site cannot be .*\n {2}spec\.a: .*\n {2}spec\.b: /);
  });

  test("a schema that doubles at each level is refused", async () => {
    const spec = Array.from({ length: 40 }).reduce((inner) => z.object({ a: inner, b: inner }), z.boolean());
    expect(await faultsOf(site({ spec }))).toEqual([expect.stringContaining("past the limit")]);
  });
});
