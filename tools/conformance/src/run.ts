import type { Cluster } from "./cluster/cluster.js";
import { loadChecker } from "./compare/checker.js";
import { createJudge, type Judge } from "./compare/judge.js";
import { Tally } from "./compare/tally.js";
import { inEveryVersion, readExamples } from "./examples.js";
import { Explorer } from "./explore/explorer.js";
import type { Coverage } from "./explore/targets.js";
import type { JsonObject } from "./json.js";
import { type Kind, loadKinds } from "./schema/kinds.js";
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
  /** Valid objects to start from, beside those in examples/. */
  examples?: JsonObject[] | undefined;
}

export interface Exploration {
  tally: Tally;
  coverage: Coverage;
  judge: Judge;
}

function isInGroup({ apiVersion }: Kind, wanted: string): boolean {
  const [group = "", version] = (apiVersion.includes("/") ? apiVersion : `core/${apiVersion}`).split("/");
  const names = [group, group.split(".")[0]];
  return names.some((name) => wanted === name || wanted === `${name}/${version}`);
}

function select(all: Kind[], { kinds = [], groups = [], crds = [] }: ExploreOptions): Kind[] {
  if (kinds.length + groups.length === 0) return all.filter(({ custom }) => custom === crds.length > 0);
  const isNamed = ({ kind }: Kind, name: string): boolean => kind.toLowerCase() === name.toLowerCase();
  const unknown = [
    ...kinds.filter((name) => !all.some((kind) => isNamed(kind, name))),
    ...groups.filter((group) => !all.some((kind) => isInGroup(kind, group))),
  ];
  if (unknown.length > 0) throw new UsageError(`The server can create no kind of ${unknown.join(", ")}.`);
  return all.filter(
    (kind) => kinds.some((name) => isNamed(kind, name)) || groups.some((group) => isInGroup(kind, group)),
  );
}

export async function runExploration(cluster: Cluster, options: ExploreOptions): Promise<Exploration> {
  const { seed, cases, seconds = Infinity, focus, crds = [] } = options;
  await cluster.installCrds(crds);
  const all = await loadKinds(cluster, crds);
  const examples = inEveryVersion([...(await readExamples()), ...(options.examples ?? [])], all);
  const judge = createJudge(cluster, await loadChecker(cluster.version, crds));
  const explorer = new Explorer({ seed, kinds: select(all, options), examples, focus }, judge);
  const tally = new Tally();
  const deadline = Date.now() + seconds * 1000;
  for await (const judgement of explorer.cases()) {
    tally.add(judgement);
    if (tally.cases >= cases || Date.now() > deadline) break;
  }
  return { tally, coverage: explorer.coverage(), judge };
}
