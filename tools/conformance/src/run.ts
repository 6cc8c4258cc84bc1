import type { Cluster } from "./cluster/cluster.js";
import type { Mode } from "./compare/judge.js";
import { type Library, loadLibrary } from "./compare/library.js";
import { storedFormFindings } from "./compare/stored-form.js";
import { Tally } from "./compare/tally.js";
import { Explorer, type Plan } from "./explore/explorer.js";
import type { Coverage } from "./explore/targets.js";
import type { JsonObject } from "./json.js";
import { inEveryVersion, readExamples } from "./manifests.js";
import { type Kind, loadKinds } from "./schema/kinds.js";
import { UpdateExplorer } from "./updates/update-explorer.js";
import { UsageError } from "./usage-error.js";

export interface ExploreOptions {
  seed: string;
  /** The run ends at whichever limit comes first. */
  cases: number;
  seconds?: number | undefined;
  /** With neither of these, every kind of `crds` is explored or, if there are none, every built-in kind. */
  kinds?: string[] | undefined;
  /** Such as `apps`, `networking` or `core`, or with a version, as in `resource/v1beta2`. */
  groups?: string[] | undefined;
  /** Only fields whose dotted path matches are edited. */
  focus?: RegExp | undefined;
  crds?: JsonObject[] | undefined;
  /** The gates that the server was started with. */
  featureGates?: Record<string, boolean> | undefined;
  /** Valid objects to start from, beside those in examples/. */
  examples?: JsonObject[] | undefined;
  /** The cases are updates in these modes, and stored forms are compared. The server must be one `forUpdates`. */
  modes?: readonly Mode[] | undefined;
}

export interface Exploration {
  tally: Tally;
  coverage: Coverage;
  library: Library;
}

type Type = Pick<Kind, "apiVersion" | "kind">;

function isInGroup({ apiVersion }: Type, wanted: string): boolean {
  const [group = "", version] = (apiVersion.includes("/") ? apiVersion : `core/${apiVersion}`).split("/");
  const names = [group, group.split(".")[0]];
  return names.some((name) => wanted === name || wanted === `${name}/${version}`);
}

const isNamed = ({ kind }: Type, name: string): boolean => kind.toLowerCase() === name.toLowerCase();

export function isSelected(type: Type, kinds: string[], groups: string[]): boolean {
  return kinds.some((name) => isNamed(type, name)) || groups.some((group) => isInGroup(type, group));
}

export function select(
  all: Kind[],
  { kinds = [], groups = [], crds = [] }: Pick<ExploreOptions, "kinds" | "groups" | "crds">,
): Kind[] {
  if (kinds.length + groups.length === 0) return all.filter(({ custom }) => custom === crds.length > 0);
  const unknown = [
    ...kinds.filter((name) => !all.some((kind) => isNamed(kind, name))),
    ...groups.filter((group) => !all.some((kind) => isInGroup(kind, group))),
  ];
  if (unknown.length > 0) throw new UsageError(`The server can create no kind of ${unknown.join(", ")}.`);
  return all.filter((kind) => isSelected(kind, kinds, groups));
}

/** Installs the CRDs, and sets up the search for creates that every exploration draws its objects from. */
export async function openSearch(
  cluster: Cluster,
  options: ExploreOptions,
): Promise<{ plan: Plan; explorer: Explorer; library: Library }> {
  const { seed, focus, crds = [] } = options;
  await cluster.installCrds(crds);
  const all = await loadKinds(cluster, crds);
  const examples = inEveryVersion([...(await readExamples()), ...(options.examples ?? [])], all);
  const library = await loadLibrary(cluster, crds, options.featureGates);
  const plan = { seed, kinds: select(all, options), examples, focus };
  return { plan, explorer: new Explorer(plan, library.judge), library };
}

export async function runExploration(cluster: Cluster, options: ExploreOptions): Promise<Exploration> {
  const { cases, seconds = Infinity, modes } = options;
  const { plan, explorer, library } = await openSearch(cluster, options);
  const updates = modes && new UpdateExplorer(cluster, plan, modes, explorer.source, library.check);
  const tally = new Tally();
  const deadline = Date.now() + seconds * 1000;
  for await (const created of explorer.cases()) {
    if (!updates) tally.add(created);
    else if (created.kind.updatable) {
      if (created.server.verdict === "accept") tally.addStoredForm(created, storedFormFindings(created, library));
      for (const update of (await updates.casesAround(created)).slice(0, cases - tally.cases)) tally.add(update);
    }
    if (tally.cases >= cases || Date.now() > deadline) break;
  }
  return { tally, coverage: (updates ?? explorer).coverage(), library };
}
