// Administrative access to devices, which only a namespace with a label for it may ask for or be given.

import { DRAAdminAccess, type PathSegment } from "@kubekinds/runtime/internal";
import { mapAt, objectsAt } from "../../field-patterns.js";
import type { Fault } from "../causes.js";
import type { ApiObject } from "../resources.js";
import type { ApiRequest } from "../server.js";

const LABEL = "resource.kubernetes.io/admin-access";
const FIRST_RELEASE_WITH_LABEL = 33;

/** Where v1beta1 and the later versions have the flag, in a claim and in a template. */
const REQUESTS = ["spec", "spec.spec"].flatMap((spec) => [
  `${spec}.devices.requests.*`,
  `${spec}.devices.requests.*.exactly`,
]);
const RESULTS = ["status.allocation.devices.results.*"];

function firstAdminAccess(object: ApiObject | undefined, patterns: string[]): readonly PathSegment[] | undefined {
  return patterns.flatMap((pattern) => objectsAt(object, pattern)).find(({ value }) => value.adminAccess)?.path;
}

export function adminAccessFaults(
  next: ApiObject,
  old: ApiObject | undefined,
  { server, namespace }: ApiRequest,
): Fault[] {
  const { context, storage } = server;
  // The spec cannot change, and nor can an allocation once it is made.
  const path = !old
    ? firstAdminAccess(next, REQUESTS)
    : !firstAdminAccess(old, RESULTS) && firstAdminAccess(next, RESULTS);
  if (!path || !context.enabled(DRAAdminAccess) || context.release < FIRST_RELEASE_WITH_LABEL) return [];
  const stored = storage.find({ groupKind: "Namespace", namespace: "", name: namespace });
  if (mapAt(stored?.read(), "metadata", "labels")[LABEL] === "true") return [];
  return [
    { path: [...path, "adminAccess"], code: "forbidden", message: `needs the label ${LABEL}: "true" on the namespace` },
  ];
}
