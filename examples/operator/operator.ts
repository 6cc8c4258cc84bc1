// An operator that runs a Deployment for each Website, and reports in the Website's status.
import { setCondition, withOwner } from "@kubekinds/apimachinery";
import { IConditionSchema } from "@kubekinds/apimachinery/zod";
import { Deployment } from "@kubekinds/apps-v1";
import type { Client } from "@kubekinds/client";
import type { Stored } from "@kubekinds/runtime";
import { defineKind, listKeys } from "kubekinds/define";
import { z } from "zod";

export const Website = await defineKind({
  apiVersion: "example.com/v1",
  kind: "Website",
  spec: z.object({ image: z.string(), replicas: z.int32().min(0).default(1), memory: z.string().default("64Mi") }),
  status: z.object({ conditions: z.array(IConditionSchema).check(listKeys("type")).optional() }),
});

const manager = { fieldManager: "website-operator", force: true };

async function deploy(client: Client, website: Stored<typeof Website>): Promise<void> {
  const { image, replicas, memory } = website.spec;
  const metadata = withOwner({ name: website.metadata.name }, website, { controller: true });
  const labels = { "example.com/website": website.metadata.name };
  const containers = [{ name: "web", image, resources: { limits: { memory } } }];
  const spec = {
    replicas,
    selector: { matchLabels: labels },
    template: { metadata: { labels }, spec: { containers } },
  };
  await client.apply(new Deployment({ metadata, spec }), manager);
}

async function reconcile(client: Client, website: Stored<typeof Website>): Promise<void> {
  const fault = await deploy(client, website).catch(String);
  const before = website.status?.conditions?.filter(({ type }) => type === "Deployed");
  const conditions = setCondition(before, {
    type: "Deployed",
    status: fault ? "False" : "True",
    reason: fault ? "ApplyFailed" : "Applied",
    message: fault ?? "",
    observedGeneration: website.metadata.generation,
  });
  // Writing the status starts another round, so an unchanged one is left alone.
  if (conditions === before) return;
  await client.applyStatus(Website, { metadata: website.metadata, status: { conditions } }, manager);
}

/** Runs until the signal is aborted. Each resync retries what has failed, and mends a Deployment that was changed. */
export async function runOperator(client: Client, signal: AbortSignal, resyncSeconds = 60): Promise<void> {
  for await (const { type, object } of client.watch(Website, { signal, resyncSeconds })) {
    // The garbage collector deletes the Deployment of a Website that is going.
    if (type === "DELETED" || object.metadata.deletionTimestamp) continue;
    await reconcile(client, object).catch(console.error);
  }
}
