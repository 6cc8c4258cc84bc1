// The scale subresource: a view of an object's replicas as an autoscaling/v1 Scale, through which they can be changed.

import { formatSelector, type ILabelSelector } from "@kubekinds/apimachinery";
import { Scale } from "@kubekinds/autoscaling-v1";
import { strategyOfScale } from "@kubekinds/autoscaling-v1/internal/updates";
import { applyRepairs, type Fields, formatField, isObject, valueAt } from "@kubekinds/runtime/internal";
import type { DefinedKind } from "@kubekinds/runtime/internal/updates";
import * as admission from "./admit.js";
import { decode, placeObject } from "./decode.js";
import type { ScalePaths } from "./kinds/rules.js";
import { recordUpdate } from "./managed-fields.js";
import { patched } from "./patch.js";
import { getStored, readAs } from "./persist.js";
import type { ApiObject } from "./resources.js";
import type { ApiRequest, Result, Write } from "./server.js";
import { conflict, internalError, invalid } from "./status.js";
import { untilStored, updateAdmitted } from "./update.js";

const SCALE = { apiVersion: "autoscaling/v1", group: "autoscaling", version: "v1", kind: "Scale" };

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

async function attemptScale(write: Write, body: unknown): Promise<Result | undefined> {
  const { server, resource, name } = write;
  const paths = resource.rules.scale as ScalePaths;
  const definition = Scale as object as DefinedKind;
  const ofScale = { ...write, resource: { ...resource, ...SCALE, definition, strategy: strategyOfScale } };
  const stored = getStored(write);
  const live = readAs(server, resource, stored);
  const oldObject = scaleOf(live, paths);
  const { object } = decode(ofScale, write.patchType ? patched(ofScale, oldObject, body) : body);
  placeObject(write, object);
  if (object.metadata.uid && object.metadata.uid !== stored.uid)
    throw conflict(resource, name, `is another object than the one with uid ${object.metadata.uid}`);

  const attributes = { ...write, operation: "UPDATE", object, oldObject } as const;
  const scale = (await admission.mutate(attributes)) as ApiObject;
  const replicas = (valueAt(scale, ["spec", "replicas"]) ?? 0) as number;
  if (replicas < 0)
    throw invalid(SCALE, name, [{ path: ["spec", "replicas"], code: "range", message: "must be at least 0" }]);
  const resourceVersion = scale.metadata.resourceVersion ?? live.metadata.resourceVersion;
  const scaled = applyRepairs(live, [
    [paths.replicas, replicas],
    [["metadata", "resourceVersion"], resourceVersion],
  ]) as Fields;
  const decoded = decode({ ...write, fieldValidation: "Ignore" }, scaled);
  recordUpdate(write, live, decoded.object);
  const validating = (next: ApiObject): Promise<void> =>
    admission.validate({ ...attributes, object: scaleOf(next, paths) });
  const updated = await updateAdmitted({ ...write, subresource: "" }, stored, live, decoded, validating);
  return updated && { status: 200, body: scaleOf(updated, paths) };
}

export function updateScale(write: Write, body: unknown): Promise<Result> {
  return untilStored(write, () => attemptScale(write, body));
}
