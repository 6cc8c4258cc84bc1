import { cpSync, existsSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { toYaml } from "@kubekinds/yaml";
import { expect, test } from "vitest";
import { configMap, folderWith, runCli, runCliIn } from "../../../test/run-cli.js";
import { clientOf, serveCommand, served, WIDGETS, widget, widgetCrd } from "../../../test/served.js";
import { kubeconfigText } from "../../serve/kubeconfig.js";

const EARLIER = JSON.parse(kubeconfigText({ url: "https://127.0.0.1:1", certificate: "", token: "old" }));
const SHARED = toYaml({ ...EARLIER, users: [...EARLIER.users, { name: "production", user: { token: "precious" } }] });

test.each([
  ["SIGINT", {}],
  ["SIGTERM", { config: "" }],
  ["SIGHUP", { config: toYaml(EARLIER) }],
])("writes a private kubeconfig, and removes it at %s", async (signal, files) => {
  const { kubeconfig, cwd, child, exit, stderr } = await serveCommand([], files);
  expect(statSync(kubeconfig).mode & 0o777).toBe(0o600);
  (await clientOf(kubeconfig).open("GET", "/api/v1/pods?watch=true")).on("error", () => {});
  child.kill(signal);
  expect([await exit, await stderr, readdirSync(cwd)]).toEqual([[0, null], "", []]);
});

test.each([SHARED, toYaml(EARLIER).replace("127.0.0.1", "example.com"), "[", "notes"])(
  "%# another file is left as it is",
  async (config) => {
    const folder = folderWith({ config });
    const { status, stderr } = await runCliIn(folder, ["serve", "--kubeconfig", "config"]);
    expect([status, stderr, readFileSync(join(folder, "config"), "utf8")]).toEqual([
      2,
      expect.stringContaining("did not write it"),
      config,
    ]);
  },
);

test("a link or a folder is not replaced", async () => {
  const folder = folderWith({ "folder/file": "" });
  symlinkSync("folder/file", join(folder, "link"));
  for (const path of ["link", "folder"])
    expect((await runCliIn(folder, ["serve", "--kubeconfig", path])).status).toBe(2);
});

test("a kubeconfig that the user has added to outlives the run", async () => {
  const { kubeconfig, child, exit } = await serveCommand();
  writeFileSync(kubeconfig, SHARED.replace("old", clientOf(kubeconfig).token));
  child.kill();
  await exit;
  expect(existsSync(kubeconfig)).toBe(true);
});

test("the cluster is that of the flags and of kubekinds.yaml", async () => {
  const { kubeconfig } = await serveCommand(
    ["--context", "live", "--set", "TIER=gold", "--pod-security", "restricted"],
    {
      "kubekinds.yaml": "kubernetesVersion: '1.32'\ncrd: crds.yaml\nverbose: true\n",
      "crds.yaml": toYaml([widgetCrd(), widget("example")]),
      "live/a.yaml": toYaml(widget("a", { spec: `\${TIER}` })),
      "live/values.yaml": "replicas: 1\n",
    },
  );
  const { get, send } = clientOf(kubeconfig);
  expect((await get("/version")).minor).toBe("32");
  expect((await get(WIDGETS)).items).toMatchObject([{ metadata: { name: "a" }, spec: "gold" }]);
  const body = { metadata: { name: "a" }, spec: { containers: [{ name: "a", image: "a" }] } };
  expect((await send("POST", "/api/v1/namespaces/default/pods", { body })).status).toBe(403);
});

test("the context may be what was read from a cluster, with the objects that every cluster has", async () => {
  const live = await served();
  await live.send("POST", "/api/v1/namespaces/default/services", {
    body: { metadata: { name: "web" }, spec: { ports: [{ port: 80 }] } },
  });
  const paths = ["/api/v1/namespaces", "/api/v1/services", "/apis/scheduling.k8s.io/v1/priorityclasses"];
  const lists = await Promise.all(paths.map((path) => live.get(path)));
  const { kubeconfig } = await serveCommand(["--context", "live.yaml"], { "live.yaml": toYaml(lists) });
  const specs = ({ items }) => items.map(({ spec }) => spec);
  expect(specs(await clientOf(kubeconfig).get(paths[1]))).toEqual(specs(lists[1]));
});

test("a chart in the context is not left out in silence", async () => {
  const { child, stderr } = await serveCommand(["--context", "chart"], {
    "chart/Chart.yaml": "apiVersion: v2\nname: a\nversion: 1.0.0\n",
    "chart/templates/a.yaml": configMap("{{ .Release.Name }}"),
  });
  child.kill();
  expect(await stderr).toMatch(/leaves out .*a\.yaml.* need --render/);
});

test("the CRDs of the lock are installed", async () => {
  const folder = folderWith({ "kubekinds.yaml": "" });
  cpSync(new URL("../../../test/lock-format-1", import.meta.url), folder, { recursive: true });
  const { kubeconfig } = await serveCommand(["--config", join(folder, "kubekinds.yaml")]);
  const { items } = await clientOf(kubeconfig).get("/apis/apiextensions.k8s.io/v1/customresourcedefinitions");
  expect(items.map(({ spec }) => spec.names.kind)).toEqual(["Kiln"]);
});

test("--namespace is made, and is the kubeconfig's", async () => {
  const { kubeconfig } = await serveCommand(["--context", "a.yaml", "-n", "shop"], { "a.yaml": configMap("a") });
  expect((await clientOf(kubeconfig).send("GET", "/api/v1/namespaces/shop/configmaps/a")).status).toBe(200);
  expect(JSON.parse(readFileSync(kubeconfig, "utf8")).contexts[0].context.namespace).toBe("shop");
});

test.each([
  ["", "needs --kubeconfig"],
  ["--kubeconfig config a.yaml", "--context a.yaml"],
  ["--kubeconfig config --baseline b", "no option --baseline"],
  ["--kubeconfig config --kubernetes-version 2", "--kubernetes-version"],
  ["--kubeconfig config --crd a.yaml", "holds no CustomResourceDefinition"],
  ["--kubeconfig config --context a.yaml", 'a.yaml:1: the cluster cannot start, since ConfigMap "Bad_"'],
  ["--kubeconfig config --context list.yaml", "list.yaml:5: the cluster cannot start"],
  ["--kubeconfig config --context widget.yaml", "widget.yaml:1: the cluster has no Widget of served.example.com/v1"],
  ["--kubeconfig config --crd crd.yaml", "crd.yaml:1: the cluster cannot start"],
  ["--kubeconfig config --addon istio", "one of argo-rollouts, neuvector, openshift"],
  ["--kubeconfig config --context b.yaml --set A=1", "b.yaml:1: the value of data.a is not known"],
  ["--kubeconfig missing/config", "cannot write missing/config"],
])("serve %s is refused", async (args, message) => {
  const item = (name) => `- {apiVersion: v1, kind: ConfigMap, metadata: {name: ${name}}}\n`;
  const files = {
    "list.yaml": `apiVersion: v1\nkind: List\nitems:\n${item("a")}${item("Bad_")}`,
    "widget.yaml": toYaml(widget("a")),
    "crd.yaml": toYaml(widgetCrd({ storage: false })),
    "a.yaml": configMap("Bad_"),
    "b.yaml": configMap("b", `data: {a: "\${B}"}\n`),
  };
  const { status, stderr } = await runCli(["serve", ...(args.match(/\S+/g) ?? [])], files);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(stderr).not.toContain("    at ");
});
