// Renders the repository to learn which remote charts, bases and files it uses and which CRDs it installs, and locks them.
import { join, resolve } from "node:path";
import { findManifests, type InputText } from "@kubekinds/repository/internal";
import {
  addressOf,
  type ChartReference,
  installedBy,
  keyOf,
  NotBuilt,
  Pinning,
} from "@kubekinds/repository/internal/deployers";
import { LOCK_FILE } from "@kubekinds/repository/internal/files";
import {
  type Contents,
  formatLock,
  type Lock,
  type Locked,
  readLock,
  updateLock,
  withoutVersion,
} from "@kubekinds/repository/internal/lock";
import { readSettings } from "../options/settings.js";
import { count, say } from "../terminal.js";
import { blaming } from "../usage.js";
import { loaderOf, planRun } from "../validate/plan.js";
import { downloadOptions } from "../validate/remotes.js";
import { readChart } from "./request.js";

export interface PinRequest {
  /** Only these are added, and nothing that the repository has stopped using is dropped. */
  charts?: readonly ChartReference[];
  /** The pins whose keys have one of these words are resolved anew, or all if there is none. */
  update?: readonly string[] | undefined;
  /** Says what would change, and writes nothing. */
  check?: boolean | undefined;
}

export interface Pinned {
  isChanged: boolean;
  /** Why each download failed. */
  failures: string[];
  /** Nothing was pinned, for want of this. */
  missing?: Error;
}

const keyOfChart = (chart: ChartReference): string => keyOf({ ...chart, type: "chart" });
const addressOfChart = (chart: ChartReference): string => addressOf({ ...chart, type: "chart" });

function only<Value>(
  entries: Record<string, Value>,
  isKept: (key: string, value: Value) => unknown,
): Record<string, Value> {
  return Object.fromEntries(Object.entries(entries).filter(([key, value]) => isKept(key, value)));
}

function describeChanges(before: Locked, after: Locked): string[] {
  const pins = Object.entries(after.pins).flatMap(([key, { resolved, sha256 }]) => {
    const at =
      resolved && !key.endsWith(`@${resolved}`) ? ` at ${resolved.replace(/(?<=[0-9a-f]{12})[0-9a-f]{28,}/, "")}` : "";
    return before.pins[key]?.sha256 === sha256 ? [] : `${before.pins[key] ? "Updated" : "Pinned"} the ${key}${at}`;
  });
  const dropped = Object.keys(only(before.pins, (key) => !after.pins[key])).map((key) => `Dropped the ${key}`);
  const crds = Object.entries(
    only(after.installed, (name, { sha256 }) => before.installed[name]?.sha256 !== sha256),
  ).map(
    ([name, { kinds }]) =>
      `Pinned the CRDs that ${name} installs: ${count(new Set(kinds.map(withoutVersion)).size, "kind")}`,
  );
  const gone = Object.keys(only(before.installed, (name) => !after.installed[name]));
  return [...pins.sort(), ...dropped, ...crds, ...gone.map((name) => `Dropped the CRDs that ${name} installed`)];
}

function isBroken(input: InputText): boolean {
  const issues = input.rootIssuesOf ? [...findManifests(input)].flatMap(input.rootIssuesOf) : [input.rootIssue];
  return issues.some((issue) => issue?.code === "invalid" && issue.severity === "error");
}

/** The charts that the command line names, now or earlier, and that the repository does not ask for itself. */
async function namedCharts(
  { pins }: Lock,
  charts: readonly ChartReference[],
  { asked }: Pinning,
): Promise<ChartReference[]> {
  const given = new Set(charts.map(addressOfChart));
  const used = new Set([...asked.values()].map(addressOf));
  const reads = Object.keys(only(pins, (_, { named }) => named)).map((key) =>
    blaming(`${LOCK_FILE} has the pin ${JSON.stringify(key)}, but `, () => readChart(key.slice("chart ".length))),
  );
  const earlier = await Promise.all(reads);
  return [
    ...earlier.filter((chart) => !given.has(addressOfChart(chart))),
    ...charts.filter((chart) =>
      chart.version || chart.digest ? !asked.has(keyOfChart(chart)) : !used.has(addressOfChart(chart)),
    ),
  ];
}

/** @throws {UsageError} if the repository cannot be rendered, as without helm. */
export async function pinRemotes(folder: string, request: PinRequest = {}): Promise<Pinned> {
  // The lock names roots as reports do, which is from the working folder.
  const start = resolve();
  process.chdir(folder);
  return pinIn(".", request).finally(() => process.chdir(start));
}

async function pinIn(folder: string, { charts = [], update, check }: PinRequest): Promise<Pinned> {
  const lock = readLock(folder);
  const addresses = charts.map(addressOfChart);
  const pinning = new Pinning(
    lock,
    {
      adds: (reference) => charts.length === 0 || addresses.includes(addressOf(reference)),
      moves: (key) => !!update && (update.length === 0 || update.some((word) => key.includes(word))),
    },
    downloadOptions(false),
  );
  const configured = await readSettings({ paths: [folder], given: { render: true }, help: false }, true);
  const unused = { base: undefined, previous: [], baseline: undefined };
  const settings = { ...configured, ...unused, remotes: pinning.remotes, isPinning: true };
  const rendered = await pinning.record(async () => (await planRun(settings)).inputs);
  const named = await namedCharts(lock, charts, pinning);
  for (const chart of named) {
    const outputs = await pinning.remotes.chart(chart).then(
      (top) => loaderOf(settings)([join(top, "Chart.yaml")]),
      (error): InputText[] | Promise<never> => (error instanceof NotBuilt ? [] : Promise.reject(error)),
    );
    rendered.push(...outputs);
  }

  const contents: Contents = new Map();
  const [pins, installed] = [await pinning.pins(contents), installedBy(rendered, contents)];
  for (const key of named.map(keyOfChart)) if (pins[key]) pins[key].named = true;
  // What a download that failed or a broken root would have asked for is not known.
  const hasFailed = pinning.failures.size > 0;
  const hasBrokenRoot = rendered.some(isBroken);
  // A root may stay broken for long, and each bump would leave its old version behind.
  const added = [...pinning.asked].flatMap(([key, asked]) =>
    pins[key] && !lock.pins[key] ? `${asked.type} ${addressOf(asked)}@` : [],
  );
  const isReplaced = (name: string): boolean => added.some((start) => name.startsWith(start));
  const isKept = (name: string): boolean =>
    hasFailed ||
    (hasBrokenRoot && !isReplaced(name)) ||
    (charts.length > 0 && !addresses.some((address) => `${name}@`.includes(`${address.split("//")[1]}@`)));
  const after = (current: Locked): Locked => ({
    projects: current.projects,
    pins: { ...only(current.pins, isKept), ...pins },
    installed: { ...only(current.installed, isKept), ...installed },
  });
  const isChanged = formatLock(after(lock)) !== formatLock(lock);
  if (!check && (isChanged || contents.size > 0)) await updateLock(folder, contents, after);
  if (check && isChanged) say("kubekinds add would change the lock:");
  for (const line of describeChanges(lock, after(lock))) say(check ? `  ${line}` : line);
  if (!hasFailed && hasBrokenRoot)
    say(
      "kubekinds: what a broken root uses may not be pinned, so unused pins stay; kubekinds validate --render . names the faults",
      process.stderr,
    );
  return { isChanged, failures: [...pinning.failures.values()].sort() };
}
