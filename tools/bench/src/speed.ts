import { DaemonSet, Deployment, StatefulSet } from "@kubekinds/apps-v1";
import { CronJob, Job } from "@kubekinds/batch-v1";
import { Pod, Service } from "@kubekinds/core-v1";
import * as peerApps from "kubernetes-models/apps/v1";
import * as peerBatch from "kubernetes-models/batch/v1";
import * as peerCore from "kubernetes-models/v1";
import { type Figure, speedFigure, timeFreshInTurns, withoutGoal } from "./figure.js";
import type { Manifest, ManifestSource } from "./objects.js";

type ModelClass = new (data: Manifest) => { validate(options?: object): void };

const CLASSES = { Pod, Service, Deployment, StatefulSet, DaemonSet, Job, CronJob };
const OURS = CLASSES as unknown as Record<string, ModelClass>;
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

/** `goal` is for validate(): how many times as fast as the peer's it should be. */
export function speedFigures(label: string, candidates: readonly ManifestSource[], goal: number): Figure[] {
  // Throwing is slow, and would flatter whichever library refuses less.
  const sources = candidates.filter((source) => passes(OURS, source()) && passes(PEER, source()));
  if (sources.length === 0) throw new Error(`none of the ${label} is a valid Pod, workload or Service`);
  const parse = (classes: Record<string, ModelClass>): [ModelClass, Manifest][] =>
    sources.map((source) => source()).map((object) => [classes[object.kind] as ModelClass, object]);
  const validating = (classes: Record<string, ModelClass>, options?: object) => () => {
    const models = parse(classes).map(([Model, object]) => new Model(object));
    return (): void => {
      for (const model of models) model.validate(options);
    };
  };
  const constructing = (classes: Record<string, ModelClass>) => () => {
    const pairs = parse(classes);
    return (): void => {
      for (const [Model, object] of pairs) new Model(object).validate();
    };
  };
  const times = timeFreshInTurns({
    full: validating(OURS),
    peer: validating(PEER),
    shape: validating(OURS, SHAPE_ONLY),
    peerConstruct: constructing(PEER),
    construct: constructing(OURS),
  });
  const { length } = sources;
  const figure = (measure: string, our: number, peer: number): Figure =>
    speedFigure(`${measure}, ${length} ${label}`, "µs", our / length, peer / length, goal);
  return [
    figure("validate()", times.full, times.peer),
    withoutGoal(figure('validate() at level "schema"', times.shape, times.peer)),
    withoutGoal(figure("Construct and validate", times.construct, times.peerConstruct)),
  ];
}
