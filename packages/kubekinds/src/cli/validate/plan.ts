// Turns the settings into what the pipeline takes. A feature's modules are imported only if the run uses it.

import { Cluster, type ClusterOptions, ensure, KindLoader, type KindSource } from "@kubekinds/cluster/internal";
import { type InputText, sentRequest, UsageError, type Variables } from "@kubekinds/repository/internal";
import {
  excluder,
  findInputs,
  readText,
  readTexts,
  soundManifests,
  withKustomizeUses,
} from "@kubekinds/repository/internal/files";
import type { Loader } from "@kubekinds/repository/internal/previous";
import { classOf } from "@kubekinds/runtime/internal";
import type { AssumedApply } from "@kubekinds/runtime/internal/updates";
import { LOADERS } from "../../../generated/loaders.js";
import { RuleIgnores } from "../../pipeline/ignores/rules.js";
import type { PipelineOptions } from "../../pipeline/validate-texts.js";
import type { Session } from "../modules/session.js";
import type { Settings } from "../options/settings.js";
import type { Baseline } from "./baseline.js";
import type { Existing } from "./chart-cluster.js";
import { kindSources } from "./kind-sources.js";

export interface Plan {
  inputs: InputText[];
  options: PipelineOptions;
  baseline: Baseline | undefined;
  /** A root was built from the files, or was tried. */
  hasRoots: boolean;
}

/** What `render` and the module host add to the settings. */
export interface RunSettings extends Settings {
  /** What a module's objects ask to be deployed, such as an Application's path, is not built. */
  buildsNothingForModules?: boolean;
  /** A report of no issues is left out. */
  isQuiet?: boolean;
  runModules?: Session["runModules"] | undefined;
}

/** From files as they are written to what is checked. The earlier manifests and the context go through it too. */
type Prepare = (written: InputText[], existing?: Existing) => Promise<InputText[]>;

async function preparerOf(settings: RunSettings): Promise<Prepare> {
  if (!settings.render) return withKustomizeUses;
  const { renderPlugins: plugins, buildsNothingForModules, namespace, references } = settings;
  const { renderInputs } = await import("@kubekinds/repository/internal/deployers");
  const clusters = new (await import("./chart-cluster.js")).ChartClusters(settings, variablesOf(settings));
  const remotesFor = (await import("./remotes.js")).remotesOf(settings);
  const options = {
    plugins,
    namespace,
    references,
    buildsNothingForModules,
    variables: variablesOf(settings),
    isApplyGiven: settings.apply !== undefined,
  };
  return async (written, existing = { context: [], earlier: [] }) => {
    const given = { ...options, remotes: remotesFor(written), context: existing.context };
    const rendered = await clusters.render(written, existing, (cluster) =>
      renderInputs(written, { ...given, cluster }),
    );
    return withKustomizeUses(rendered);
  };
}

/** A patch is neither an earlier object, nor something that the cluster has, nor a whole CRD. */
function withoutPatches(inputs: InputText[]): InputText[] {
  return inputs.filter(({ kustomize }) => !kustomize?.patch);
}

/** Reads the manifests that are not judged: the earlier ones, and the context. */
export function loaderOf(settings: RunSettings, given?: Prepare, context: readonly InputText[] = []): Loader {
  return async (paths) => {
    const prepare = given ?? (await preparerOf(settings));
    return withoutPatches(await prepare(await readTexts(paths).then(settings.runModules), { context, earlier: [] }));
  };
}

export function variablesOf({ variables, set }: Settings): Variables | undefined {
  return variables || Object.keys(set).length > 0 ? set : undefined;
}

async function readWritten({ paths, exclude, onlyManifests, runModules }: RunSettings): Promise<InputText[]> {
  const isExcluded = await excluder(exclude);
  const texts: InputText[] = [];
  for (const input of await findInputs(paths)) {
    if (input.path !== undefined && isExcluded(input.path)) continue;
    const text = await readText(onlyManifests ? { ...input, discovered: true } : input);
    if (text.unread?.isModule && !input.discovered && onlyManifests)
      text.unread.reason = "a module, which --only-manifests does not run";
    texts.push(text);
  }
  return runModules?.(texts) ?? texts;
}

async function openBaseline({ baseline, updateBaseline }: Settings): Promise<Baseline | undefined> {
  if (baseline !== undefined) return (await import("./baseline.js")).Baseline.open(baseline, updateBaseline);
  if (updateBaseline) throw new UsageError("--update-baseline needs --baseline PATH, or baseline in kubekinds.yaml");
  return undefined;
}

