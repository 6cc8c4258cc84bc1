import { childrenOf, type Json, type Path, valueAt, withValue } from "../json.js";
import type { Finding, Judge, Judgement } from "./judge.js";

const MAX_REQUESTS = 400;

/** Removes every part of the object that the finding does not need, unless that would give the server a further cause. */
export async function shrink(judge: Judge, start: Judgement, { type, cause }: Finding): Promise<Judgement> {
  let best = start;
  let requests = 0;

  async function tryValue(path: Path, value: Json | undefined): Promise<boolean> {
    if (requests++ >= MAX_REQUESTS) return false;
    const next = await judge(withValue(best.manifest, path, value));
    const holds =
      next.findings.some((finding) => finding.type === type && finding.cause === cause) &&
      next.server.causes.length <= best.server.causes.length;
    if (holds) best = next;
    return holds;
  }

  async function shrinkAt(path: Path): Promise<void> {
    let value = valueAt(best.manifest, path);
    while (Array.isArray(value) && value.length > 3 && (await tryValue(path, value.slice(0, value.length >> 1)))) {
      value = valueAt(best.manifest, path);
    }
    // Last first, so that indexes stay true.
    for (const [key] of Array.isArray(value) ? childrenOf(value).reverse() : childrenOf(value)) {
      if (path.length === 0 && (key === "apiVersion" || key === "kind")) continue;
      if (!(await tryValue([...path, key], undefined))) await shrinkAt([...path, key]);
    }
  }

  // The first pass may have removed the last reference to a part, which the second can then remove.
  await shrinkAt([]);
  if (best !== start) await shrinkAt([]);
  return best;
}
