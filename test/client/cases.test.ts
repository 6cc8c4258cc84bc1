import { createCluster } from "kubekinds/cluster";
import { test } from "vitest";
import { CASES, play } from "./cases.js";

test.each(CASES)("%s", async (_, run) => play(run, await createCluster()));
