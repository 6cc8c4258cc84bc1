// A program that fills a cluster, and prints what that costs. It has a process of its own, so that no other memory counts.
import { createCluster } from "kubekinds/cluster";
import { create, createNamespace, get, inProcess, WRITES_PER_OBJECT, write } from "./api-client.js";
import { mediansInTurnsAsync } from "./figure.js";

export interface FullCluster {
  /** What the objects add to the process's resident memory, and to its heap. */
  bytes: { resident: number; heap: number };
  /** The microseconds of one request, before and after. */
  empty: Record<"get" | "write", number>;
  full: Record<"get" | "write", number>;
}

const BATCH = 100;
const NAMESPACES = 100;

const send = inProcess(await createCluster());
await createNamespace(send, "timed");
let written = 0;

async function timeRequests(): Promise<FullCluster["empty"]> {
  const timeBatch = async (action: typeof get | typeof write): Promise<number> => {
    if (action === write) written += BATCH;
    const start = performance.now();
    for (let index = written - BATCH; index < written; index++) await action(send, "timed", index);
    return ((performance.now() - start) * 1000) / BATCH / (action === write ? WRITES_PER_OBJECT : 1);
  };
  return mediansInTurnsAsync({ write, get }, timeBatch, { rounds: 11, warmUps: 8 });
}

function memory(): NodeJS.MemoryUsage {
  globalThis.gc?.();
  return process.memoryUsage();
}

const empty = await timeRequests();
const before = memory();
for (let index = 0; index < Number(process.argv[2]); index++) {
  if (index < NAMESPACES) await createNamespace(send, `team-${index}`);
  await create(send, `team-${index % NAMESPACES}`, index);
}
const after = memory();
const bytes = { resident: after.rss - before.rss, heap: after.heapUsed - before.heapUsed };
console.log(JSON.stringify({ bytes, empty, full: await timeRequests() } satisfies FullCluster));
