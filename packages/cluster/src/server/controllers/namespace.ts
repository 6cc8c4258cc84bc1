// Empties a Namespace that is being deleted, says in its conditions what is left, and lets it go once nothing is.

import { setCondition } from "@kubekinds/apimachinery";
import type { INamespace } from "@kubekinds/core-v1";
import type { Stored } from "@kubekinds/runtime/internal/updates";
import type { Cause } from "../server.js";
import { StatusError } from "../status.js";
import type { StoredObject } from "../storage.js";
import { edit, remove, requestFor } from "./client.js";

type Namespace = Stored<INamespace>;

const MANAGER = "kube-controller-manager";
const FINALIZER = "kubernetes";

/** Pods go first, so that none runs without the policies that guard it (OrderedNamespaceDeletion). */
const FIRST_RELEASE_WITH_PODS_FIRST = 33;

function counted(names: string[]): string {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts]
    .sort()
    .map(([name, count]) => `${name} (${count})`)
    .join(", ");
}

/** Each is its type, its reason and message when all is well, and those when it is not. */
function conditionsOf(remaining: StoredObject[], refusal: StatusError | undefined): string[][] {
  const kinds = counted(remaining.map(({ groupKind }) => groupKind));
  const finalizers = counted(remaining.flatMap((object) => object.finalizers ?? []));
  return [
    ["NamespaceDeletionDiscoveryFailure", "ResourcesDiscovered", "Every kind is known"],
    ["NamespaceDeletionGroupVersionParsingFailure", "ParsedGroupVersions", "Every API version is well formed"],
    [
      "NamespaceDeletionContentFailure",
      "ContentDeleted",
      "No deletion was refused",
      "ContentDeletionFailed",
      refusal?.message ?? "",
    ],
    [
      "NamespaceContentRemaining",
      "ContentRemoved",
      "No object is left",
      "SomeResourcesRemain",
      kinds && `Still here: ${kinds}`,
    ],
    [
      "NamespaceFinalizersRemaining",
      "ContentHasNoFinalizers",
      "No finalizer holds an object",
      "SomeFinalizersRemain",
      finalizers && `Objects are held by ${finalizers}`,
    ],
  ];
}

export async function finalizeNamespace(cause: Cause, namespace: StoredObject): Promise<void> {
  const { storage, context, now } = cause.server;
  if (!namespace.isDeleting || !(namespace.read() as Namespace).spec?.finalizers?.length) return;
  const contentOf = (groupKind?: string): StoredObject[] =>
    [...storage.all(groupKind, namespace.name)].filter((object) => requestFor(cause, object));
  let refusal: StatusError | undefined;
  let awaitsPods = false;
  let remaining: StoredObject[] = [];
  for (const groupKind of context.release >= FIRST_RELEASE_WITH_PODS_FIRST ? ["Pod", undefined] : [undefined]) {
    for (const object of contentOf(groupKind).filter(({ isDeleting }) => !isDeleting)) {
      await remove(cause, object).catch((error: unknown) => {
        if (!(error instanceof StatusError)) throw error;
        refusal ??= error;
      });
    }
    remaining = contentOf(groupKind);
    awaitsPods = !!groupKind && remaining.length > 0;
    if (awaitsPods) break;
  }

  const report = ({ status = {} }: Namespace): void => {
    // The real controller counts nothing while it waits for pods.
    const conditions = conditionsOf(awaitsPods ? [] : remaining, refusal);
    for (const [type = "", wellReason, wellMessage, reason, message] of conditions) {
      const state = message
        ? { status: "True", reason, message }
        : { status: "False", reason: wellReason, message: wellMessage };
      status.conditions = setCondition(status.conditions, { type, ...state, lastTransitionTime: now() } as never);
    }
  };
  await edit(cause, namespace, MANAGER, report, "status");
  if (refusal) throw refusal;
  const release = ({ spec = {} }: Namespace): void => {
    spec.finalizers = spec.finalizers?.filter((finalizer) => finalizer !== FINALIZER) ?? [];
  };
  if (remaining.length === 0) await edit(cause, namespace, MANAGER, release, "finalize");
}
