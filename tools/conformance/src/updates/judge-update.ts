import type { Cluster } from "../cluster/cluster.js";
import { type Change, type Checker, compare, type Judgement } from "../compare/judge.js";
import type { JsonObject } from "../json.js";
import type { Kind } from "../schema/kinds.js";
import { UsageError } from "../usage-error.js";
import { dryRunFirstApply, StoredObject } from "./stored-object.js";

/** Both verdicts on one update, for which `change.previous` is stored and then removed. */
export async function judgeUpdate(
  cluster: Cluster,
  kinds: Kind[],
  check: Checker,
  manifest: JsonObject,
  change: Change,
): Promise<Judgement> {
  const kind = kinds.find((other) => other.apiVersion === manifest.apiVersion && other.kind === manifest.kind);
  const route = kind && (await cluster.route(kind.apiVersion, kind.kind));
  if (!kind || !route?.updatable)
    throw new UsageError(`The server cannot update a ${manifest.kind} of ${manifest.apiVersion}.`);
  const { mode, previous } = change;
  const stored = previous && (await StoredObject.create(cluster, kind, previous, mode));
  if (previous && !stored)
    throw new UsageError(`The previous ${kind.kind} cannot be stored. Ask about it by itself to see why.`);
  const verdict = await (stored ? stored.dryRun(manifest) : dryRunFirstApply(cluster, route, manifest, mode));
  await stored?.remove();
  return compare(manifest, verdict, check(manifest, change), [], change);
}
