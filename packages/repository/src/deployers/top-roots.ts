// Chooses the roots to start from. A base may be incomplete by itself, and a chart's defaults are nobody's values, so
// each is built alone only if nothing else deploys it.
import { addTo } from "@kubekinds/cluster/internal";
import { mayAskForRoots } from "./list.js";
import { type Ask, type Asked, descendantsOf, type RootTree } from "./root-tree.js";
import type { SourceFiles } from "./source-files.js";

/** A look-up may find what a later root renders, and its root is then built again. Two that answer each other never settle. */
const MAX_PASSES = 5;

const rootsOf = ({ answer }: Ask): Asked[] => answer?.roots ?? [];

/** A build may find more files than could be told beforehand. */
export const filesOf = ({ root, built }: Asked): string[] => [
  ...new Set([...root.files, ...(built?.root.files ?? [])]),
];

function usersByFile(roots: readonly Asked[]): Map<string, Asked[]> {
  const users = new Map<string, Asked[]>();
  for (const asked of roots) for (const file of filesOf(asked)) addTo(users, file, asked);
  return users;
}

/** Those that no other one is seen to use. */
function outermost(asks: readonly Ask[]): Ask[] {
  const users = usersByFile(asks.flatMap(rootsOf));
  const unused = asks.filter((ask) => (users.get(ask.known.file) ?? []).every((user) => user.ask === ask));
  if (unused.length > 0) return unused;
  // Flux's own Kustomization applies the folder that defines it, which makes a circle.
  const own = asks.filter((ask) => ask.manifest && users.get(ask.known.file)?.some((user) => user.ask === ask));
  return own.length > 0 ? own : asks.filter((ask) => rootsOf(ask).some(({ root }) => root.files.size > 0)).slice(0, 1);
}

/** Objects are applied one by one, so those in a root that failed are still followed. */
const standsFor = (user: Asked, ask: Ask): boolean => user.ask !== ask && (!ask.manifest || !user.built?.failure);

/** A root that was started gives way to whatever turned out to deploy it, which may be one of its own children. */
function withoutDeployed(started: readonly Ask[]): Asked[] {
  const tops = new Map(started.map((ask) => [ask, rootsOf(ask)]));
  const users = usersByFile(descendantsOf([...tops.values()].flat()).filter(({ ask }) => ask.manifest));
  for (const [ask, own] of [...tops]) {
    const isOther = (user: Asked): boolean => standsFor(user, ask) && !own.some(({ built }) => built === user.built);
    const deployers = users.get(ask.known.file)?.filter(isOther) ?? [];
    if (deployers.length === 0) continue;
    tops.delete(ask);
    const reached = new Set(descendantsOf([...tops.values()].flat()));
    if (deployers.some((user) => reached.has(user))) continue;
    const below = new Set(descendantsOf(own));
    const heirs = deployers.filter((user) => below.has(user) && !user.built?.failure);
    tops.set(ask, heirs.length > 0 ? heirs : own);
  }
  return [...tops.values()].flat();
}

/** Each is built, with all that it deploys. */
export async function buildTopRoots(tree: RootTree, sources: SourceFiles): Promise<Asked[]> {
  const started: Ask[] = [];
  let waiting = tree.written().filter((ask) => tree.rootsOf(ask).length > 0);
  const mayDeployOthers = (ask: Ask): boolean =>
    !!ask.manifest ||
    rootsOf(ask).some(({ root }) => [...root.files].some((file) => mayAskForRoots(sources.input(file).text)));
  for (let passes = 0; ; ) {
    const tops = withoutDeployed(started);
    const live = descendantsOf(tops);
    const users = usersByFile(live);
    const next = outermost(waiting.filter((ask) => !users.get(ask.known.file)?.some((user) => standsFor(user, ask))));
    const first = new Set(next.some(mayDeployOthers) ? next.filter(mayDeployOthers) : next);
    if (first.size > 0) {
      for (const ask of first) started.push(ask);
      waiting = waiting.filter((ask) => !first.has(ask));
      await tree.grow([...first]);
    } else if (tree.settle(live) || ++passes > MAX_PASSES) return tops;
    else await tree.grow([...new Set(tops.map(({ ask }) => ask))]);
  }
}
