import { Deployment as PlainDeployment } from "@kubekinds/apps-v1";
import { Deployment } from "@kubekinds/apps-v1/updates";
import { edited, summarize } from "@kubekinds/testing";
import { check, withDefaults } from "kubekinds";
import { describe, expect, test } from "vitest";

const labels = { app: "web" };
const web = {
  apiVersion: "apps/v1",
  kind: "Deployment",
  metadata: { name: "web" },
  spec: {
    selector: { matchLabels: labels },
    template: { metadata: { labels }, spec: { containers: [{ name: "main", image: "web:1" }] } },
  },
};
const C = "spec.template.spec.containers.0";
const FIELD = "spec.template.spec.containers[0]";
const RECREATE = { "spec.strategy.type": "Recreate" };
const KEPT = "forbidden spec.strategy.rollingUpdate";
const HTTP = { [`${C}.livenessProbe`]: { httpGet: { port: 80 } } };
const EXEC = { [`${C}.livenessProbe`]: { exec: { command: ["true"] } } };
const env = (...names) => ({
  [`${C}.env`]: names.map((name, index) => ({ name, value: `${name}${names.length}${index}` })),
});
const errorsOf = (value, options) => summarize(check(value, options).filter(({ severity }) => severity === "error"));

describe("a change from one manifest to another", () => {
  test.each([
    ["server-side apply keeps a default that now conflicts", {}, RECREATE, { server: [KEPT], client: [], replace: [] }],
    [
      "a null does not clear it",
      {},
      { ...RECREATE, "spec.strategy.rollingUpdate": null },
      { server: [KEPT], client: [] },
    ],
    [
      "it goes with the struct that the manifest had",
      { "spec.strategy.rollingUpdate.maxSurge": 1 },
      RECREATE,
      { server: [], client: [] },
    ],
    ["what the manifest has lost is removed", HTTP, EXEC, { server: [], client: [], replace: [] }],
    [
      "a volume keeps its defaulted source",
      { "spec.template.spec.volumes": [{ name: "v" }] },
      { "spec.template.spec.volumes": [{ name: "v", secret: { secretName: "s" } }] },
      { server: ["forbidden spec.template.spec.volumes[0].secret"], client: [] },
    ],
    [
      "a patch cannot part repeated keys",
      env("A", "B"),
      env("A", "B", "A"),
      { server: [`duplicate ${FIELD}.env[2]`], client: [`invalid ${FIELD}.env`], replace: [] },
    ],
  ])("%s", (_, before, after, expected) => {
    for (const [mode, issues] of Object.entries(expected)) {
      const options = { previous: edited(web, before), apply: mode === "replace" ? undefined : mode };
      expect([mode, errorsOf(edited(web, after), options)]).toEqual([mode, issues]);
    }
  });

  test("by a patch leaves out a repeated item that is already stored", () => {
    const [disk, image] = [
      { name: "disk", emptyDir: {} },
      { name: "image", image: { reference: "data:1" } },
    ];
    const volumes = (...items) => edited(web, { "spec.template.spec.volumes": items });
    const issues = check(volumes(disk, image, disk), {
      previous: volumes(disk, image),
      apply: "client",
      kubernetesVersion: "1.34",
    });
    expect(issues.filter(({ severity }) => severity === "error")).toEqual([]);
  });

  test("by a patch folds a repeated item into the first", () => {
    const twice = edited(web, { "spec.template.spec.containers.1": { name: "main" } });
    expect(errorsOf(twice, { previous: web, apply: "client" })).toEqual([]);
  });

  test("by a patch stores another number for one that is too large", () => {
    const withReplicas = (replicas) =>
      errorsOf(edited(web, { "spec.replicas": replicas }), { previous: web, apply: "client" });
    expect(withReplicas(2 ** 32 + 1)).toEqual(["controller type spec.replicas"]);
    expect(withReplicas(2 ** 31)).toEqual(["controller type spec.replicas", "range spec.replicas"]);
    const first = errorsOf(edited(web, { "spec.replicas": 2 ** 32 + 1 }), { apply: "server" });
    expect(first).toEqual(["controller type spec.replicas"]);
    const surge = edited(web, { "spec.strategy.rollingUpdate.maxSurge": 2 ** 32 });
    expect(errorsOf(surge, { previous: web, apply: "client" })).toEqual(["type spec.strategy.rollingUpdate.maxSurge"]);
  });

  test("changes neither object", () => {
    const [previous, next] = [edited(web, HTTP), edited(web, EXEC)];
    for (const apply of ["server", "client", undefined]) check(next, { previous, apply });
    expect([previous, next]).toStrictEqual([edited(web, HTTP), edited(web, EXEC)]);
  });

  test("pairs the items of Lists by kind and name", () => {
    const list = (...items) => ({ apiVersion: "v1", kind: "List", items });
    const [added, changed] = [edited(web, { ...RECREATE, "metadata.name": "new" }), edited(web, RECREATE)];
    expect(errorsOf(list(added, changed), { previous: list(web), apply: "server" })).toEqual([
      "forbidden items[1].spec.strategy.rollingUpdate",
    ]);
  });

  test("is checked as a create if the previous manifest could not have been stored", () => {
    const issues = check(web, { previous: edited(web, { "spec.replicas": "3" }), apply: "server" });
    expect(issues).toMatchObject([
      { code: "unchecked", severity: "warning", message: expect.stringContaining("spec.replicas") },
    ]);
  });

  test.each([{ apply: "both" }, { previous: "text" }, { previous: { kind: "Service" } }])(
    "refuses the options %j",
    (options) => {
      expect(check(web, options)).toMatchObject([{ code: "options" }]);
    },
  );
});

