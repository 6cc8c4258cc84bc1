import { once } from "node:events";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { AdmissionReview } from "@kubekinds/admission-v1";
import { MutatingWebhookConfiguration } from "@kubekinds/admissionregistration-v1";
import { ConversionReview, CustomResourceDefinition } from "@kubekinds/apiextensions-v1";
import { startCluster } from "@kubekinds/conformance";
import { afterAll, expect, test, vi } from "vitest";
import { webhookServer } from "../webhook/webhook.js";
import { deployment } from "./objects.js";

const cluster = await startCluster({ withWebhooks: true });
// The API server's own certificate is for 127.0.0.1, so it serves the webhook too.
const [cert, key] = ["crt", "key"].map((ending) =>
  readFileSync(join(dirname(cluster.kubeconfig), `apiserver.${ending}`)),
);
const server = webhookServer({ cert, key }).listen(0, "127.0.0.1");
await once(server, "listening");
afterAll(async () => {
  await cluster.stop();
  server.close();
});

const clientConfig = (path) => ({
  url: `https://127.0.0.1:${server.address().port}${path}`,
  caBundle: cert.toString("base64"),
});
const send = (method, path, body) => cluster.connection.send(method, path, JSON.parse(JSON.stringify(body)));
const POLL = { timeout: 60_000, interval: 250 };

test("the admission webhook refuses and patches Deployments", async () => {
  const parse = vi.spyOn(AdmissionReview, "parse");
  const rules = [{ apiGroups: ["apps"], apiVersions: ["v1"], resources: ["deployments"], operations: ["CREATE"] }];
  const webhook = { name: "images.example.com", admissionReviewVersions: ["v1"], sideEffects: "None", rules };
  const configuration = new MutatingWebhookConfiguration({
    metadata: { name: "images" },
    webhooks: [{ ...webhook, clientConfig: clientConfig("/admit") }],
  });
  await send("POST", "/apis/admissionregistration.k8s.io/v1/mutatingwebhookconfigurations", configuration);
  const create = (image) => {
    const object = deployment.toJSON();
    object.spec.template.spec.containers[0].image = image;
    return send("POST", "/apis/apps/v1/namespaces/default/deployments?dryRun=All", object);
  };

  await expect.poll(async () => (await create("nginx:latest")).status, POLL).toBe(403);
  expect((await create("localhost:5000/nginx")).body.message).toContain("pin the image of");
  expect((await create("nginx:1.29")).body.metadata.annotations).toMatchObject({
    "example.com/applied-by": "kubekinds",
  });
  // Strictly, so that a field which the server sends and our types lack would show.
  expect(AdmissionReview.check(parse.mock.lastCall[0])).toEqual([]);
});

test("the conversion webhook serves a custom resource in another version", async () => {
  const parse = vi.spyOn(ConversionReview, "parse");
  const version = (name, field) => ({
    name,
    served: true,
    storage: name === "v1",
    schema: {
      openAPIV3Schema: {
        type: "object",
        properties: { spec: { type: "object", properties: { [field]: { type: "string" } } } },
      },
    },
  });
  const crd = new CustomResourceDefinition({
    metadata: { name: "websites.example.com" },
    spec: {
      group: "example.com",
      scope: "Cluster",
      names: { kind: "Website", plural: "websites" },
      versions: [version("v1", "host"), version("v2", "domain")],
      conversion: {
        strategy: "Webhook",
        webhook: { conversionReviewVersions: ["v1"], clientConfig: clientConfig("/convert") },
      },
    },
  });
  await send("POST", "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", crd);
  const website = {
    apiVersion: "example.com/v1",
    kind: "Website",
    metadata: { name: "shop" },
    spec: { host: "shop.example" },
  };
  await expect.poll(async () => (await send("POST", "/apis/example.com/v1/websites", website)).status, POLL).toBe(201);

  const { body } = await cluster.connection.send("GET", "/apis/example.com/v2/websites/shop");
  expect(body.spec).toEqual({ domain: "shop.example" });
  expect(ConversionReview.check(parse.mock.lastCall[0])).toEqual([]);
});
