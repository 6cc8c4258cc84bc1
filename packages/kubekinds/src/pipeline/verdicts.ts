// Applies the manifests of one set to a cluster, which gives each its verdict.
import {
  type Cluster,
  type Finding,
  isOfUnknownGroup,
  type KindLoader,
  type Receipt,
  typeOf,
} from "@kubekinds/cluster/internal";
import {
  findManifests,
  type InputText,
  isSettledByKustomize,
  isToolSettings,
  judgeProblem,
  type Manifest,
  type RootIssue,
  refusalsOf,
  type SentRequest,
  sentRequest,
  whyNeverApplied,
} from "@kubekinds/repository/internal";
import { isObject } from "@kubekinds/runtime/internal";
import { UNKNOWN_KIND } from "./ignores/ignores.js";
import { UnservedCrds } from "./unserved-crds.js";
import type { PipelineOptions } from "./validate-texts.js";

export interface Verdict {
  manifest: Manifest;
  findings: Finding[];
}

const NAMED_BY_SKIP = "named by --skip";
const UNKNOWN_GROUP = "an unknown group";

/** What an option skips is applied all the same. A patch and the settings of a tool never are. */
export function isApplied({ hasValue, skipped, input }: Manifest): boolean {
  const isSent = !skipped || [NAMED_BY_SKIP, UNKNOWN_KIND, UNKNOWN_GROUP].includes(skipped);
  return hasValue && isSent && !input.kustomize?.patch;
}

function isNamedBy(skip: readonly string[], { reference: { apiVersion, kind } }: Manifest): boolean {
  const names = kind ? [kind.toLowerCase(), `${apiVersion}/${kind}`.toLowerCase()] : [];
  return skip.some((name) => names.includes(name.toLowerCase()));
}

/** Why an object that could not be checked for want of its kind is no error. */
function whyKindMayBeUnknown(manifest: Manifest, options: PipelineOptions): string | undefined {
  const { discovered, kustomize } = manifest.input;
  if (discovered && isToolSettings(manifest.read())) return "the settings of a tool";
  if (kustomize?.patch === "targeted") return "a patch of an unknown kind";
  if (options.ignoreUnknownKinds) return UNKNOWN_KIND;
  const type = options.ignoreUnknownGroups ? typeOf(manifest.reference) : undefined;
  return type && isOfUnknownGroup(type, options.context.kinds.lookUp(type)) ? UNKNOWN_GROUP : undefined;
}

/** Undefined if the manifest is not judged. It is then marked as skipped, unless its text gave no object. */
async function send(
  manifest: Manifest,
  cluster: Cluster<KindLoader>,
  crds: UnservedCrds,
  options: PipelineOptions,
): Promise<Receipt | undefined> {
  const written = manifest.read();
  const isJsonPatch = manifest.input.kustomize?.patch && manifest.hasValue && !(isObject(written) && "kind" in written);
  manifest.skipped ??= isJsonPatch ? "a patch that names no kind" : whyNeverApplied(written);
  if (manifest.skipped) return undefined;
  if (options.skip?.length && isNamedBy(options.skip, manifest)) manifest.skipped = NAMED_BY_SKIP;
  if (!manifest.hasValue) return undefined;

  const { kinds } = cluster;
  const request = sentRequest(manifest, options.variables, kinds);
  if (request.sending?.skipped) {
    manifest.skipped = request.sending.skipped;
    return undefined;
  }
  await kinds.load(request.read());
  // What an option skips is applied all the same, and other objects of the set may need it.
  if (manifest.skipped) return void (request.partial || cluster.restore(request));
  const earlier = options.earlier && !request.partial ? await options.earlier.find(request, kinds) : undefined;
  const previous = earlier && sentRequest(earlier, options.variables, kinds);
  crds.note(request, previous);
  if (cluster.isChange(request, previous)) await kinds.loadStrategy(request.read());
  return cluster.send(request, previous);
}

export function findingOf({ code, message, severity, needs }: RootIssue): Finding {
  const allow = needs ? `; --render-${needs} allows that` : "";
  const advice = code === "unchecked" && severity === "error" ? `${allow}. An ignore can accept this` : "";
  return { path: [], code, message: message + advice, severity, source: "apiserver" };
}

function conclude(manifest: Manifest, receipt: Receipt, cluster: Cluster, options: PipelineOptions): Finding[] {
  const { kustomize } = manifest.input;
  const { issues } = cluster.conclude(receipt);
  const excuse = issues.some(({ code }) => code === "unknown-kind") && whyKindMayBeUnknown(manifest, options);
  const faults = manifest.problems.map((problem) => judgeProblem(problem, manifest, options.repeatedKeys));
  if (excuse && faults.every(({ severity }) => severity === "warning")) manifest.skipped = excuse;
  // What it deploys is unchecked whether or not its own kind is known.
  const ofRoot = ((!kustomize?.patch && manifest.input.rootIssuesOf?.(manifest)) || []).map(findingOf);
  if (excuse) return ofRoot;
  const kept = kustomize ? issues.filter((issue) => !isSettledByKustomize(issue, receipt.request, kustomize)) : issues;
  const request = receipt.request as SentRequest;
  return kept.concat(request.warnings ?? [], request.sending ? refusalsOf(request, cluster.kinds) : [], ofRoot);
}

/** In the order of the texts. */
export async function verdictsOn(inputs: readonly InputText[], options: PipelineOptions): Promise<Verdict[]> {
  const cluster = options.context.fork();
  const crds = new UnservedCrds(options.context);
  const manifests: Manifest[] = [];
  const receipts: (Receipt | undefined)[] = [];
  for (const input of inputs) {
    for (const manifest of findManifests(input)) {
      manifests.push(manifest);
      receipts.push(await send(manifest, cluster, crds, options));
      manifest.release();
    }
  }
  await cluster.kinds.loadAdmission(cluster.store);
  const verdicts: Verdict[] = [];
  for (const [index, manifest] of manifests.entries()) {
    const receipt = receipts[index];
    const findings = receipt ? conclude(manifest, receipt, cluster, options) : [];
    if (receipt && crds.hasAny) findings.push(...(await crds.findingsOn(receipt.request as SentRequest, findings)));
    verdicts.push({ manifest, findings });
  }
  return verdicts;
}
