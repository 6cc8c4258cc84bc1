// Takes the requests of a cluster for tests through the admission plugins, and makes a Status of the first refusal.

import { Scale } from "@kubekinds/autoscaling-v1";
import { strategyOfScale } from "@kubekinds/autoscaling-v1/internal/updates";
import { type Fields, formatField, show, toPlain } from "@kubekinds/runtime/internal";
import { type KindWithFacts, readEntries } from "@kubekinds/runtime/internal/updates";
import { Listers } from "../admission/listers.js";
import { pluginsOf, verdictsOf } from "../admission/plugins.js";
import {
  type AdmissionPlugin,
  AdmissionRequest,
  type Objection,
  type Operation,
  type Phase,
} from "../admission/request.js";
import { ensure } from "../store/identity.js";
import { convert } from "./convert.js";
import { placeObject } from "./decode.js";
import { recordUpdate } from "./managed-fields.js";
import { getStored, persist } from "./persist.js";
import type { ApiObject, ApiResource } from "./resources.js";
import { type ApiRequest, type Server, USER, type Write } from "./server.js";
import { detailsOf, notServed, type StatusDetails, StatusError } from "./status.js";
import type { StoredObject } from "./storage.js";

export interface Attributes extends ApiRequest {
  readonly operation: Operation;
  /** Undefined for a DELETE. For the scale subresource, this and `oldObject` are Scales. */
  readonly object: ApiObject | undefined;
  readonly oldObject: ApiObject | undefined;
  readonly dryRun: boolean;
  /** Those of the request, without apiVersion and kind. */
  readonly options: Fields;
}

const OPTIONS: Record<Operation, string> = {
  CREATE: "CreateOptions",
  UPDATE: "UpdateOptions",
  DELETE: "DeleteOptions",
};

interface Chain {
  listers: Listers;
  plugins: AdmissionPlugin[];
  hasPolicies: boolean;
}

const chains = /*#__PURE__*/ new WeakMap<Server, Chain>();

/** No controller reacts to the status of a quota, so the change belongs to no call. */
function updateQuota(server: Server, charged: Fields): void {
  const quota = toPlain(charged) as ApiObject;
  const { namespace = "", name = "" } = quota.metadata;
  const resource = server.resources.of(quota) as ApiResource;
  const request = { server, changes: [], resource, namespace, name, subresource: "status", warnings: [] };
  const write: Write = { ...request, dryRun: false, manager: "kube-apiserver", fieldValidation: "Ignore", options: {} };
  const stored = getStored(request);
  recordUpdate(write, stored.read(), { manifest: quota, object: quota });
  persist(request, stored, quota, false);
}

function chainOf(server: Server): Chain {
  const { webhooks = [] } = server.given;
  const { policies } = server.kinds.modules;
  const listers = new Listers(server.storage.store, server.kinds, {
    mutatingWebhooks: policies?.webhookPlugin("mutate", webhooks),
    validatingWebhooks: policies?.webhookPlugin("validate", webhooks),
    scale: { definition: Scale as object as KindWithFacts, strategy: strategyOfScale },
    convert: (object, apiVersion) => convert(object as ApiObject, apiVersion, server),
    labelsOf: (member) => (member as StoredObject).labels,
    updateQuota: (quota) => updateQuota(server, quota),
  });
  return { listers, plugins: pluginsOf(listers), hasPolicies: !!policies };
}

function textOf({ path, message, status }: Objection): string {
  return status?.message ?? (path.length > 0 ? `${formatField(path)} ${message}` : message);
}

function refusalOf({ resource, name, object }: Attributes, objections: Objection[]): StatusError {
  const { code = 403, reason = "Forbidden", message, details: own } = objections[0]?.status ?? {};
  const shown = name || object?.metadata.name || object?.metadata.generateName || "Unknown";
  const causes = objections.flatMap(({ status }) => status?.causes ?? []);
  const details =
    own === null ? undefined : { ...(own ?? detailsOf(resource, shown)), ...(causes.length > 0 && { causes }) };
  const text = message ?? `${resource.kind} ${show(shown)} is forbidden: ${objections.map(textOf).join("; ")}`;
  return new StatusError(code, reason, text, details as StatusDetails | undefined);
}

async function admit(phase: Phase, attributes: Attributes): Promise<Fields | undefined> {
  const { server, resource, namespace, name, subresource, operation, object, oldObject, dryRun, warnings } = attributes;
  if (server.kinds.modules.policies && !chains.get(server)?.hasPolicies) chains.delete(server);
  const { listers, plugins } = ensure(chains, server, () => chainOf(server));
  const { options } = attributes;
  const request = new AdmissionRequest({
    groupKind: resource.groupKind,
    namespace,
    name,
    operation,
    definition: resource.definition,
    subresource,
    readObject: () => object,
    readOldObject: () => oldObject,
    client: { userInfo: USER, dryRun, options: { kind: OPTIONS[operation], apiVersion: "meta.k8s.io/v1", ...options } },
  });
  // A CRD may go while a webhook is awaited. Whatever then fails for want of its kind, this is the cause.
  const refuseIfWithdrawn = (): void => {
    if (!server.resources.defining(resource)) throw notServed(`${resource.kind} has ceased to be served`);
  };
  for (const verdict of verdictsOf(phase, plugins, request, listers)) {
    const objections = Array.isArray(verdict) ? verdict : await verdict.finally(refuseIfWithdrawn);
    warnings.push(...objections.filter(({ severity }) => severity === "warning").map(textOf));
    const errors = objections.filter(({ severity }) => severity === "error");
    if (errors.length > 0) throw refusalOf(attributes, errors);
  }
  return request.object;
}

/** Gives the object itself if nothing changed it, and otherwise a copy with its defaults. */
export async function mutate(attributes: Attributes): Promise<ApiObject | undefined> {
  const object = await admit("mutate", attributes);
  if (object === attributes.object) return attributes.object;
  // The plugins share parts of it with the objects that they have looked up.
  const copy = toPlain({ metadata: {}, ...object }) as ApiObject;
  // A patch may give a new object another name, but cannot move it to another namespace.
  placeObject({ ...attributes, name: "" }, copy);
  if (copy.metadata.managedFields && !readEntries(copy.metadata.managedFields)) {
    attributes.warnings.push("a patch has left metadata.managedFields unreadable, so they are as they were before it");
    Object.assign(copy.metadata, { managedFields: attributes.object?.metadata.managedFields });
  }
  return copy;
}

/** @throws {StatusError} if a plugin refuses the request. */
export async function validate(attributes: Attributes): Promise<void> {
  await admit("validate", attributes);
}
