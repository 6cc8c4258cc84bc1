// The scale subresource: a view of an object's replicas as an autoscaling/v1 Scale, through which they can be changed.

import { formatSelector, type ILabelSelector } from "@kubekinds/apimachinery";
import { Scale } from "@kubekinds/autoscaling-v1";
import { strategyOfScale } from "@kubekinds/autoscaling-v1/internal/updates";
import { applyRepairs, type Fields, formatField, isObject, valueAt } from "@kubekinds/runtime/internal";
import { isSameJson, type KindWithFacts } from "@kubekinds/runtime/internal/updates";
import * as admission from "./admit.js";
import { decode, normalized, placeObject } from "./decode.js";
import type { ScalePaths } from "./kinds/rules.js";
import { managersIn, recordUpdate, setManagers, unmanaged } from "./managed-fields.js";
import { decodeOver } from "./patch.js";
import { getStored, readAs } from "./persist.js";
import type { ApiObject } from "./resources.js";
import { managersAfterScale, managersOfScale } from "./scale-managers.js";
import type { ApiRequest, Result, Write } from "./server.js";
import { badRequest, conflict, internalError, invalid, StatusError } from "./status.js";
import { untilStored, updateAdmitted } from "./update.js";

const SCALE = { apiVersion: "autoscaling/v1", group: "autoscaling", version: "v1", kind: "Scale" };

/** What a patch finds in the Scale of a custom resource that has no replicas. */
const NO_REPLICAS = -2_147_483_648;

function scaleOf(object: ApiObject, paths: ScalePaths): ApiObject {
  const { name, namespace, uid, resourceVersion, creationTimestamp } = object.metadata;
  const replicas = valueAt(object, paths.replicas);
  const labels = paths.selector && valueAt(object, paths.selector);
  const selector = isObject(labels) ? formatSelector(labels as ILabelSelector) : labels;
  return {
    kind: SCALE.kind,
    apiVersion: SCALE.apiVersion,
    metadata: {
      name,
      ...(namespace && { namespace }),
      uid,
      resourceVersion,
      creationTimestamp,
    } as ApiObject["metadata"],
    spec: replicas ? { replicas } : {},
    status: { replicas: valueAt(object, paths.statusReplicas) ?? 0, ...(!!selector && { selector }) },
  };
}

export function getScale(request: ApiRequest): Result {
  const { server, resource } = request;
  const paths = resource.rules.scale as ScalePaths;
  const object = readAs(server, resource, getStored(request));
  if (valueAt(object, paths.replicas) === undefined)
    throw internalError(`${resource.kind} ${request.name} has no scale, since it lacks ${formatField(paths.replicas)}`);
  return { status: 200, body: scaleOf(object, paths) };
}

function asWriteOfScale(write: Write): Write {
  const definition = Scale as object as KindWithFacts;
  return { ...write, resource: { ...write.resource, ...SCALE, definition, strategy: strategyOfScale, crd: undefined } };
}

/** The Scale that a write asks for, with the managers of its replicas. */
function requestedScale(write: Write, live: ApiObject, scale: ApiObject, body: unknown): ApiObject {
  const { resource, patchType } = write;
  const { replicas } = resource.rules.scale as ScalePaths;
  const current = valueAt(live, replicas) === undefined ? { ...scale, spec: { replicas: NO_REPLICAS } } : scale;
  setManagers(current, managersOfScale(write, live));
  // The server fails to convert the Scale of a custom resource wherever an apply has to build one.
  const mustBeUnchanged = patchType === "apply" && resource.strategy.custom;
  const unappliable = (): StatusError =>
    new StatusError(500, "", "the scale of a custom resource cannot be applied; patch it, or apply the object");
  if (mustBeUnchanged && !current.metadata.managedFields) throw unappliable();
  const decoded = decodeOver(asWriteOfScale(write), current, body);
  if (mustBeUnchanged && !isSameJson(decoded.manifest, unmanaged(current))) throw unappliable();
  placeObject(write, decoded.object);
  if (resource.strategy.custom && valueAt(decoded.object, ["spec", "replicas"]) === NO_REPLICAS)
    throw badRequest(
      `the patch must set replicas, since ${resource.kind} ${write.name} lacks ${formatField(replicas)}`,
    );
  if (patchType !== "apply") recordUpdate(asWriteOfScale(write), current, decoded);
  return decoded.object;
}

async function attemptScale(write: Write, body: unknown): Promise<Result | undefined> {
  const { server, resource, name } = write;
  const paths = resource.rules.scale as ScalePaths;
  const stored = getStored(write);
  const live = readAs(server, resource, stored);
  const oldObject = scaleOf(live, paths);
  const object = requestedScale(write, live, oldObject, body);
  if (object.metadata.uid && object.metadata.uid !== stored.uid)
    throw conflict(resource, name, `is another object than the one with uid ${object.metadata.uid}`);

  const attributes = { ...write, operation: "UPDATE", object, oldObject } as const;
  const scale = (await admission.mutate(attributes)) as ApiObject;
  const replicas = (valueAt(scale, ["spec", "replicas"]) ?? 0) as number;
  if (replicas < 0 && !resource.strategy.custom)
    throw invalid(SCALE, name, [{ path: ["spec", "replicas"], code: "range", message: "must be at least 0" }]);
  const resourceVersion = scale.metadata.resourceVersion ?? live.metadata.resourceVersion;
  const scaled = applyRepairs(unmanaged(live), [
    [paths.replicas, replicas],
    [["metadata", "resourceVersion"], resourceVersion],
  ]) as Fields;
  const ofObject: Write = { ...write, subresource: "", patchType: undefined, fieldValidation: "Ignore" };
  const decoded = resource.crd ? { manifest: scaled, object: normalized(server, scaled) } : decode(ofObject, scaled);
  setManagers(decoded.object, managersAfterScale(write, live, managersIn(asWriteOfScale(write), scale)));
  const validating = (next: ApiObject): Promise<void> =>
    admission.validate({ ...attributes, object: scaleOf(next, paths) });
  const updated = await updateAdmitted(ofObject, stored, live, decoded, validating);
  return updated && { status: 200, body: scaleOf(updated, paths) };
}

export function updateScale(write: Write, body: unknown): Promise<Result> {
  return untilStored(write, () => attemptScale(write, body));
}
