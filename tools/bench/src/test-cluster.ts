// The cluster for tests beside kube-apiserver with etcd, started as envtest starts them.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Connection, findProgram, readKubeconfig, startServer } from "@kubekinds/conformance";
import { createCluster } from "kubekinds/cluster";
import { createNamespace, inProcess, type Send, WRITES_PER_OBJECT, write } from "./api-client.js";
import { BENCH_FOLDER } from "./bundles.js";
import { type Figure, mediansInTurnsAsync, speedFigure } from "./figure.js";
import type { FullCluster } from "./full-cluster.js";
import { COMMAND, timeRun } from "./processes.js";

interface Started {
  send: Send;
  stop(): Promise<unknown>;
}

const OBJECTS_PER_ROUND = 240;
const OBJECTS = 100_000;
const MOST_BYTES = 500e6;
const MOST_MILLISECONDS_FOR_ANOTHER = 5;
/** Two timings of the same thing differ by about this much. */
const NOISE = 1.2;

const FIRST_REQUEST = `import { createCluster } from "kubekinds/cluster";
console.log((await (await createCluster()).request("GET", "/api/v1/namespaces/default")).status);`;

function connected(connection: Connection, stop: () => Promise<unknown>): Started {
  return { send: (...request) => connection.send(...request), stop: () => stop().finally(() => connection.close()) };
}

async function startReal(): Promise<Started> {
  const { credentials, stop } = await startServer({ forSequences: true });
  return connected(new Connection(credentials), stop);
}

async function startServe(): Promise<Started> {
  const folder = mkdtempSync(join(tmpdir(), "kubekinds-bench-"));
  const kubeconfig = join(folder, "kubeconfig");
  // With no other variables, because some slow Node's start, such as NODE_EXTRA_CA_CERTS.
  const child = spawn(process.execPath, [COMMAND, "serve", "--kubeconfig", kubeconfig], {
    env: { KUBEKINDS_CACHE: join(BENCH_FOLDER, "node_modules/.cache") },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exit = once(child, "exit").finally(() => rmSync(folder, { recursive: true, force: true }));
  await Promise.race([once(child.stdout, "data"), exit]);
  return connected(new Connection(await readKubeconfig(kubeconfig)), () => (child.kill() ? exit : Promise.resolve()));
}

async function timeOf(action: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

function besideReal(measure: string, unit: string, ours: number, real: number, goal: number): Figure {
  const figure = speedFigure(measure, unit, ours, real, goal);
  return { ...figure, peer: `kube-apiserver: ${figure.peer}` };
}

async function startFigures(): Promise<Figure[]> {
  const timeStart = (start: () => Promise<Started>) => async (): Promise<number> => {
    const begin = performance.now();
    const { stop } = await start();
    const milliseconds = performance.now() - begin;
    await stop();
    return milliseconds;
  };
  const program = [process.execPath, "--input-type=module", "--eval", FIRST_REQUEST];
  const tasks = {
    ours: async () => timeRun(program, /^200$/m, { cwd: BENCH_FOLDER, env: {} }).milliseconds,
    served: timeStart(startServe),
    real: timeStart(startReal),
  };
  const { ours, served, real } = await mediansInTurnsAsync(tasks, (time) => time(), { rounds: 5, warmUps: 1 });
  return [
    besideReal("A new process, to the first reply of createCluster", "ms", ours, real, 10),
    besideReal("kubekinds serve, until it is ready", "ms", served, real, 10),
  ];
}

async function writeFigures(): Promise<Figure[]> {
  const [served, real] = [await startServe(), await startReal()];
  let rounds = 0;
  const writesPerSecond = async (send: Send, clients: number): Promise<number> => {
    const namespace = `round-${rounds++}`;
    await createNamespace(send, namespace);
    let next = 0;
    const client = async (): Promise<void> => {
      while (next < OBJECTS_PER_ROUND) await write(send, namespace, next++);
    };
    const milliseconds = await timeOf(() => Promise.all(Array.from({ length: clients }, client)));
    return (OBJECTS_PER_ROUND * WRITES_PER_OBJECT * 1000) / milliseconds;
  };
  try {
    const sides = { ours: inProcess(await createCluster()), served: served.send, real: real.send };
    const figures: Figure[] = [];
    for (const [clients, from] of [
      [8, "eight clients"],
      [1, "one client"],
    ] as const) {
      const rates = await mediansInTurnsAsync(sides, (send) => writesPerSecond(send, clients), {
        rounds: 7,
        warmUps: 3,
      });
      const figure = (how: string, rate: number): Figure => ({
        ...besideReal(`Writes a second from ${from}, ${how}`, "", 1 / rate, 1 / rates.real, 5),
        ours: `${rate.toFixed(0)} (${(rate / rates.real).toFixed(1)} times as fast)`,
        peer: `kube-apiserver: ${rates.real.toFixed(0)}`,
      });
      figures.push(figure("in process", rates.ours), figure("over serve", rates.served));
    }
    return figures;
  } finally {
    await Promise.all([served.stop(), real.stop()]);
  }
}

async function ownFigures(): Promise<Figure[]> {
  const { another } = await mediansInTurnsAsync({ another: () => createCluster() }, timeOf, {
    rounds: 41,
    warmUps: 15,
  });
  const program = [...process.execArgv, "--expose-gc", join(import.meta.dirname, "full-cluster.ts"), `${OBJECTS}`];
  const { bytes, empty, full }: FullCluster = JSON.parse(execFileSync(process.execPath, program, { encoding: "utf8" }));
  const megabytes = (count: number): string => `${(count / 1e6).toFixed(0)} MB`;
  const alone = (measure: string, ours: string, goal: string, met: boolean): Figure => ({
    measure,
    ours,
    peer: "",
    goal,
    met,
  });
  return [
    alone(
      "One more empty cluster",
      `${another.toFixed(1)} ms`,
      `under ${MOST_MILLISECONDS_FOR_ANOTHER} ms`,
      another < MOST_MILLISECONDS_FOR_ANOTHER,
    ),
    alone(
      `Memory of ${OBJECTS} objects`,
      `${megabytes(bytes.resident)} (heap: ${megabytes(bytes.heap)})`,
      `at most ${megabytes(MOST_BYTES)}`,
      bytes.resident <= MOST_BYTES,
    ),
    ...(["get", "write"] as const).map((verb) =>
      alone(
        `A ${verb} among them`,
        `${full[verb].toFixed(0)} µs (without them: ${empty[verb].toFixed(0)} µs)`,
        `at most ${NOISE} times as long`,
        full[verb] <= NOISE * empty[verb],
      ),
    ),
  ];
}

/** Without the real programs, only the figures that need no peer. */
export async function clusterFigures(): Promise<Figure[]> {
  try {
    for (const program of ["kube-apiserver", "etcd"] as const) findProgram(program);
  } catch (error) {
    console.error((error as Error).message);
    return ownFigures();
  }
  return [...(await startFigures()), ...(await writeFigures()), ...(await ownFigures())];
}
