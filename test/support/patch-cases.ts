// Writes to one object, with what each must give. They are played on the cluster for tests, and on a real server.
import { expect } from "vitest";
import { crd, integer, listOf, object, string } from "./crds.js";
import { deployment } from "./objects.js";
import { CONFIG_MAPS, DEPLOYMENTS, KILNS } from "./test-cluster.js";

const shelf = object({ name: string, side: { ...string, default: "front" }, pots: integer }, { required: ["name"] });
export const KILN_CRD = crd(
  object({
    door: object({ lock: string }),
    size: object({ width: integer, depth: integer }, { "x-kubernetes-map-type": "atomic" }),
    rooms: { type: "object", additionalProperties: object({ heat: integer }) },
    shelves: listOf(shelf, { "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["side", "name"] }),
    glazes: listOf(string, { "x-kubernetes-list-type": "set" }),
    notes: { type: "object", "x-kubernetes-preserve-unknown-fields": true },
  }),
  { versions: ["v1", "v2"] },
);

const TARGETS = {
  ConfigMap: [CONFIG_MAPS, "v1"],
  Deployment: [DEPLOYMENTS, "apps/v1"],
  Kiln: [KILNS, "pottery.example/v1"],
};
const CONTENT_TYPES = {
  apply: "application/apply-patch+yaml",
  json: "application/json-patch+json",
  merge: "application/merge-patch+json",
  strategic: "application/strategic-merge-patch+json",
};

const LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";
const recorded = (data) => JSON.stringify({ apiVersion: "v1", data, kind: "ConfigMap", metadata: { name: "other" } });
const web = (more) => ({ spec: { ...deployment.spec, ...more } });
const pod = (spec) => ({ spec: { template: { spec } } });
const env = (...names) => pod({ containers: [{ name: "web", env: names.map((name) => ({ name })) }] });
const having = (key, more) => ({ matchExpressions: [{ key, operator: "Exists", ...more }] });
const scale = (replicas) => ({ apiVersion: "autoscaling/v1", kind: "Scale", spec: { replicas } });
const ENV = "spec.template.spec.containers.0.env";
const items = (...names) => names.map((name) => ({ name }));

/**
 * A step is `verb manager [option]`, a body, and what must then hold: a `code`, the `conflicts`, the values at dotted paths,
 * and under `owns` the fields of each manager.
 */
export const CASES = [
  [
    "a field that two appliers share stays until both let go",
    "ConfigMap",
    ["apply a", { data: { x: "1", y: "1" } }, { code: 201 }],
    ["apply b", { data: { x: "1" } }, { owns: { a: "data/x data/y", b: "data/x" } }],
    ["apply a", {}, { data: { x: "1" }, owns: { b: "data/x" } }],
    ["apply b", {}, { data: undefined, owns: {} }],
  ],
  [
    "an apply conflicts unless it is forced, and any other write takes the field",
    "ConfigMap",
    ["create a", { data: { x: "1", y: "1" } }, { owns: { a: "data data/x data/y" } }],
    ["apply b", { data: { x: "2", y: "2" } }, { code: 409, conflicts: [".data.x", ".data.y"] }],
    ["apply b force", { data: { x: "2" } }, { owns: { a: "data data/y", b: "data/x" } }],
    ["merge c", { data: { x: "3", y: null } }, { owns: { a: "data", c: "data/x" } }],
  ],
  [
    "managers that a client has cleared come back with the next apply",
    "ConfigMap",
    ["create a", { data: { x: "1" } }],
    ["merge a", { metadata: { managedFields: [{ manager: "unreadable" }] } }, { owns: { a: "data data/x" } }],
    ["merge a", { metadata: { managedFields: [{}] } }, { owns: {} }],
    ["merge a", { data: { y: "1" } }, { owns: {} }],
    ["apply b", { metadata: { managedFields: [] } }, { code: 400 }],
    ["apply b", { data: { z: "1" } }, { owns: { b: "data/z", "before-first-apply": "data data/x data/y" } }],
  ],
  [
    "the oldest of more than ten updaters become one",
    "ConfigMap",
    ["create a", { data: { a: "1" } }],
    ...[..."bcdefghijk"].map((name) => [`merge ${name}`, { data: { [name]: "1" } }]),
    [
      "merge l",
      { data: { l: "1" } },
      {
        owns: {
          "ancient-changes": "data data/a data/b data/c",
          ...Object.fromEntries([..."defghijkl"].map((name) => [name, `data/${name}`])),
        },
      },
    ],
  ],
  [
    "kubectl may take what it last applied on the client's side",
    "ConfigMap",
    [
      "create client",
      { metadata: { annotations: { [LAST_APPLIED]: recorded({ x: "1" }) } }, data: { x: "1", y: "1" } },
    ],
    ["apply flux", { data: { x: "2" } }, { code: 409, conflicts: [".data.x"] }],
    ["apply kubectl", { data: { x: "2", y: "2" } }, { code: 409, conflicts: [".data.y"] }],
    [
      "apply kubectl",
      { data: { x: "<" } },
      {
        "metadata.annotations": {
          [LAST_APPLIED]: expect.stringMatching(/^{"apiVersion":"v1","data":{"x":"\\u003c"}.*\n$/),
        },
      },
    ],
  ],
  [
    "an apply takes no manifest that its schema does not describe",
    "Deployment",
    ["apply a", web({ replica: 1 }), { code: 500 }],
    ["apply a", web({ replicas: "1" }), { code: 500 }],
    ["apply a", env("A", "A"), { code: 500 }],
    ["apply a", { kind: "Pod" }, { code: 400 }],
    ["apply a", web({ replicas: 2 ** 32 + 3 }), { "spec.replicas": 3 }],
  ],
  [
    "items merge by key, and those that repeat one are owned together",
    "Deployment",
    ["apply a", web()],
    ["apply b", env("A", "B")],
    ["apply c", env("C", "A"), { [ENV]: items("C", "A", "B") }],
    ["apply b", env("B"), { [ENV]: items("C", "A", "B") }],
    ["json d", [{ op: "add", path: "/spec/template/spec/containers/0/env/-", value: { name: "B", value: "1" } }]],
    ["apply b", env("B"), { code: 409, conflicts: ['.spec.template.spec.containers[name="web"].env[name="B"]'] }],
    ["apply b force", env("B"), { [ENV]: items("C", "A", "B") }],
  ],
  [
    "an empty list inside an atomic list counts as a change to it",
    "Deployment",
    ["apply a", web({ selector: having("app") })],
    ["merge b", { spec: { selector: { matchLabels: {} } } }],
    ["apply a", web({ selector: having("other") }), { code: 422 }],
    ["merge b", { spec: { selector: having("app", { values: [] }) } }, { "spec.selector": having("app") }],
    ["apply a", web({ selector: having("other") }), { code: 409, conflicts: [".spec.selector"] }],
  ],
  [
    "the status and the scale have managers of their own",
    "Deployment",
    ["apply a", { ...web({ replicas: 2 }), status: { replicas: 1 } }],
    [
      "apply b status",
      { spec: { replicas: 9 }, status: { replicas: 2 } },
      { "spec.replicas": 2, "status.replicas": 2 },
    ],
    ["apply c scale", scale(3), { code: 409, conflicts: [".spec.replicas"] }],
    ["merge c scale", scale(3), { "spec.replicas": 3 }],
    ["apply a", web({ replicas: 2 }), { code: 409, conflicts: [".spec.replicas"] }],
    ["apply a", web(), { "spec.replicas": 3 }],
  ],
  [
    "a strategic merge patch follows its directives",
    "Deployment",
    ["create a", web()],
    ["strategic a", env("A", "B", "C")],
    ["strategic a", env("D", "B"), { [ENV]: items("D", "A", "B", "C") }],
    [
      "strategic a",
      pod({
        containers: [{ name: "web", "$setElementOrder/env": items("C", "D"), env: [{ name: "A", $patch: "delete" }] }],
      }),
      { [ENV]: items("B", "C", "D") },
    ],
    [
      "strategic a",
      pod({
        containers: [
          { name: "web", "$setElementOrder/env": items("E"), env: [{ name: "B", $patch: "delete" }, { name: "E" }] },
        ],
      }),
      { [ENV]: items("C", "D", "E") },
    ],
    ["strategic a", { spec: { strategy: { $retainKeys: [], type: "Recreate" } } }, { code: 400 }],
    [
      "strategic a",
      { spec: { strategy: { $retainKeys: ["type"], type: "Recreate" } } },
      { "spec.strategy": { type: "Recreate" } },
    ],
    ["strategic a", { spec: { strategy: { $patch: "merge" } } }, { code: 500 }],
    ["strategic a", pod({ containers: [{ image: "web:2" }] }), { code: 500 }],
    [
      "strategic a",
      pod({ nodeSelector: { $patch: "replace", a: "b" } }),
      { "spec.template.spec.nodeSelector": undefined },
    ],
  ],
  [
    "a bad patch gets the server's code",
    "ConfigMap",
    ["create a", { data: { x: "1" } }],
    ["json a", { data: {} }, { code: 400 }],
    ["json a", [{ op: 1 }], { code: 400 }],
    ["json a", [{ op: "test", path: "/data/x", value: "2" }], { code: 422 }],
    ["json a", Array(10_001).fill({ op: "test", path: "/data/x", value: "1" }), { code: 413 }],
    ["merge a", [], { code: 400 }],
    ["merge a", { data: { x: 1 } }, { code: 422 }],
  ],
  [
    "a custom resource is owned as its CRD says",
    "Kiln",
    [
      "apply a",
      { spec: { size: { width: 1 }, rooms: { east: { heat: 1 } }, glazes: ["<"], notes: { a: { b: [1] } } } },
      {
        owns: {
          a: 'spec/glazes/"\\u003c" spec/notes/a spec/notes/a/b spec/rooms/east spec/rooms/east/heat spec/size',
        },
      },
    ],
    ["apply b v2", { spec: { size: { depth: 1 } } }, { code: 409, conflicts: [".spec.size"] }],
    ["apply b v2", { spec: { glazes: ["ash"], shelves: items("top") } }, { "spec.glazes": ["<", "ash"] }],
    [
      "apply a",
      {},
      {
        spec: { glazes: ["ash"], shelves: [{ name: "top", side: "front" }] },
        owns: {
          b: 'spec/glazes/"ash" spec/shelves/{"name":"top","side":"front"} spec/shelves/{"name":"top","side":"front"}/name',
        },
      },
    ],
  ],
  [
    "an apply prunes no null from a custom resource",
    "Kiln",
    ["apply a", { spec: { door: null } }, { code: 422 }],
    ["apply a", { spec: { door: { lock: "a" }, notes: { a: null } } }, { "spec.notes": { a: null } }],
    ["apply a", { spec: { door: {} } }, { code: 422 }],
    ["merge a", { spec: { door: { lock: null } } }, { "spec.door": {} }],
  ],
];

function membersOf(set, path = []) {
  const elements = Object.keys(set).filter((element) => element !== ".");
  const below = elements.flatMap((element) => membersOf(set[element], [...path, element.slice(2)]));
  return elements.length === 0 || set["."] ? [path.join("/"), ...below] : below;
}

/** `send` takes a method, a path, a body and its content type. */
export async function play([title, kind, ...steps], send) {
  const name = title.toLowerCase().replace(/[^a-z]+/g, "-");
  const [collection, apiVersion] = TARGETS[kind];
  for (const [index, [request, given, expected = {}]] of steps.entries()) {
    const [verb, manager, option] = request.split(" ");
    const inVersion = (text) => (option === "v2" ? text.replace("/v1", "/v2") : text);
    const subresource = option === "status" || option === "scale" ? `/${option}` : "";
    const path = inVersion(verb === "create" ? collection : `${collection}/${name}${subresource}`);
    const query = `?fieldManager=${manager}${option === "force" ? "&force=true" : ""}`;
    const whole = { apiVersion: inVersion(apiVersion), kind, ...given, metadata: { name, ...given.metadata } };
    const body = verb === "create" || verb === "apply" ? whole : given;
    const reply = await send(verb === "create" ? "POST" : "PATCH", path + query, body, CONTENT_TYPES[verb]);

    const stored = (await send("GET", `${collection}/${name}`)).body;
    const entries = stored.metadata.managedFields ?? [];
    const found = {
      code: reply.status,
      conflicts: reply.body.details?.causes?.map(({ field }) => field).sort(),
      owns: Object.fromEntries(entries.map(({ manager, fieldsV1 }) => [manager, membersOf(fieldsV1).sort().join(" ")])),
    };
    const at = (key) => (key in found ? found[key] : key.split(".").reduce((value, step) => value?.[step], stored));
    const wanted = { code: expect.toSatisfy((code) => code < 300), ...expected };
    const actual = Object.fromEntries(Object.keys(wanted).map((key) => [key, at(key)]));
    expect(actual, `step ${index + 1}: ${reply.body.message}`).toEqual(wanted);
  }
}
