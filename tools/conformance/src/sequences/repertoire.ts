// What all the sequences of a run draw on: the server's kinds, valid objects of each, and the order of their turns.
import { fileURLToPath } from "node:url";
import { check } from "kubekinds";
import type { Cluster } from "../cluster/cluster.js";
import { Pool } from "../explore/pool.js";
import { Random } from "../explore/random.js";
import type { JsonObject } from "../json.js";
import { type Example, inEveryVersion, readExamples, readManifests } from "../manifests.js";
import { select } from "../run.js";
import { type Kind, loadKinds } from "../schema/kinds.js";
import { UsageError } from "../usage-error.js";
import type { Recording } from "./recording.js";
import { mayCallOut } from "./scene.js";
import { isCrd, readFixtures } from "./stage.js";

export interface Selection {
  seed: string;
  kinds?: string[] | undefined;
  groups?: string[] | undefined;
}

export interface Repertoire {
  fixtures: Recording["setUp"];
  storable: Kind[];
  examples: Example[];
  statuses: Example[];
  /** It has learnt the values of the examples and statuses. */
  pool: Pool;
  /** The subject of each sequence. After the last, they start again. */
  turns: Kind[];
}

/** The kinds that clients use most, or that have most behaviour of their own, get three turns. */
const FREQUENT = /^(Pod|Deployment|Service|Fleet|Job|StatefulSet|HorizontalPodAutoscaler)$/;

/** A custom resource may keep fields that its schema lacks. */
function inEachVersion(manifests: JsonObject[], kinds: Kind[]): Example[] {
  return inEveryVersion(manifests, kinds).map(({ kind, manifest }) => ({
    kind,
    manifest:
      kind.custom && manifests.some(({ apiVersion }) => apiVersion === kind.apiVersion)
        ? manifest
        : (kind.root.prune(manifest) as JsonObject),
  }));
}

export async function loadRepertoire(cluster: Cluster, selection: Selection): Promise<Repertoire> {
  const fixtures = await readFixtures(cluster);
  const kinds = await loadKinds(cluster, fixtures.map(({ body }) => body).filter(isCrd));
  const storable = kinds.filter(({ updatable }) => updatable);
  const isValid = ({ kind, manifest }: Example): boolean =>
    kind.custom ||
    check(manifest, { kubernetesVersion: cluster.version }).every(({ severity }) => severity !== "error");
  const examples = inEachVersion(await readExamples(), storable).filter(
    (example) => !mayCallOut(example.kind.kind, example.manifest) && isValid(example),
  );
  const lacking = storable.find((kind) => !examples.some((example) => example.kind === kind));
  if (lacking) throw new Error(`No example of ${lacking.apiVersion} ${lacking.kind} is valid.`);
  const file = fileURLToPath(new URL("../../sequences/statuses.yaml", import.meta.url));
  const statuses = inEachVersion(await readManifests([file]), storable);

  const random = new Random(selection.seed);
  const pool = new Pool(random);
  for (const { kind, manifest } of [...examples, ...statuses]) pool.learn(kind.root, manifest);
  const chosen = selection.kinds?.length || selection.groups?.length ? select(storable, selection) : storable;
  if (chosen.length === 0) throw new UsageError("No such kind can be stored.");
  const frequent = chosen.filter(({ kind }) => FREQUENT.test(kind));
  const placed = [...chosen, ...frequent, ...frequent].map((kind) => ({ kind, place: random.fraction() }));
  const turns = placed.sort((a, b) => a.place - b.place).map(({ kind }) => kind);
  return { fixtures, storable, examples, statuses, pool, turns };
}
