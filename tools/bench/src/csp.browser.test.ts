import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { withEsbuild } from "./bundles.js";
import { ownObjects } from "./own-objects.js";

function findChromium() {
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["chromium", "google-chrome"].map((name) => join(folder, name)));
  const found = process.env.KUBEKINDS_CHROMIUM ?? onPath.find(existsSync);
  if (!found) throw new Error("Install Chromium (apt-get install chromium), or name it in KUBEKINDS_CHROMIUM");
  return found;
}

const deployment = ownObjects().find(({ kind }) => kind === "Deployment");
const program = `
import { Deployment } from "@kubekinds/apps-v1";
import { Rollout } from "@kubekinds/argo-rollouts";
const web = new Deployment(${JSON.stringify(deployment)});
const fields = (issues) => issues.map((issue) => issue.field);
const result = { valid: fields(Deployment.check(web)), evalRefused: false };
web.spec.template.spec.containers[0].name = "Main";
result.deployment = fields(Deployment.check(web));
result.rollout = fields(Rollout.check(new Rollout({ metadata: web.metadata, spec: { ...web.spec, strategy: { canary: {} } } })));
try { new Function(""); } catch { result.evalRefused = true; }
document.body.innerHTML = "<output>" + JSON.stringify(result) + "</output>";
`;

/** What the program writes into <output>, under a policy that allows neither eval nor a connection. */
async function outputOf(source) {
  const script = await withEsbuild(source);
  const server = createServer(({ url }, response) => {
    const isScript = url === "/app.js";
    response.writeHead(200, {
      "content-type": `${isScript ? "text/javascript" : "text/html"}; charset=utf-8`,
      "content-security-policy": "default-src 'none'; script-src 'self'",
    });
    response.end(isScript ? script : '<body><script type="module" src="/app.js"></script>');
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  const browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-quic"] });
  onTestFinished(() => browser.close());

  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  return JSON.parse(await page.textContent("output"));
}

test("a bundle validates in Chromium under a policy without unsafe-eval", async () => {
  const faulty = ["spec.template.spec.containers[0].name"];
  expect(await outputOf(program)).toEqual({
    valid: [],
    deployment: faulty,
    rollout: faulty,
    evalRefused: true,
  });
});

test("a cluster for tests runs there too", async () => {
  const source = `
import { createCluster } from "kubekinds/cluster";
const cluster = await createCluster();
const body = ${JSON.stringify({ ...deployment, metadata: { name: "web" } })};
const { events } = await cluster.request("GET", "/apis/apps/v1/deployments?watch=true");
const path = "/apis/apps/v1/namespaces/default/deployments/web?fieldManager=page";
const { status } = await cluster.request("PATCH", path, { body, contentType: "application/apply-patch+yaml" });
const { type, object } = (await events.next()).value;
document.body.innerHTML = "<output>" + JSON.stringify([status, type, object.metadata.managedFields[0].manager]) + "</output>";
`;
  expect(await outputOf(source)).toEqual([201, "ADDED", "page"]);
});
