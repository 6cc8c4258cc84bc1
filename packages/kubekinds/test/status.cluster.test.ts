import { startCluster } from "@kubekinds/conformance";
import { afterAll, expect, test } from "vitest";
import { GADGET_CRD, STATUS_CASES } from "./status-cases.js";

const cluster = await startCluster({ forUpdates: true });
afterAll(() => cluster.stop());
await cluster.installCrds([GADGET_CRD]);

test.each(STATUS_CASES)("the server agrees on the status of a $kind", async (object, rows) => {
  const { prefix, resource, namespaced } = await cluster.route(object.apiVersion, object.kind);
  const collection = `${prefix}${namespaced ? "/namespaces/default" : ""}/${resource}`;
  let stored = (await cluster.connection.send("POST", collection, object)).body;
  for (const [status, ...issues] of rows) {
    const url = `${collection}/${object.metadata.name}/status?fieldValidation=Strict`;
    const answer = await cluster.connection.send("PUT", url, { ...stored, status });
    expect
      .soft(issues.length === 0 ? [200] : [400, 422], JSON.stringify([status, answer.body]))
      .toContain(answer.status);
    if (answer.status === 200) stored = answer.body;
  }
});
