// A real server serves a CRD's kind only a moment after it has stored the CRD. Waiting for that lets the next call use it.
import { valueAt } from "@kubekinds/runtime/internal";
import type { Connection } from "./call.js";
import { rootOf } from "./resource.js";
import { sleep, unlessAborted } from "./waiting.js";

const INTERVAL_MS = 100;
const MAX_POLLS = 300;

export interface Crd {
  apiVersion: string;
  metadata: { name: string; deletionTimestamp?: string };
  spec: { group: string; names: { plural: string }; versions: { name: string; served: boolean }[] };
}

type Condition = { type: string; status: string; message?: string };

/** The CRD is stored whatever comes of this, so a kind that stays unserved is a warning. */
export async function untilServed(
  { transport, warn }: Connection,
  action: string,
  { apiVersion, metadata, spec }: Crd,
  signal: AbortSignal | undefined,
): Promise<void> {
  const read = (path: string) => unlessAborted(transport.send({ method: "GET", path, signal }), signal);
  const served = metadata.deletionTimestamp ? [] : spec.versions.filter(({ served }) => served);
  const paths = served.map(({ name }) => `${rootOf(`${spec.group}/${name}`)}/${spec.names.plural}?limit=1`);
  let reason = `${(MAX_POLLS * INTERVAL_MS) / 1000} seconds have passed`;
  try {
    for (let polls = 0; polls < MAX_POLLS; polls++) {
      const replies = await Promise.all(paths.map(read));
      if (replies.every(({ status }) => status !== 404)) return;
      const { body } = await read(`${rootOf(apiVersion)}/customresourcedefinitions/${metadata.name}`);
      const conditions = (valueAt(body, ["status", "conditions"]) ?? []) as Condition[];
      const refusal = conditions.find(({ type, status }) => type === "NamesAccepted" && status === "False");
      if (refusal) throw new Error(`its names are refused: ${refusal.message}`);
      await sleep(INTERVAL_MS, signal);
    }
  } catch (error) {
    signal?.throwIfAborted();
    reason = (error as Error).message;
  }
  warn(`${action}: it is stored, but its kind is not known to be served (${reason})`);
}
