import { randomBytes } from "node:crypto";
import { copyFile } from "node:fs/promises";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import type { Cluster } from "./cluster/cluster.js";
import { openCluster, startCluster } from "./cluster/open.js";
import { admission } from "./commands/admission.js";
import { ask } from "./commands/ask.js";
import { define } from "./commands/define.js";
import { deployers } from "./commands/deployers.js";
import { explore } from "./commands/explore.js";
import { sequences } from "./commands/sequences.js";
import { MODES, type Mode } from "./compare/judge.js";
import { isIsolated, runIsolated } from "./deployers/isolation.js";
import { compareSyncs } from "./deployers/syncs/run.js";
import { readCrds, readManifests } from "./manifests.js";
import { startStage } from "./sequences/stage.js";
import { UsageError } from "./usage-error.js";

/** Runs until the process is ended. */
async function serve(kubeconfigCopy: string | undefined, cluster: Cluster): Promise<void> {
  const kubeconfig = resolve(kubeconfigCopy ?? cluster.kubeconfig);
  if (kubeconfigCopy) await copyFile(cluster.kubeconfig, kubeconfig);
  console.log(`Kubernetes ${cluster.version} is at ${cluster.connection.credentials.url}. To use it:\n`);
  console.log(`  export KUBEKINDS_CLUSTER=${kubeconfig}\n  kubectl --kubeconfig ${kubeconfig} api-resources\n`);
  console.log(`Stop it with Ctrl-C, or kill ${process.pid}.`);
}

const HELP = `Compares our verdicts with a real API server's. Build first.

pnpm conformance serve [--kubeconfig FILE]   Keep a server running, for the other commands to share
pnpm conformance ask FILE... | -             Print the server's verdict beside ours, for each document
pnpm conformance explore                     Search for objects that we disagree about
pnpm conformance admission                   The same for pods under Pod Security, LimitRanges and quotas
                                             (takes --seed, --cases and --show)
pnpm conformance define                      Compare Zod, the class of defineKind and the server, on generated schemas
                                             (takes --seed, --cases and --show)
pnpm conformance sequences                   Play sequences of requests on a server and on the cluster for tests
pnpm conformance deployers NAME              Compare "kubekinds render" with argocd, flux, helm3 or helm4
pnpm conformance syncs                       Compare our verdicts on --count changes with real syncs of Argo CD

For ask and explore
  --server KUBECONFIG        A running server (default: $KUBEKINDS_CLUSTER, or else start one)
  --kubernetes-version 1.31  Which server, where several are named, joined as in PATH
  --crd PATH                 Install these CRDs; explore then keeps to their kinds

For ask
  --previous FILE            Store this object first, and ask about each document as an update of it
  --mode server              How to update (default: all of replace, server and client)

For explore
  --updates                  Make updates, and compare stored forms. A shared server needs "serve --updates"
  --mode replace,server      Which of replace, server and client to update by (default: all)
  --seed TEXT                Default: a fresh one
  --cases N, --seconds N     When to stop (default: 2000 cases)
  --kind Pod,Job             Explore these kinds,
  --group apps,resource/v1   and these groups ("core" for v1)
  --field REGEX              Edit only fields whose dotted path matches, such as 'volumes|volumeMounts'
  --examples PATH            More valid objects to start from
  --show N                   Shrink and print this many causes (default: 15)
  --only REGEX               Print only causes that match, such as '^missed' or 'warning'
  --out FILE                 Write the shrunk manifests there, in full
  --unreached                List the fields that no accepted object had

For sequences, besides --seed, --cases (replies), --kind, --group, --show and --only
  --server KUBECONFIG        A running server from "serve --sequences" (default: start one)
  --record FILE              Keep the requests and the server's replies there
  --replay FILE              Compare with those, and need no server. All of them are played, unless narrowed
  --sequence N               Play only this sequence of the seed or the file, and print it in full

For deployers, besides --seed and --show
  --count N                  How many repositories to generate (default: 20)
  --index N                  Compare only this repository of the seed, and print it in full
  --keep FOLDER              Keep there each repository that disagrees, or the one of --index
  --folder PATH [-- ARG...]  Compare this git repository. Render is given the arguments, or else "."
  --verbose                  Also print the repositories that agree, with both refusals

Exit status: 0 if the verdicts agree, 1 if not, 2 for a usage error.`;

