// Plays one sequence on a new cluster of ours. Nothing is waited for: a request's effects are there when it returns.
import { setImmediate } from "node:timers/promises";
import { createCluster } from "kubekinds/cluster";
import type { Answer } from "../cluster/connection.js";
import { gatesOfAlphaKinds } from "../cluster/server.js";
import type { Json, JsonObject } from "../json.js";
import type { Outcome, Recording, Request, WatchEvent } from "./recording.js";

export interface Side {
  play(request: Request, now: Date): Promise<Outcome>;
  close(): void;
}

export async function openOurSide({ kubernetesVersion, setUp, watches, steps }: Recording): Promise<Side> {
  let clock = new Date((steps[0]?.seconds[0] ?? 0) * 1000);
  const featureGates = Object.fromEntries(gatesOfAlphaKinds(kubernetesVersion).map((gate) => [gate, true]));
  const cluster = await createCluster({ kubernetesVersion, featureGates, now: () => clock });
  for (const { path, body } of setUp) await cluster.request("POST", path, { body, userAgent: "conformance" });

  const watching = new AbortController();
  const seen: WatchEvent[] = [];
  for (const watch of watches) {
    const { events } = await cluster.request("GET", `${watch}&watch=true`, { signal: watching.signal });
    void (async () => {
      for await (const { type, object } of events ?? []) seen.push({ watch, type, object: object as JsonObject });
    })().catch((error) => seen.push({ watch, type: "ERROR", object: { message: String(error) } }));
  }
  await setImmediate();
  seen.length = 0;

  return {
    async play({ method, path, body, contentType, userAgent }, now) {
      clock = now;
      const reply = await cluster.request(method, path, { body, contentType, userAgent }).then(
        ({ status, body, warnings }): Answer => ({ status, body: body as Json, warnings: [...warnings] }),
        (error: Error): Answer => ({ status: 0, body: error.stack ?? String(error), warnings: [] }),
      );
      await setImmediate();
      return { reply, events: seen.splice(0) };
    },
    close: () => watching.abort(),
  };
}
