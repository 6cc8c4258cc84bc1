// Real clients, unchanged, against `kubekinds serve`.
import { spawn, spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { findProgram } from "@kubekinds/conformance";
import { toYaml } from "@kubekinds/yaml";
import { CoreV1Api, KubeConfig, makeInformer } from "@kubernetes/client-node";
import { expect, onTestFinished, test } from "vitest";
import { BIN, serveCommand, widget, widgetCrd } from "../packages/kubekinds/test/served.js";

const EVENTUALLY = { timeout: 120_000, interval: 200 };

/** `kubekinds serve` in a network namespace that has only loopback, and the programs that run beside it there. */
async function isolatedCluster() {
  const launcher = ["unshare", "--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];
  const { cwd, kubeconfig, child } = await serveCommand(["--kubernetes-version", "1.34"], {}, [
    ...launcher,
    process.execPath,
    BIN,
  ]);
  const options = { cwd, env: { PATH: process.env.PATH, HOME: cwd, KUBECONFIG: kubeconfig }, encoding: "utf8" };
  const enter = ["--target", `${child.pid}`, "--user", "--net", "--preserve-credentials"];
  const argsOf = (name, line) => [...enter, findProgram(name), ...line.split(" ")];
  const attempt = (name, line, input) =>
    spawnSync("nsenter", argsOf(name, line), { ...options, input: input && toYaml(input) });
  const run = (name) => (line, input) => {
    const { status, stdout, stderr } = attempt(name, line, input);
    expect({ status, stderr }, `${name} ${line}`).toEqual({ status: 0, stderr: "" });
    return stdout.trim();
  };
  const start = (name, line) => {
    const running = spawn("nsenter", argsOf(name, line), options);
    const seen = { output: "", status: new Promise((resolve) => running.on("exit", resolve)) };
    for (const stream of [running.stdout, running.stderr]) stream.on("data", (chunk) => (seen.output += chunk));
    onTestFinished(() => void running.kill());
    return seen;
  };
  return { cwd, kubeconfig, attempt, start, kubectl: run("kubectl"), helm: run("helm") };
}

function deployment(containers, spec) {
  const labels = { app: "web" };
  const template = {
    metadata: { labels },
    spec: { containers: containers.map((name) => ({ name, image: `${name}:1` })) },
  };
  return {
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata: { name: "web" },
    spec: { selector: { matchLabels: labels }, template, ...spec },
  };
}

const CONTAINERS = "get deploy web -o jsonpath={.spec.template.spec.containers[*].name}";

test("kubectl creates, gets, scales, waits and deletes", async () => {
  const { kubectl, attempt, start } = await isolatedCluster();
  expect(kubectl("version")).toContain("Server Version: v1.34.0");
  kubectl("create namespace shop");
  kubectl("config set-context --current --namespace shop");
  kubectl("create configmap settings --from-literal a=1");
  kubectl("create deployment web --image web:1 --port 80");
  kubectl("expose deployment web --type NodePort");
  expect(kubectl("get all")).toMatch(
    /service\/web +NodePort +10\.\S+ +<none> +80:3\d+\/TCP.*deployment.apps\/web +0\/1/s,
  );
  expect(kubectl("get cm settings -o jsonpath={.data.a}")).toBe("1");
  expect(kubectl("describe deploy web")).toMatch(/Image: +web:1/);

  const watching = start("kubectl", "get deploy --watch");
  const waiting = start("kubectl", "wait deploy/web --for jsonpath={.spec.replicas}=3 --timeout 120s");
  await expect.poll(() => watching.output, EVENTUALLY).toContain("0/1");
  kubectl("scale deploy web --replicas 2");
  kubectl("scale deploy web --current-replicas 2 --replicas 3");
  expect(await waiting.status).toBe(0);
  await expect.poll(() => watching.output, EVENTUALLY).toMatch(/^NAME .*\nweb +0\/1 .*\nweb +0\/2 .*\nweb +0\/3 /);

  expect(attempt("kubectl", "create configmap Bad_").stderr).toContain("metadata.name");
  kubectl("delete deploy web --cascade=foreground");
  kubectl("delete namespace shop");
  expect(attempt("kubectl", "get cm settings").stderr).toContain("NotFound");
});

test("kubectl applies and diffs on the client", async () => {
  const { kubectl, attempt } = await isolatedCluster();
  expect(kubectl("apply -f -", deployment(["a", "b"]))).toContain("created");
  expect(kubectl("diff -f -", deployment(["a", "b"]))).toBe("");
  kubectl('patch deploy web -p {"spec":{"template":{"spec":{"containers":[{"name":"injected","image":"i"}]}}}}');
  const changed = deployment(["a"], { strategy: { type: "Recreate" } });
  expect(attempt("kubectl", "diff -f -", changed)).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^- +name: b$/m),
  });
  expect(kubectl("apply -f -", changed)).toContain("configured");
  expect(kubectl(CONTAINERS)).toBe("injected a");

  const misspelt = deployment(["a"], { replica: 2 });
  for (const input of [misspelt, { apiVersion: "v1", kind: "List", items: [misspelt] }])
    expect(attempt("kubectl", "apply -f -", input)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("spec.replica"),
    });
  expect(attempt("kubectl", "apply --validate=warn -f -", misspelt).stderr).toMatch(/^Warning: .*spec\.replica/);
  expect(kubectl("apply -f -", { apiVersion: "v1", kind: "List", items: [deployment(["a"])] })).toContain("configured");
});

