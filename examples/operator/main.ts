// Runs the operator on the cluster of the current context or, in a Pod, on its own.
import { createClient } from "@kubekinds/client";
import { KubeConfig } from "@kubernetes/client-node";
import { runOperator, Website } from "./operator.js";

const config = new KubeConfig();
config.loadFromDefault();
const client = createClient(config);
const stop = new AbortController();
process.once("SIGTERM", () => stop.abort());

await client.apply(Website.crd, { fieldManager: "website-operator" });
await runOperator(client, stop.signal);
