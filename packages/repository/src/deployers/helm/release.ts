// Renders a chart as one release, for whichever deployer asks.

import { basename, dirname, join } from "node:path";
import { ensure } from "@kubekinds/cluster/internal";
import { type Fields, isObject } from "@kubekinds/runtime/internal";
import type { Omission, Origin } from "../../documents/input-text.js";
import type { Outcome } from "../../programs.js";
import type { ChartReference } from "../../remotes/remotes.js";
import { NotBuilt, type Output, type RenderOptions, type Root, uncheckedWarning } from "../deployer.js";
import { tracingNamespace } from "../namespace-origin.js";
import type { SourceFiles } from "../source-files.js";
import { type Chart, readChart } from "./chart.js";
import { isFromCrds, warningOfNewCrds, withSourceLines } from "./crds.js";
import { Refusal } from "./refusal.js";
import { repeatsIn } from "./repeats.js";
import { helmSending } from "./sending.js";
import { type Sight, sightOf } from "./sight.js";
import { filesAmong, helmTemplate, isHelm4, suitsHelm, valuesText } from "./template.js";
import { type Filling, NUMBERS, STAND_IN, UnknownValues, WORDS } from "./unknown-values.js";
import { type ReleaseSources, traceRelease, unreadValues } from "./values/index.js";
import type { ValuesLayer } from "./values/layers.js";
import { storedValuesOf } from "./values/masks.js";
import { ReleaseValues } from "./values/release-values.js";

export { isFromCrds, STAND_IN };

export interface Release {
  /** A folder that `SourceFiles` holds, or someone else's chart. */
  chart: string | ChartReference;
  /** Where the chart is named. */
  origin?: Origin | undefined;
  name: string;
  namespace: string | undefined;
  /** Where those two are written. */
  nameOrigin?: Origin | undefined;
  namespaceOrigin?: Origin | undefined;
  values: readonly ValuesLayer[];
  /** The files among `values` take the place of the chart's values.yaml, so a later null removes a key of theirs. */
  withoutDefaults?: boolean | undefined;
  includeCrds: boolean;
  /** Its deployer gives helm a cluster, so the chart sees that cluster's APIs alone, its objects, and any upgrade. */
  hasLookup?: boolean;
  /** If helm-controller installs it. */
  helmRelease?: unknown;
  /** Nothing deploys the chart with these values, so to lack one is no fault. */
  isSample?: boolean;
  skipTests?: boolean;
  skipSchemaValidation?: boolean;
  /** In place of the cluster's own. */
  kubeVersion?: string | undefined;
  apiVersions?: readonly string[] | undefined;
}

const RELEASE_NAME = /^(?=.{1,53}$)[a-z\d](?:[-a-z\d]*[a-z\d])?(?:\.[a-z\d](?:[-a-z\d]*[a-z\d])?)*$/;
const OPEN_SCHEMA =
  "the chart's values were not checked against a values.schema.json that refers to other documents; kubekinds add pins those with a URL";
const GUESSED: Omission = { reason: "it depends on a value of its release that is not known here", isLoss: true };

const ownFiles: WeakMap<SourceFiles, Map<string, string[]>> = new WeakMap();

/** The inputs that a chart is made of. Any other file in its folder is checked as it stands. */
function filesOf(folder: string, sources: SourceFiles): string[] {
  const byChart = ensure(ownFiles, sources, () => {
    const found = new Map<string, string[]>();
    for (const file of sources.given)
      for (let above = dirname(file); above !== dirname(above); above = dirname(above))
        if (/^(?:templates|crds|charts)$/.test(basename(above))) ensure(found, dirname(above), () => []).push(file);
    return found;
  });
  return [join(folder, "Chart.yaml"), ...(byChart.get(folder) ?? [])];
}

