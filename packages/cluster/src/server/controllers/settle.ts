// Runs the controllers on the changes of one call, and on those that they make in turn, until none has anything to do.

import { CRD_GROUP_KIND } from "../../kinds/registry.js";
import { ensure, type Identity } from "../../store/identity.js";
import type { Change } from "../history.js";
import { reportIfLocal } from "../kinds/api-service.js";
import type { ApiObject } from "../resources.js";
import type { Cause, Server, Task } from "../server.js";
import { StatusError } from "../status.js";
import type { StoredObject } from "../storage.js";
import { edit } from "./client.js";
import { establish, finalizeCrd, rivalsAfter } from "./custom-resource-definitions.js";
import { affectedBy, collect } from "./garbage-collector.js";
import { followAddresses } from "./ip-addresses.js";
import { finalizeNamespace } from "./namespace.js";

type Controller = (cause: Cause, object: StoredObject) => Promise<void>;

function reportAvailability(cause: Cause, service: StoredObject): Promise<void> {
  return edit<ApiObject>(cause, service, "kube-apiserver", (live) => reportIfLocal(live, cause), "status");
}

const CONTROLLERS = { reportAvailability, collect, establish, finalizeCrd, finalizeNamespace } satisfies Record<
  string,
  Controller
>;

/** The work that a change asks for. */
function* workAfter(server: Server, change: Change): Generator<[keyof typeof CONTROLLERS, Identity]> {
  const { groupKind, after } = change;
  const object = (after ?? change.before) as StoredObject;
  if (groupKind === CRD_GROUP_KIND) {
    for (const crd of [object, ...rivalsAfter(server, change)]) yield ["establish", crd];
    if (after?.isDeleting && !change.before?.isDeleting) yield ["finalizeCrd", object];
  }
  if (groupKind === "APIService.apiregistration.k8s.io") yield ["reportAvailability", object];
  for (const affected of affectedBy(server, change)) yield ["collect", affected];
  if (groupKind === "Namespace" && after?.isDeleting && !change.before?.isDeleting) yield ["finalizeNamespace", object];
  // What is left in a Namespace, or of a CRD, changes only as objects go or lose finalizers.
  if (after && !after.isDeleting) return;
  if (object.namespace) yield ["finalizeNamespace", { groupKind: "Namespace", namespace: "", name: object.namespace }];
  const crd = server.kinds.crdOf(object)?.metadata as { name: string } | undefined;
  if (crd && !after) yield ["finalizeCrd", { groupKind: CRD_GROUP_KIND, namespace: "", name: crd.name }];
}

async function run(cause: Cause, key: string, task: Task): Promise<void> {
  try {
    await task(cause);
  } catch (error) {
    if (!(error instanceof StatusError)) throw error;
    cause.server.refusedTasks.set(key, task);
  }
}

/** Each write tries the longest refused work again, and more for as long as that passes. A new policy frees them all. */
async function retry(cause: Cause): Promise<void> {
  const { refusedTasks } = cause.server;
  const triesAll = cause.changes.some(({ groupKind }) => groupKind.endsWith(".admissionregistration.k8s.io"));
  let untried = refusedTasks.size;
  for (const [key, task] of refusedTasks) {
    if (untried-- === 0) break;
    refusedTasks.delete(key);
    await run(cause, key, task);
    if (refusedTasks.has(key) && !triesAll) break;
  }
}

/** The work comes in rounds, so that many changes which ask for the same get it once. */
export async function settle(cause: Cause): Promise<void> {
  const { server, changes } = cause;
  if (changes.length === 0) return;
  if (server.refusedTasks.size > 0) await retry(cause);
  while (changes.length > 0) {
    const tasks = new Map<string, Task>();
    for (const change of changes.splice(0)) {
      if (change.groupKind === "Service")
        tasks.set(`addresses ${change.revision}`, (own) => followAddresses(own, change));
      for (const [controller, { groupKind, namespace, name }] of workAfter(server, change)) {
        ensure(
          tasks,
          `${controller} ${groupKind} ${namespace} ${name}`,
          (): Task => async (own) => {
            const current = server.storage.find({ groupKind, namespace, name });
            if (current) await CONTROLLERS[controller](own, current);
          },
        );
      }
    }
    for (const [key, task] of tasks) await run(cause, key, task);
  }
}
