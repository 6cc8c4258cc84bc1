import { DaemonSet, Deployment, StatefulSet } from "@kubekinds/apps-v1";
import { CronJob, Job } from "@kubekinds/batch-v1";
import { Pod, Service } from "@kubekinds/core-v1";
import * as peerApps from "kubernetes-models/apps/v1";
import * as peerBatch from "kubernetes-models/batch/v1";
import * as peerCore from "kubernetes-models/v1";
import { type Figure, speedFigure } from "./figure.js";
import type { Manifest } from "./objects.js";
import { timeInTurns } from "./timing.js";

type ModelClass = new (data: Manifest) => { validate(options?: object): void };

const OURS = { Pod, Service, Deployment, StatefulSet, DaemonSet, Job, CronJob } as unknown as Record<
  string,
  ModelClass
>;
const PEER = { ...peerCore, ...peerApps, ...peerBatch } as unknown as Record<string, ModelClass>;
const SHAPE_ONLY = { level: "schema" };

function passes(classes: Record<string, ModelClass>, object: Manifest): boolean {
  try {
    new (classes[object.kind] as ModelClass)(object).validate();
    return true;
  } catch {
    return false;
  }
}

export function speedFigures(label: string, candidates: readonly Manifest[]): Figure[] {
  // Throwing is slow, and would flatter whichever library refuses less.
  const objects = candidates.filter((object) => passes(OURS, object) && passes(PEER, object));
  if (objects.length === 0) throw new Error(`none of ${label} is a valid Pod, workload or Service`);
  const pairsFor = (classes: Record<string, ModelClass>): [ModelClass, Manifest][] =>
    objects.map((object) => [classes[object.kind] as ModelClass, object]);
  const [ourPairs, peerPairs] = [pairsFor(OURS), pairsFor(PEER)];
  const ours = ourPairs.map(([Model, object]) => new Model(object));
  const peers = peerPairs.map(([Model, object]) => new Model(object));
  const times = timeInTurns({
    full() {
      for (const model of ours) model.validate();
    },
    shape() {
      for (const model of ours) model.validate(SHAPE_ONLY);
    },
    peer() {
      for (const model of peers) model.validate();
    },
    construct() {
      for (const [Model, object] of ourPairs) new Model(object).validate();
    },
    peerConstruct() {
      for (const [Model, object] of peerPairs) new Model(object).validate();
    },
  });
  const figure = (measure: string, our: number, peer: number, goal: number): Figure =>
    speedFigure(`${measure}, ${objects.length} ${label}`, "µs", our / objects.length, peer / objects.length, goal);
  return [
    figure("validate()", times.full, times.peer, 2.5),
    figure('validate() at level "schema"', times.shape, times.peer, 6),
    figure("Construct and validate", times.construct, times.peerConstruct, 3),
  ];
}