async function render(release: Release, chart: Chart, sources: SourceFiles, options: RenderOptions): Promise<Output> {
  const { name, namespace, origin, values: layers, helmRelease } = release;
  const described: ReleaseSources = {
    texts: chart.texts,
    fileOf: (path) => chart.files.paths.get(path),
    origin,
    layers,
  };
  const unknown = new UnknownValues(layers);
  let sight: Sight = await sightOf(release, chart, sources, options);

  const mergedOf = (some: readonly ValuesLayer[]): Fields =>
    new ReleaseValues({ ...described, layers: some }, sources).given;
  const isSound = (file: string): boolean =>
    sources.documents(file).every(({ value, problems }) => isObject(value) && problems.length === 0);

  async function run(all: readonly ValuesLayer[], hasSchemas: boolean): Promise<Outcome> {
    // Helm is given a broken file as a layer, so that it says what is wrong with it.
    const replacing: ValuesLayer[] =
      release.withoutDefaults && filesAmong(all).every(isSound) ? all.filter((layer) => "file" in layer) : [];
    const defaults = release.withoutDefaults ? valuesText(mergedOf(replacing)) : undefined;
    const filled = all.filter((layer) => !replacing.includes(layer));
    // The files are given too, so that helm says what is wrong with them.
    const merged = (): ValuesLayer[] => [
      ...filled.filter((layer) => "file" in layer),
      { values: mergedOf(filled), originOf: () => undefined },
    ];
    const archive = await chart.archive({ hasSchemas, defaults, cluster: sight.cluster });
    const invocation = { name, archive, flags: sight.flags, layers: suitsHelm(filled) ? filled : merged() };
    return helmTemplate(invocation, sources, options.cluster.outcomes);
  }
  const textOf = ({ error, output }: Outcome): string | undefined =>
    error === undefined ? withSourceLines(String(output), chart.texts) : undefined;
  const refusalOf = ({ error = "" }: Outcome): Refusal =>
    new Refusal(error, { ...described, chart, unknown, found: sight.found, isSample: !!release.isSample }, sources);
  const probe = async (filling: Filling): Promise<string | undefined> =>
    textOf(await run(unknown.filled(filling), false));

  const [first, second] = WORDS as [Filling, Filling];
  let outcome = await run(unknown.filled(first), !release.skipSchemaValidation);
  if (outcome.error !== undefined && refusalOf(outcome).blamesStandIns)
    outcome = await run(unknown.filled(first), false);
  let filling = first;
  let text = textOf(outcome);
  const [number, otherNumber] = NUMBERS as [Filling, Filling];
  if (text === undefined && unknown.hasWhole && !outcome.error?.includes("values don't meet")) {
    filling = number;
    text = await probe(number);
  }
  if (text === undefined) throw refusalOf(outcome).notBuilt();

  const revised = await sight.after(text);
  if (revised) {
    sight = revised;
    outcome = await run(unknown.filled(filling), false);
    text = textOf(outcome);
    if (text === undefined) throw refusalOf(outcome).notBuilt();
  }
  const printed = text;
  if (unknown.paths.length > 0) {
    const others: string[] = [];
    const isNamed = unknown.paths.some((path) => path.length > 0);
    for (const other of isNamed ? [second, ...(unknown.hasWhole ? [otherNumber] : [])] : [])
      others.push((await probe(other)) ?? "");
    text = unknown.marked(text, others);
  }
  sight.note(text);

  const renderWith = async (others: readonly ValuesLayer[]): Promise<string | undefined> =>
    run(new UnknownValues(others).filled(filling), false).then(textOf, () => undefined);
  const rendered = {
    ...described,
    stored: storedValuesOf(sight.found?.filter(({ kind }) => kind === "Secret")),
    names: [name, namespace ?? ""],
    text: printed,
    renderWith,
  };
  const trace = tracingNamespace(traceRelease(rendered, sources), release.namespaceOrigin, namespace);
  // Nothing but the user's own helm would install it.
  const isByHand = !!release.hasLookup && !helmRelease;
  const isByHelm4 = isByHand && (await isHelm4(options.cluster.outcomes));
  const isServerSide = isByHelm4 && !options.isApplyGiven;
  const createsEach = isByHand && !isByHelm4 && !sight.installed;
  const sendingOf = helmSending({ namespace, isFromCrds, helmRelease, isServerSide });
  const isOpen = !release.skipSchemaValidation && [...chart.schemas.values()].includes(undefined);
  return {
    text,
    trace,
    standIn: STAND_IN,
    omission: unknown.hasWhole ? GUESSED : undefined,
    sendingOf: release.hasLookup ? warningOfNewCrds(sendingOf, sight.installed, helmRelease) : undefined,
    issues: [
      ...(createsEach ? repeatsIn({ text, trace }, namespace ?? "default") : []),
      ...uncheckedWarning(isOpen ? OPEN_SCHEMA : undefined),
      ...uncheckedWarning(unknown.mayBeAny ? `${name} is checked without some of its values: ${unknown.reason}` : ""),
      ...(options.references ? await unreadValues(rendered, sources) : []),
    ],
  };
}

/** The caller names the root. Unless helm installs the release, it also says how the objects are sent. */
export function releaseRoot(release: Release, sources: SourceFiles, options: RenderOptions): Omit<Root, "name"> {
  const { chart: named } = release;
  const files = new Set([...(typeof named === "string" ? filesOf(named, sources) : []), ...filesAmong(release.values)]);
  async function build(): Promise<Output> {
    if (!RELEASE_NAME.test(release.name)) {
      const rule = "at most 53 lower-case letters, digits, hyphens and dots, with a letter or a digit at each end";
      throw new NotBuilt("invalid", `the name of a Helm release must have ${rule}`, release.nameOrigin);
    }
    const isUnpacked = typeof named !== "string";
    const path = typeof named === "string" ? named : await options.remotes.chart(named);
    if (!sources.isFolder(path))
      throw new NotBuilt("invalid", `${sources.nameOf(path)} is no chart's folder`, release.origin);
    const chart = await readChart({ path, isUnpacked }, !release.helmRelease, sources, options);
    for (const [inChart, file] of chart.files.paths)
      if (basename(inChart) === "Chart.yaml") for (const own of filesOf(dirname(file), sources)) files.add(own);
    return render(release, chart, sources, options);
  }
  return { files, build };
}