describe("a first apply", () => {
  const ports = (second) => edited(web, { [`${C}.ports`]: [{ containerPort: 53 }, { containerPort: 53, ...second }] });

  test("on the server's side refuses repeated keys, with their defaults, as one fault", () => {
    expect(summarize(check(ports({ protocol: "TCP" }), { apply: "server" }))).toEqual([`duplicate ${FIELD}.ports[1]`]);
    expect(check(ports({ protocol: "UDP" }), { apply: "server" })).toEqual([]);
    expect(errorsOf(ports({}), { apply: "client" })).toEqual([]);
  });

  test("is foretold by the warning on a create", () => {
    expect(check(ports({}))).toMatchObject([
      { severity: "warning", message: expect.stringContaining("server-side apply") },
    ]);
    const sidecar = { name: "proxy", image: "proxy:1", ports: [{ containerPort: 53 }] };
    const apart = edited(web, { [`${C}.ports`]: sidecar.ports, "spec.template.spec.containers.1": sidecar });
    expect(check(apart)).toMatchObject([
      { severity: "warning", message: expect.not.stringContaining("server-side apply") },
    ]);
  });

  test("on the client's side has 256 KiB for its annotation, where < takes six bytes", () => {
    const map = (text) => ({ apiVersion: "v1", kind: "ConfigMap", metadata: { name: "a" }, data: { text } });
    // kubectl 1.34 applies this ConfigMap with 261,975 letters, and not with one more.
    expect(check(map("x".repeat(261_975)), { apply: "client" })).toEqual([]);
    expect(errorsOf(map("x".repeat(261_976)), { apply: "client" })).toEqual(["too-long metadata.annotations"]);
    expect(errorsOf(map("<".repeat(50_000)), { apply: "client" })).toEqual(["too-long metadata.annotations"]);
    expect(check(map("x".repeat(300_000)), { apply: "server" })).toEqual([]);
  });

  test("on the server's side needs a key that has no default", () => {
    const account = {
      apiVersion: "v1",
      kind: "ServiceAccount",
      metadata: { name: "a" },
      secrets: [{}],
      imagePullSecrets: [{}],
    };
    expect(errorsOf(account, { apply: "server" })).toEqual(["required secrets[0].name"]);
  });

  test("needs a name", () => {
    expect(errorsOf(edited(web, { metadata: { generateName: "web-" } }), { apply: "client" })).toEqual([
      "required metadata.name",
    ]);
  });
});

