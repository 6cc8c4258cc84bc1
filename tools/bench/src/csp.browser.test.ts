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

test("a bundle validates in Chromium under a policy without unsafe-eval", async () => {
  const script = await withEsbuild(program);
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
  const faulty = ["spec.template.spec.containers[0].name"];
  expect(JSON.parse(await page.textContent("output"))).toEqual({
    valid: [],
    deployment: faulty,
    rollout: faulty,
    evalRefused: true,
  });
});