const text = { type: "string" } as const;
const texts = { type: "string", multiple: true } as const;
const flag = { type: "boolean" } as const;
const OPTIONS = {
  ...{ help: flag, kubeconfig: text, server: text, "kubernetes-version": text, crd: texts },
  ...{ seed: text, cases: text, seconds: text, kind: texts, group: texts, field: text, examples: texts },
  ...{ show: text, only: text, out: text, unreached: flag, updates: flag, mode: texts, previous: text },
  ...{ sequences: flag, sequence: text, record: text, replay: text },
  ...{ count: text, index: text, keep: text, folder: text, verbose: flag },
};

function orUsageError<T>(parse: () => T): T {
  try {
    return parse();
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
}

function count(name: string, value: string | undefined): number | undefined {
  if (value !== undefined && !/^\d+$/.test(value))
    throw new UsageError(`--${name} takes a whole number, not "${value}".`);
  return value === undefined ? undefined : Number(value);
}

const pattern = (source: string | undefined): RegExp | undefined =>
  orUsageError(() => (source ? new RegExp(source) : undefined));
const list = (values: string[] = []): string[] => values.flatMap((value) => value.split(","));

function readModes(names: string[]): readonly Mode[] {
  const modes = MODES.filter((mode) => names.length === 0 || names.includes(mode));
  if (modes.length < new Set(names).size) throw new UsageError(`--mode takes ${MODES.join(", ")}.`);
  return modes;
}

async function main(): Promise<boolean> {
  const { values, positionals } = orUsageError(() => parseArgs({ options: OPTIONS, allowPositionals: true }));
  const [command, ...files] = positionals;
  if (values.help) {
    console.log(HELP);
    return true;
  }
  const forUpdates = values.updates || values.previous !== undefined;
  if (command === "serve") {
    await serve(values.kubeconfig, await (values.sequences ? startStage() : startCluster({ forUpdates })));
    return true;
  }
  const seed = values.seed ?? randomBytes(4).toString("hex");
  const report = { ...values, show: count("show", values.show) ?? 15, only: pattern(values.only) };
  if (command === "sequences" && files.length === 0) {
    const [cases = 2000, sequence] = [count("cases", values.cases), count("sequence", values.sequence)];
    return sequences({ ...report, seed, cases, sequence, kinds: list(values.kind), groups: list(values.group) });
  }
  if ((command === "deployers" || command === "syncs") && !isIsolated()) process.exit(await runIsolated());
  if (command === "syncs") return compareSyncs(seed, count("count", values.count) ?? 40);
  if (command === "deployers") {
    const [name = "", ...args] = files;
    const { folder, keep, verbose } = values;
    const which = { seed, count: count("count", values.count) ?? 20, index: count("index", values.index) };
    return deployers(name, { ...which, folder, args, keep, verbose, show: report.show });
  }
  if (command !== "ask" && (!["explore", "admission", "define"].includes(command ?? "") || files.length > 0))
    throw new UsageError(HELP);

  const crds = await readCrds(values.crd ?? []);
  const manifests = await readManifests([...files, ...(values.examples ?? [])]);
  const seconds = count("seconds", values.seconds);
  const modes = forUpdates ? readModes(list(values.mode)) : undefined;
  const [previous] = await readManifests(values.previous ? [values.previous] : []);
  const changes = modes?.map((mode) => ({ mode, previous }));
  const options = {
    seed,
    cases: count("cases", values.cases) ?? (seconds === undefined ? 2000 : Infinity),
    seconds,
    kinds: list(values.kind),
    groups: list(values.group),
    focus: pattern(values.field),
    crds,
    modes,
    examples: manifests,
  };
  const cluster = await openCluster({
    servers: values.server,
    kubernetesVersion: values["kubernetes-version"],
    forUpdates,
  });
  try {
    if (command === "admission") return await admission(cluster, options.seed, options.cases, report.show);
    if (command === "define") return await define(cluster, options.seed, options.cases, report.show);
    return await (command === "ask" ? ask(cluster, manifests, crds, changes) : explore(cluster, options, report));
  } finally {
    await cluster.stop();
  }
}

// A server of ours is stopped on "exit", which a signal alone does not raise.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(130));
try {
  process.exitCode = (await main()) ? 0 : 1;
} catch (error) {
  if (!(error instanceof UsageError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
