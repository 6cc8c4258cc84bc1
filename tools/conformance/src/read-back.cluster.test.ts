// What `kubectl get -o yaml` prints must pass: defaults, status, managedFields and the server's own objects.
import { check } from "kubekinds";
import { afterAll, expect, test } from "vitest";
import { startCluster } from "./cluster/open.js";
import { createPath } from "./cluster/routes.js";
import { readExamples } from "./manifests.js";

const cluster = await startCluster();
afterAll(() => cluster.stop());

// Once stored, these would make the server call the hosts that they name.
const DRY_RUN_ONLY = /^(admissionregistration|apiregistration|apiextensions)\./;

const errorsOf = (object) =>
  check(object, { kubernetesVersion: cluster.version })
    .filter(({ severity }) => severity === "error")
    .map(({ field, message }) => `${object.kind} ${object.metadata?.name ?? ""} ${field}: ${message}`);

test("every example passes as the server returns it, and so does all that the server then lists", async () => {
  const [returned, stored] = [[], []];
  for (const example of await readExamples()) {
    const route = await cluster.route(example.apiVersion, example.kind);
    if (!route || route.subresource) continue;
    const path = createPath(route, example);
    const query = DRY_RUN_ONLY.test(example.apiVersion) ? "?dryRun=All" : "";
    const { status, body } = await cluster.connection.send("POST", path + query, example);
    // The answer to a review is no object, and has no uid.
    if (status >= 300 || !body.metadata?.uid) continue;
    returned.push(body);
    if (!query) stored.push(body.metadata.uid);
  }
  expect(returned.flatMap(errorsOf)).toEqual([]);
  expect(returned.length).toBeGreaterThan(80);

  const lists = [];
  for (const { prefix, resource, subresource } of await cluster.routes()) {
    const { status, body } = await cluster.connection.send("GET", `${prefix}/${resource}`);
    if (status === 200 && !subresource) lists.push(body);
  }
  expect(lists.flatMap(errorsOf)).toEqual([]);
  // The lists hold all that was stored above, and the server's own objects besides.
  const listed = new Set(lists.flatMap(({ items }) => items.map(({ metadata }) => metadata.uid)));
  expect(stored.filter((uid) => !listed.has(uid))).toEqual([]);
  expect(listed.size).toBeGreaterThan(stored.length);
});
