// Turns the search for creates into one for updates. Each edit that the search makes is also tried as a change to the
// stored object, beside a few more edits of the same object, because storing one costs more than a dry run.
import { hash } from "node:crypto";
import type { Cluster } from "../cluster/cluster.js";
import type { Verdict } from "../cluster/verdict.js";
import { type Change, type Checker, compare, type Judgement, type Mode } from "../compare/judge.js";
import { editWithin } from "../explore/edit.js";
import type { Case, Plan } from "../explore/explorer.js";
import type { Source } from "../explore/plausible.js";
import { type Coverage, Targets } from "../explore/targets.js";
import { differences, isObject, type JsonObject, serialize, valueAt, withValue } from "../json.js";
import type { Kind } from "../schema/kinds.js";
import type { Site } from "../schema/site.js";
import { dryRunFirstApply, store } from "./stored-object.js";

const FURTHER_EDITS = 2;

/** An edit that no create allows is seldom allowed in an update, so only a share of those are tried. */
const SHARE_TRIED = { accepted: 1, rule: 0.25, other: 0.05 };

const identityOf = ({ metadata }: JsonObject): string =>
  serialize(isObject(metadata) ? [metadata.name, metadata.namespace] : null);

export class UpdateExplorer {
  readonly #targets: Targets;
  readonly #seen = new Set<string>();

  constructor(
    private readonly cluster: Cluster,
    { kinds, focus }: Plan,
    private readonly modes: readonly Mode[],
    private readonly source: Source,
    private readonly check: Checker,
  ) {
    const updatable = kinds.filter((kind) => kind.updatable);
    this.#targets = new Targets(source.random, updatable, focus);
  }

  /** A field is reached once an update has changed it. */
  coverage(): Coverage {
    return this.#targets.coverage();
  }

  async casesAround({ kind, manifest, edit, server }: Case): Promise<Judgement[]> {
    const { random } = this.source;
    const isAccepted = server.verdict === "accept";
    const mode = random.pick(this.modes) as Mode;
    // An example is applied over itself, which must change nothing.
    const { original = manifest, path = [] } = edit ?? {};
    const share = SHARE_TRIED[isAccepted ? "accepted" : server.stage === "rule" ? "rule" : "other"];
    if (identityOf(original) !== identityOf(manifest) || !random.chance(share)) return [];
    // Undoing an edit tries the removal of the field, and starts from objects that are less plain.
    const [previous, next] = isAccepted && random.chance(0.4) ? [manifest, original] : [original, manifest];
    const further = Array.from({ length: FURTHER_EDITS }, () => editWithin(this.source, kind.root, previous, path));
    const edited = [next, ...further.flatMap((more) => (more ? [more.manifest] : []))];
    const cases = await this.#updates(kind, mode, previous, edited);
    if (mode !== "replace" && random.chance(0.15) && valueAt(manifest, ["metadata", "name"])) {
      const verdict = await dryRunFirstApply(this.cluster, kind, manifest, mode);
      cases.push(this.#judge(kind, manifest, { mode }, verdict));
    }
    return cases;
  }

  async #updates(kind: Kind, mode: Mode, manifest: JsonObject, edited: JsonObject[]): Promise<Judgement[]> {
    const stored = await store(this.cluster, kind, manifest, mode);
    if (!stored) return [];
    // Half of the replaces edit the object as it was read back, as a controller or `kubectl edit` does.
    const isReadBack = mode === "replace" && this.source.random.chance(0.5);
    const previous = isReadBack ? stored.live : manifest;
    const cases: Judgement[] = [];
    for (const changed of edited) {
      const digest = hash("sha1", serialize([mode, isReadBack, manifest, changed]), "base64");
      if (this.#seen.has(digest)) continue;
      this.#seen.add(digest);
      const next = isReadBack ? withSameEdits(stored.live, manifest, changed) : changed;
      cases.push(this.#judge(kind, next, { mode, previous }, await stored.dryRun(next)));
    }
    await stored.remove();
    return cases;
  }

  #judge(kind: Kind, manifest: JsonObject, change: Change, verdict: Verdict): Judgement {
    const paths = change.previous ? differences(change.previous, manifest) : [];
    for (const path of paths) {
      let site: Site | undefined = kind.root;
      for (const [depth, segment] of path.entries()) {
        site = site?.child(segment);
        const values = depth < path.length - 1 ? [true] : [valueAt(change.previous, path), valueAt(manifest, path)];
        for (const value of values) if (site) this.#targets.record(site, value ?? null, verdict.verdict === "accept");
      }
    }
    const judgement = compare(manifest, verdict, this.check(manifest, change), paths[0], change);
    // The server warns of an update only where it changes the spec. We warn of the manifest, changed or not.
    return { ...judgement, findings: judgement.findings.filter(({ type }) => type !== "extra warning") };
  }
}

/** `target` with the edits that lead from `from` to `to`. The last item goes first, so that indexes stay true. */
function withSameEdits(target: JsonObject, from: JsonObject, to: JsonObject): JsonObject {
  return differences(from, to).reduceRight((object, path) => withValue(object, path, valueAt(to, path)), target);
}