/** One of each class, which brings its kind. */
function instancesIn(inputs: InputText[]): unknown[] {
  const values = inputs.flatMap(({ module }) => module?.values ?? []);
  return [...new Map(values.map((value) => [classOf(value), value])).values()];
}

async function clusterOf(
  settings: Settings,
  sources: KindSource[],
  instances: unknown[],
  context: InputText[],
  variables: Variables | undefined,
): Promise<Cluster<KindLoader>> {
  const { kubernetesVersion, featureGates, unknownFields, namespace, references, podSecurity } = settings;
  const { apply = settings.previous.length > 0 || settings.base !== undefined ? "server" : "replace" } = settings;
  const options = { kubernetesVersion, unknownFields, namespace, references, podSecurity } as ClusterOptions &
    AssumedApply;
  if (Object.keys(featureGates).length > 0) options.featureGates = featureGates;
  if (apply !== "replace") options.apply = apply;
  if (apply !== "replace" && !settings.apply) options.assumesApply = true;
  if (settings.fieldManager) options.fieldManager = settings.fieldManager;
  if (settings.forceConflicts) options.forceConflicts = true;

  const kinds = new KindLoader({
    loaders: LOADERS,
    sources,
    howToAdd: async (type, others) => (await import("./advice.js")).howToAdd(type, others),
  });
  for (const value of instances) kinds.bring(value);
  const cluster = new Cluster(kinds, options);
  for (const manifest of soundManifests(context, settings.repeatedKeys)) {
    if (!manifest.skipped) {
      await kinds.load(manifest.reference);
      cluster.restore(sentRequest(manifest, variables, kinds));
    }
    manifest.release();
  }
  return cluster;
}

export async function planRun(settings: RunSettings): Promise<Plan> {
  const { paths } = settings;
  for (const [key, what] of [
    ["previous", "the previous ones"],
    ["context", "their context"],
  ] as const) {
    if (settings[key].includes("-") && (paths.length === 0 || paths.includes("-")))
      throw new UsageError(`standard input can hold the manifests or ${what}, but not both`);
  }
  const baseline = await openBaseline(settings);
  const written = await readWritten(settings);
  const prepare = await preparerOf(settings);
  // A chart may look up what the cluster has, so that is read first.
  const context = settings.context.length > 0 ? await loaderOf(settings, prepare)(settings.context) : [];
  const previous =
    settings.previous.length > 0 || settings.base !== undefined ? await import("./previous.js") : undefined;
  const before = (await previous?.readEarlier(settings, written, loaderOf(settings, prepare, context))) ?? [];
  // A root that was not built has an issue that says so.
  const inputs = (await prepare(written, { context, earlier: before })).filter(
    ({ rootFile, trace }) => !rootFile || trace,
  );
  const variables = variablesOf(settings);
  const { earlier, uncompared = [] } = previous?.pairEarlier(settings, before, inputs, variables) ?? {};
  const sourcesFor = await kindSources(settings, context, withoutPatches(inputs));
  const instances = instancesIn([...context, ...inputs]);
  const clusters = new WeakMap<KindSource[], Promise<Cluster<KindLoader>>>();
  const clusterFor = (own?: InputText): Promise<Cluster<KindLoader>> => {
    const sources = sourcesFor(own);
    // Two modules may define one kind differently, as for staging and production, and the last to bring it counts.
    const make = (): Promise<Cluster<KindLoader>> =>
      clusterOf(settings, sources, [...instances, ...instancesIn(own ? [own] : [])], context, variables);
    return ensure(clusters, sources, make);
  };
  const options: PipelineOptions = {
    ...settings,
    variables,
    earlier,
    context: await clusterFor(),
    contextOf: clusterFor,
    ignores: [new RuleIgnores(settings.ignore), ...(baseline ? [baseline] : [])],
  };
  // Without a root of the context, the verdicts might lack a policy's or a Namespace's.
  const unbuilt = context.filter(({ rootIssue }) => rootIssue?.severity === "error");
  const standing = new Set(inputs.map(({ name }) => name));
  const all = [...inputs, ...uncompared, ...unbuilt];
  const hasRoots = written.some(({ name }) => !standing.has(name)) || all.some(({ rootIssue }) => rootIssue);
  return { inputs: all, options, baseline, hasRoots };
}