test("kubectl applies and diffs on the server", async () => {
  const { kubectl, attempt } = await isolatedCluster();
  const mine = deployment(["a", "b"], { replicas: 2 });
  kubectl("apply --server-side -f -", mine);
  expect(kubectl("diff --server-side -f -", mine)).toBe("");
  kubectl("scale deploy web --replicas 5");
  expect(attempt("kubectl", "apply --server-side -f -", mine)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(".spec.replicas"),
  });
  kubectl("apply --server-side --force-conflicts -f -", deployment(["a"], { replicas: 2 }));
  expect([kubectl(CONTAINERS), kubectl("get deploy web -o jsonpath={.spec.replicas}")]).toEqual(["a", "2"]);
});

test("kubectl explains, and uses a CRD", async () => {
  const { kubectl } = await isolatedCluster();
  expect(kubectl("explain deploy.spec.strategy.rollingUpdate")).toMatch(/Rolling update.*maxSurge\t<IntOrString>/s);
  expect(kubectl("explain crd --recursive")).toContain("openAPIV3Schema");
  const spec = { type: "object", properties: { size: { type: "integer", description: "How large it is" } } };
  const additionalPrinterColumns = [{ name: "Size", type: "integer", jsonPath: ".spec.size" }];
  const schema = { openAPIV3Schema: { type: "object", properties: { spec } } };
  kubectl("apply -f -", widgetCrd({ schema, additionalPrinterColumns }, { shortNames: ["wd"] }));
  kubectl("wait crd --all --for condition=Established");
  for (const size of [1, 2]) kubectl("apply -f -", widget("a", { spec: { size } }));
  expect(kubectl("get widgets")).toMatch(/^NAME +SIZE\na +2$/);
  expect(kubectl("explain wd.spec.size")).toContain("How large it is");
});

test.each(["true", "false"])("helm installs, upgrades and rolls back, with --server-side=%s", async (serverSide) => {
  const { cwd, helm, kubectl, attempt } = await isolatedCluster();
  helm("create web");
  writeFileSync(join(cwd, "web/templates/NOTES.txt"), "On {{ .Capabilities.KubeVersion }}");
  kubectl("config set-context --current --namespace shop");
  const state = () => kubectl("get deploy,ingress -o jsonpath={.items[*].kind}{.items[0].spec.replicas}");
  expect(helm(`install web ./web --create-namespace --server-side=${serverSide}`)).toContain("On v1.34.0");
  helm("upgrade web ./web --set replicaCount=3,ingress.enabled=true");
  expect(state()).toBe("Deployment Ingress3");
  expect(attempt("helm", "upgrade web ./web --reuse-values --set replicaCount=-1")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("spec.replicas"),
  });
  helm("rollback web 1");
  expect(state()).toBe("Deployment1");
  expect(JSON.parse(helm("history web -o json")).at(-1)).toMatchObject({ revision: 4, status: "deployed" });
  helm("uninstall web --wait");
  expect(kubectl("get all,secrets -o name")).toBe("");
});

test("kube-controller-manager turns a Deployment into Pods", async () => {
  const { kubectl, start, kubeconfig } = await isolatedCluster();
  const controllers = "deployment,replicaset,garbagecollector,serviceaccount";
  const manager = start(
    "kube-controller-manager",
    `--kubeconfig=${kubeconfig} --leader-elect=false --secure-port=0 --controllers=${controllers}`,
  );
  const images = () => kubectl("get pods -o jsonpath={.items[*].spec.containers[0].image}");
  kubectl("apply -f -", deployment(["a"], { replicas: 2, strategy: { type: "Recreate" } }));
  await expect.poll(images, EVENTUALLY).toBe("a:1 a:1");
  kubectl("set image deploy/web a=a:2");
  kubectl("scale deploy web --replicas 3");
  await expect.poll(images, EVENTUALLY).toBe("a:2 a:2 a:2");
  kubectl("rollout undo deploy/web");
  await expect.poll(images, EVENTUALLY).toBe("a:1 a:1 a:1");
  kubectl("delete deploy web");
  await expect.poll(images, EVENTUALLY).toBe("");
  expect(manager.output).not.toMatch(/failed to (list|watch)/i);
});

test("client-node's informer runs", async () => {
  const config = new KubeConfig();
  config.loadFromFile((await serveCommand()).kubeconfig);
  const [api, namespace] = [config.makeApiClient(CoreV1Api), "default"];
  const create = (name) => api.createNamespacedConfigMap({ namespace, body: { metadata: { name } } });
  await create("before");
  const informer = makeInformer(config, "/api/v1/namespaces/default/configmaps", () =>
    api.listNamespacedConfigMap({ namespace }),
  );
  const seen = [];
  for (const verb of ["add", "update", "delete", "error"])
    informer.on(verb, (it) => seen.push(`${verb} ${it.metadata?.name ?? it}`));
  await informer.start();
  await api.replaceNamespacedConfigMap({
    namespace,
    name: "after",
    body: { ...(await create("after")), data: { a: "1" } },
  });
  await api.deleteNamespacedConfigMap({ namespace, name: "before" });
  await expect.poll(() => seen, EVENTUALLY).toEqual(["add before", "add after", "update after", "delete before"]);
  await informer.stop();
});
