import { openCluster } from "@kubekinds/conformance";
import { KubeConfig } from "@kubernetes/client-node";
import { afterAll, test } from "vitest";
import { CASES, play } from "./cases.js";

const cluster = await openCluster();
afterAll(() => cluster.stop());
const config = new KubeConfig();
config.loadFromFile(cluster.kubeconfig);

test.each(CASES)("%s", (_, run) => play(run, config));
