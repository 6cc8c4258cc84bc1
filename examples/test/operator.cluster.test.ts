import { openCluster } from "@kubekinds/conformance";
import { KubeConfig } from "@kubernetes/client-node";
import { afterAll } from "vitest";
import { testOperator } from "../operator/cases.js";

const cluster = await openCluster();
afterAll(() => cluster.stop());
const config = new KubeConfig();
config.loadFromFile(cluster.kubeconfig);

testOperator(async () => config);
