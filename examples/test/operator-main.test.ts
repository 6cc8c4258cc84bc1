import { spawn } from "node:child_process";
import { once } from "node:events";
import { Deployment } from "@kubekinds/apps-v1";
import { createClient } from "@kubekinds/client";
import { createCluster } from "kubekinds/cluster";
import { serve } from "kubekinds/serve";
import { expect, onTestFinished, test } from "vitest";
import { Website } from "../operator/operator.js";

test("the operator's program runs on the cluster of its kubeconfig, and ends by itself after SIGTERM", async () => {
  const website = new Website({ metadata: { name: "shop" }, spec: { image: "nginx:1.29" } });
  const cluster = await createCluster({ objects: [website] });
  const { kubeconfig, close } = await serve(cluster);
  onTestFinished(close);
  const program = spawn(process.execPath, ["--import", "tsx", "../operator/main.ts"], {
    cwd: import.meta.dirname,
    env: { ...process.env, KUBECONFIG: kubeconfig },
    stdio: "inherit",
  });
  onTestFinished(() => void program.kill("SIGKILL"));
  await expect.poll(() => createClient(cluster).list(Deployment), { timeout: 60_000 }).toHaveLength(1);
  program.kill("SIGTERM");
  expect(await once(program, "exit")).toEqual([0, null]);
});
