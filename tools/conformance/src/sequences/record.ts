// Plays sequences on the real server, several at a time, each in a namespace of its own.
import { randomBytes } from "node:crypto";
import type { Cluster } from "../cluster/cluster.js";
import type { Source } from "../explore/plausible.js";
import { Pool } from "../explore/pool.js";
import { Random } from "../explore/random.js";
import { type JsonObject, textAt } from "../json.js";
import type { Kind } from "../schema/kinds.js";
import { inOwnGroup, playDefinition } from "./definitions.js";
import { Locks } from "./locks.js";
import { nameOf } from "./pending.js";
import { RealSide } from "./real-side.js";
import type { Recording } from "./recording.js";
import { loadRepertoire, type Repertoire, type Selection } from "./repertoire.js";
import { collectionPath, oneOf, PATCH_TYPES, queryText, type Scene, SEQUENCE_LABEL, sometimes } from "./scene.js";
import { playMoves, playNamespaceDeletion, type Versions } from "./script.js";
import { isCrd, untilCollecting } from "./stage.js";

/** How a sequence goes, and what must be watched for it. */
interface Plot extends Pick<Scene, "examples" | "collection"> {
  lists: string[];
  watches: string[];
  /** The CRDs among the fixtures that it uses. */
  crds: JsonObject[];
  deletesNamespace: boolean;
  play(scene: Scene): Promise<void>;
}

const STEPS = 30;
const COMPANIONS = /^(ConfigMap|Secret|Pod|ReplicaSet|PersistentVolumeClaim|LimitRange|Fleet)$/;

/** What a sequence of these kinds must have to itself. */
const EXCLUSIVE: Record<string, string> = {
  Service: "addresses",
  ServiceCIDR: "addresses",
  IPAddress: "addresses",
  // An API that nothing serves keeps the namespace controller from finishing.
  APIService: "discovery",
};

function listPath(kind: Kind, tag: string, ...selectors: string[]): string {
  const labelSelector = [...(kind.namespaced ? [] : [`${SEQUENCE_LABEL}=${tag}`]), ...selectors].join(",");
  return collectionPath(kind, tag) + queryText({ labelSelector });
}

function plotOf(source: Source, { storable, fixtures, examples }: Repertoire, subject: Kind, tag: string): Plot {
  const { random } = source;
  const named = (name: string): Kind => storable.find(({ kind }) => kind === name) as Kind;
  const versionsOf = (first: Kind): Versions => [
    first,
    ...storable.filter((other) => other !== first && other.kind === first.kind),
  ];
  const crdOf = ([{ kind }]: Versions): JsonObject[] =>
    fixtures.map(({ body }) => body).filter((body) => textAt(body, "spec", "names", "kind") === kind);
  const versions = versionsOf(subject);

  if (subject.apiVersion.endsWith("/v1") && subject.kind === "Fleet" && random.chance(0.4)) {
    const [crds, own] = [named("CustomResourceDefinition"), versions.map((kind) => inOwnGroup(kind, tag)) as Versions];
    const ownExamples = examples.flatMap(({ kind, manifest }) => {
      const twin = own[versions.indexOf(kind)];
      return twin ? [{ kind: twin, manifest: { ...manifest, apiVersion: twin.apiVersion } }] : [];
    });
    // A change of a CRD ends the watches of its objects.
    const dependents = named("ConfigMap");
    const watches = [listPath(crds, tag), listPath(dependents, tag)];
    const play = (scene: Scene): Promise<void> =>
      playDefinition(scene, { crds, dependents }, crdOf(versions)[0] as JsonObject, own);
    return {
      examples: ownExamples,
      collection: "none",
      lists: [...watches, listPath(own[0], tag)],
      watches,
      crds: [],
      deletesNamespace: false,
      play,
    };
  }

  // The real server runs no webhooks, and ours has none that could stand for those. Their own kinds are exempt.
  const isAlone = subject.kind.endsWith("WebhookConfiguration");
  const companion = sometimes(
    source,
    isAlone ? 0 : 0.35,
    ...storable.filter(({ kind }) => COMPANIONS.test(kind) && kind !== subject.kind),
  );
  const cast: [Versions, ...Versions[]] = companion ? [versions, versionsOf(companion)] : [versions];
  const deletesNamespace = subject.namespaced && !EXCLUSIVE[subject.kind] && random.chance(0.08);
  const lists = cast.map(([kind]) => listPath(kind, tag));
  if (deletesNamespace) lists.push(`/api/v1/namespaces${queryText({ fieldSelector: `metadata.name=${tag}` })}`);
  return {
    examples,
    collection: random.chance(0.3) ? "owners" : "policies",
    lists,
    watches: [...lists, listPath(oneOf(source, ...versions), tag, "tier=front")],
    crds: cast.flatMap(crdOf),
    deletesNamespace,
    async play(scene) {
      await playMoves(scene, cast, STEPS);
      if (deletesNamespace) await playNamespaceDeletion(scene, named("Namespace"), versions);
    },
  };
}

/** Gives the function that plays the sequence of a number. */
export async function openRecorder(
  cluster: Cluster,
  selection: Selection,
): Promise<(index: number) => Promise<Recording>> {
  const { connection, version: kubernetesVersion } = cluster;
  await untilCollecting(cluster);
  const repertoire = await loadRepertoire(cluster, selection);
  const { fixtures, statuses, turns } = repertoire;
  // A server that is kept still has the namespaces of earlier runs.
  const run = randomBytes(2).toString("hex");
  const locks = new Locks();

  return (index) => {
    const random = new Random(`${selection.seed} ${index}`);
    const source = { random, pool: new Pool(random, repertoire.pool) };
    const [subject, tag] = [turns[index % turns.length] as Kind, `s${index}-${run}`];
    const { lists, watches, crds, deletesNamespace, play, ...plot } = plotOf(source, repertoire, subject, tag);
    const mode = `pod-security.kubernetes.io/${oneOf(source, "enforce", "warn")}`;
    const labels = sometimes(source, 0.2, { [mode]: "baseline" }, { [mode]: "restricted" }) ?? {};
    const namespace = { path: "/api/v1/namespaces", body: { metadata: { name: tag, labels } } };
    const setUp = [...fixtures.filter(({ body }) => !isCrd(body) || crds.includes(body)), namespace];
    const side = new RealSide(connection, lists);
    const lock = EXCLUSIVE[subject.kind];
    const shared = deletesNamespace || subject.kind === "Namespace" ? ["discovery"] : [];

    return locks.hold(lock ? [lock] : [], shared, async () => {
      await connection.send("POST", namespace.path, namespace.body, undefined, "conformance");
      await side.watch(watches);
      await play({
        ...source,
        ...plot,
        tag,
        side,
        untilCollected: (kind) => untilCollecting(cluster, kind),
        statuses,
        kubernetesVersion,
        remembered: new Map(),
      });
      const steps = await side.finish(watches);
      // These would be in the way of later sequences, or slow the server down.
      for (const object of lock || isCrd(subject) ? side.objects.filter(({ kind }) => kind === subject.kind) : []) {
        const path = `${collectionPath(subject, tag)}/${nameOf(object)}`;
        await connection.send("PATCH", path, { metadata: { finalizers: null } }, PATCH_TYPES.merge);
        await connection.send("DELETE", path);
      }
      const { apiVersion, kind } = subject;
      return { index, kubernetesVersion, subject: { apiVersion, kind }, setUp, watches, steps };
    });
  };
}
