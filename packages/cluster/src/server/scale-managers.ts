// A Scale has one field that can be owned, which stands for the replicas of its object. A write through it moves the
// ownership of that field, as the server's ScaleHandler does.

import {
  difference,
  type FieldSet,
  intersection,
  type Managers,
  managersOf,
  setOfPaths,
  without,
} from "@kubekinds/runtime/internal/updates";
import { managersIn } from "./managed-fields.js";
import type { ApiObject } from "./resources.js";
import type { Write } from "./server.js";

function replicasIn({ server, resource: { kind } }: Write, apiVersion: string): FieldSet {
  const path = server.resources.of({ apiVersion, kind })?.rules.scale?.replicas;
  return path && setOfPaths([path]);
}

function replicasOfScale(): FieldSet {
  return setOfPaths([["spec", "replicas"]]);
}

/** The managers of an object's replicas, as those of its Scale. */
export function managersOfScale(write: Write, live: ApiObject): Managers {
  const entries = [...(managersIn(write, live)?.values() ?? [])];
  const owners = entries.filter(({ apiVersion, fieldsV1 }) => intersection(fieldsV1, replicasIn(write, apiVersion)));
  return managersOf(owners.map((owner) => ({ ...owner, apiVersion: "autoscaling/v1", fieldsV1: replicasOfScale() })));
}

/**
 * The object's managers, after a write has left its Scale with these. An updater's id has its version, so the server
 * does not know it again: one that keeps the replicas gets a second entry for them. Such an entry has no time.
 */
export function managersAfterScale(write: Write, live: ApiObject, ofScale: Managers = new Map()): Managers {
  const managers = managersIn(write, live) ?? new Map();
  const { apiVersion } = write.resource;
  const newcomers = new Map(ofScale);
  for (const [id, entry] of managers) {
    const replicas = intersection(entry.fieldsV1, replicasIn(write, entry.apiVersion));
    if (replicas && !newcomers.delete(id)) entry.fieldsV1 = difference(entry.fieldsV1, replicas);
  }
  for (const [id, entry] of newcomers) {
    if (!intersection(entry.fieldsV1, replicasOfScale())) continue;
    managers.set(id, { ...without(entry, "time"), apiVersion, fieldsV1: replicasIn(write, apiVersion) });
  }
  return managers;
}
