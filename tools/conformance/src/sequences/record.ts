// Plays sequences on the real server, several at a time, each in a namespace of its own.
import { randomBytes } from "node:crypto";
import { check } from "kubekinds";
import type { Cluster } from "../cluster/cluster.js";
import { Pool } from "../explore/pool.js";
import { Random } from "../explore/random.js";
import { type JsonObject, textAt } from "../json.js";
import { type Example, inEveryVersion, readExamples } from "../manifests.js";
import { select } from "../run.js";
import { type Kind, loadKinds } from "../schema/kinds.js";
import { UsageError } from "../usage-error.js";
import { Locks } from "./locks.js";
import { nameOf } from "./pending.js";
import { RealSide } from "./real-side.js";
import type { Recording } from "./recording.js";
import {
  collectionPath,
  mayCallOut,
  oneOf,
  PATCH_TYPES,
  queryText,
  type Scene,
  SEQUENCE_LABEL,
  sometimes,
} from "./scene.js";
import { playMoves, playNamespaceDeletion, type Versions } from "./script.js";
import { isCrd, readFixtures, untilCollecting } from "./stage.js";

export interface Selection {
  seed: string;
  kinds?: string[] | undefined;
  groups?: string[] | undefined;
}

const STEPS = 30;

/** The kinds that clients use most, or that have most behaviour of their own, get further turns. */
const FREQUENT = /^(Pod|Deployment|Service|Fleet|Job|StatefulSet|HorizontalPodAutoscaler)$/;
const COMPANIONS = /^(ConfigMap|Secret|Pod|ReplicaSet|PersistentVolumeClaim|LimitRange|Fleet)$/;

/** What a sequence of these kinds must have to itself. */
const EXCLUSIVE: Record<string, string> = {
  Service: "addresses",
  ServiceCIDR: "addresses",
  IPAddress: "addresses",
  // An API that nothing serves keeps the namespace controller from finishing.
  APIService: "discovery",
};

/** Gives the function that plays the sequence of a number. */
export async function openRecorder(
  cluster: Cluster,
  selection: Selection,
): Promise<(index: number) => Promise<Recording>> {
  const { connection, version: kubernetesVersion } = cluster;
  const fixtures = await readFixtures(cluster);
  const crds = fixtures.map(({ body }) => body).filter(isCrd);
  await untilCollecting(cluster);
  const storable = (await loadKinds(cluster, crds)).filter(({ updatable }) => updatable);
  const examples: Example[] = inEveryVersion(await readExamples(), storable)
    .map(({ kind, manifest }) => ({
      kind,
      manifest: kind.custom && kind.kind !== "Fleet" ? manifest : (kind.root.prune(manifest) as JsonObject),
    }))
    .filter(({ kind, manifest }) => !mayCallOut(kind.kind, manifest))
    .filter(
      ({ kind, manifest }) =>
        kind.custom || check(manifest, { kubernetesVersion }).every(({ severity }) => severity !== "error"),
    );
  const lacking = storable.find((kind) => !examples.some((example) => example.kind === kind));
  if (lacking) throw new Error(`No example of ${lacking.apiVersion} ${lacking.kind} is valid.`);
  const teacher = new Pool(new Random(selection.seed));
  for (const { kind, manifest } of examples) teacher.learn(kind.root, manifest);

  const chosen = selection.kinds?.length || selection.groups?.length ? select(storable, selection) : storable;
  if (chosen.length === 0) throw new UsageError("No such kind can be stored.");
  const frequent = chosen.filter(({ kind }) => FREQUENT.test(kind));
  const order = new Random(selection.seed);
  const turns = [...chosen, ...frequent, ...frequent]
    .map((kind) => ({ kind, place: order.fraction() }))
    .sort((a, b) => a.place - b.place);
  const versionsOf = (first: Kind): Versions => [
    first,
    ...storable.filter((other) => other !== first && other.kind === first.kind),
  ];
  const namespaces = storable.find(({ kind }) => kind === "Namespace") as Kind;
  // A server that is kept still has the namespaces of earlier runs.
  const run = randomBytes(2).toString("hex");
  const locks = new Locks();

  return (index) => {
    const random = new Random(`${selection.seed} ${index}`);
    const source = { random, pool: new Pool(random, teacher) };
    const subject = turns[index % turns.length]?.kind as Kind;
    const companion = sometimes(
      source,
      0.35,
      ...storable.filter(({ kind }) => COMPANIONS.test(kind) && kind !== subject.kind),
    );
    const cast: [Versions, ...Versions[]] = companion
      ? [versionsOf(subject), versionsOf(companion)]
      : [versionsOf(subject)];
    const lock = EXCLUSIVE[subject.kind];
    const deletesNamespace = subject.namespaced && !lock && random.chance(0.08);

    const tag = `s${index}-${run}`;
    const listOf = (kind: Kind, more = ""): string =>
      collectionPath(kind, tag) +
      queryText({
        labelSelector: `${kind.namespaced ? "" : `${SEQUENCE_LABEL}=${tag}`}${more && !kind.namespaced ? "," : ""}${more}`,
      });
    const lists = cast.map(([kind]) => listOf(kind));
    if (deletesNamespace) lists.push(`/api/v1/namespaces${queryText({ fieldSelector: `metadata.name=${tag}` })}`);
    const watches = [...lists, listOf(oneOf(source, ...cast[0]), "tier=front")];
    const level = sometimes(source, 0.2, {
      [`pod-security.kubernetes.io/${oneOf(source, "enforce", "warn")}`]: oneOf(source, "baseline", "restricted"),
    });
    const namespace = { apiVersion: "v1", kind: "Namespace", metadata: { name: tag, labels: level ?? {} } };
    const isNeeded = (body: JsonObject): boolean =>
      !isCrd(body) || cast.some(([{ kind }]) => kind === textAt(body, "spec", "names", "kind"));
    const setUp = [...fixtures.filter(({ body }) => isNeeded(body)), { path: "/api/v1/namespaces", body: namespace }];
    const side = new RealSide(connection, lists);
    const scene: Scene = {
      ...source,
      tag,
      side,
      examples,
      kubernetesVersion,
      hasOwners: random.chance(0.3),
      applied: new Map(),
    };

    return locks.hold(lock ? [lock] : [], deletesNamespace || subject === namespaces ? ["discovery"] : [], async () => {
      await connection.send("POST", "/api/v1/namespaces", namespace, undefined, "conformance");
      await side.watch(watches);
      await playMoves(scene, cast, STEPS);
      if (deletesNamespace) await playNamespaceDeletion(scene, namespaces, cast[0]);
      const steps = await side.finish(watches);
      // These would be in the way of later sequences, or slow the server down.
      for (const object of lock || isCrd(subject) ? side.objects.filter(({ kind }) => kind === subject.kind) : []) {
        const path = `${collectionPath(subject, tag)}/${nameOf(object)}`;
        await connection.send("PATCH", path, { metadata: { finalizers: null } }, PATCH_TYPES.merge);
        await connection.send("DELETE", path);
      }
      return {
        index,
        kubernetesVersion,
        subject: { apiVersion: subject.apiVersion, kind: subject.kind },
        setUp,
        watches,
        steps,
      };
    });
  };
}