describe("an apply over an object read from a cluster", () => {
  const live = (manifest, metadata = {}) => {
    const stored = withDefaults(manifest);
    return { ...stored, metadata: { ...stored.metadata, uid: "1", resourceVersion: "2", ...metadata } };
  };
  const probeOwner = (manager, operation) => {
    const container = { 'k:{"name":"main"}': { "f:livenessProbe": { "f:httpGet": { "f:port": {} } } } };
    return {
      manager,
      operation,
      fieldsV1: { "f:spec": { "f:template": { "f:spec": { "f:containers": container } } } },
    };
  };
  const [before, after] = [edited(web, HTTP), edited(web, EXEC)];
  const TWO_HANDLERS = [`forbidden ${FIELD}.livenessProbe.httpGet`];

  test("removes what kubectl's annotation records, and only that", () => {
    const recording = (manifest) =>
      live(before, { annotations: { "kubectl.kubernetes.io/last-applied-configuration": JSON.stringify(manifest) } });
    for (const apply of ["server", "client"]) {
      expect(errorsOf(after, { previous: recording(before), apply })).toEqual([]);
      expect(errorsOf(after, { previous: recording(web), apply })).toEqual(TWO_HANDLERS);
    }
  });

  test("keeps what another manager owns", () => {
    const applied = probeOwner("flux", "Apply");
    expect(errorsOf(after, { previous: live(before, { managedFields: [applied] }), apply: "server" })).toEqual([]);
    const shared = live(before, { managedFields: [applied, probeOwner("tuner", "Update")] });
    expect(errorsOf(after, { previous: shared, apply: "server" })).toEqual(TWO_HANDLERS);
  });

  test("raises no alarm that depends on an unknown earlier manifest", () => {
    expect(errorsOf(after, { previous: live(before), apply: "server" })).toEqual([]);
  });

  test("points into the manifest, past the items that only the cluster has", () => {
    const injected = edited(web, {
      "spec.template.spec.containers": [{ name: "proxy", image: "proxy:1" }, web.spec.template.spec.containers[0]],
    });
    const invalid = edited(web, { [`${C}.imagePullPolicy`]: "Sometimes" });
    expect(errorsOf(invalid, { previous: live(injected), apply: "server" })).toEqual([`enum ${FIELD}.imagePullPolicy`]);
  });
});

describe("a class", () => {
  const [next, options] = [edited(web, RECREATE), { previous: web, apply: "server" }];

  test("of the main entry says that it cannot judge a change", () => {
    expect(PlainDeployment.check(next, { previous: web })).toMatchObject([
      { code: "unchecked", severity: "warning", message: expect.stringContaining("@kubekinds/apps-v1/updates") },
    ]);
  });

  test("of the updates entry can", () => {
    expect(summarize(Deployment.check(next, options))).toEqual([KEPT]);
    expect(() => new Deployment(next).validate(options)).toThrow(/rollingUpdate/);
    expect(() => Deployment.parse(next, options)).toThrow(/rollingUpdate/);
    expect(Deployment.parse(next)).toBeInstanceOf(PlainDeployment);
  });
});

describe("an object too large to be stored", () => {
  const withArguments = (count) => edited(web, { [`${C}.args`]: Array(count).fill("-".repeat(1024)) });

  test("is refused with no mode given", () => {
    expect(check(withArguments(1500))).toEqual([]);
    expect(check(withArguments(1540))).toMatchObject([
      { code: "too-long", field: "", message: expect.stringContaining("etcd") },
    ]);
  });

  test("is one whose JSON the server does not read", () => {
    const escaped = {
      apiVersion: "v1",
      kind: "ConfigMap",
      metadata: { name: "a" },
      data: { text: "\u0001".repeat(600_000) },
    };
    expect(check(escaped)).toMatchObject([{ code: "too-long", message: expect.stringContaining("3 MiB") }]);
  });
});
