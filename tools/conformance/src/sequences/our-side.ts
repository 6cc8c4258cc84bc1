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
  // The real watches start after the set-up.
  await setImmediate();
  seen.length = 0;

  return {
    async play({ method, path, body, contentType, userAgent }, now) {
      clock = now;
      const answer = async (): Promise<Answer> => {
        const ending = new AbortController();
        const { status, warnings, events, ...reply } = await cluster.request(method, path, {
          body,
          contentType,
          userAgent,
          signal: ending.signal,
        });
        if (!events) return { status, warnings, body: reply.body as Json };
        // Nothing is written while a step's own watch is open, so it need not wait for its timeout.
        void setImmediate().then(() => ending.abort());
        const all: unknown[] = [];
        for await (const event of events) all.push(event);
        return { status, warnings, body: all as Json };
      };
      const reply = await answer().catch((error: Error) => ({
        status: 0,
        body: error.stack ?? `${error}`,
        warnings: [],
      }));
      await setImmediate();
      return { reply, events: seen.splice(0) };
    },
    close: () => watching.abort(),
  };
}
