// Serves the kind of a CRD once no other CRD has its names, and deletes its objects before it goes.

import { findCondition } from "@kubekinds/apimachinery";
import { type Fields, show } from "@kubekinds/runtime/internal";
import { isEqual } from "@kubekinds/runtime/internal/updates";
import { CRD_GROUP_KIND } from "../../kinds/registry.js";
import type { Change } from "../history.js";
import {
  CLEANUP_FINALIZER,
  type Condition,
  type Crd,
  type CrdNames,
  isEstablished,
  withCondition,
} from "../kinds/custom-resource-definition.js";
import type { Cause, Server } from "../server.js";
import type { StoredObject } from "../storage.js";
import { edit, remove } from "./client.js";

type Status = Crd["status"];

const APPROVAL = "api-approved.kubernetes.io";

/** A CRD is named `PLURAL.GROUP`. */
const groupOfCrd = ({ name }: StoredObject): string => name.slice(name.indexOf(".") + 1);

const acceptedNames = /*#__PURE__*/ new WeakMap<StoredObject, CrdNames>();

function acceptedNamesOf(stored: StoredObject): CrdNames {
  const names = acceptedNames.get(stored) ?? (stored.read() as Crd).status?.acceptedNames ?? {};
  acceptedNames.set(stored, names);
  return names;
}

function siblingsOf({ storage }: Server, crd: StoredObject): StoredObject[] {
  return [...storage.all(CRD_GROUP_KIND, "")].filter(
    (other) => other.name !== crd.name && groupOfCrd(other) === groupOfCrd(crd),
  );
}

/** The names that a CRD may have. In place of one that is taken, it keeps the one that it had. */
function acceptNames({ spec, status }: Crd, others: CrdNames[]): { names: CrdNames; condition: Condition } {
  const resources = new Set(
    others.flatMap(({ plural, singular, shortNames = [] }) => [plural, singular, ...shortNames]),
  );
  const kinds = new Set(others.flatMap(({ kind, listKind }) => [kind, listKind]));
  const names: Fields = { ...status?.acceptedNames, categories: spec.names.categories };
  let condition = { status: "True", reason: "NoConflicts", message: "No other CRD has these names" };
  for (const [field, reason, taken] of [
    ["plural", "PluralConflict", resources],
    ["singular", "SingularConflict", resources],
    ["shortNames", "ShortNamesConflict", resources],
    ["kind", "KindConflict", kinds],
    ["listKind", "ListKindConflict", kinds],
  ] as const) {
    const had = [names[field]].flat();
    const clash = [spec.names[field] ?? []].flat().find((name) => taken.has(name) && !had.includes(name));
    if (clash) condition = { status: "False", reason, message: `Another CRD of the group has the name ${show(clash)}` };
    else names[field] = spec.names[field];
  }
  return { names, condition: { type: "NamesAccepted", ...condition } };
}

/** Only a group of Kubernetes' own needs approval. */
function approvalOf({ spec, metadata }: Crd): Condition | undefined {
  if (!/(?:^|\.)(?:k8s|kubernetes)\.io$/.test(spec.group)) return undefined;
  const state = metadata.annotations?.[APPROVAL]?.startsWith("unapproved")
    ? { status: "False", reason: "UnapprovedAnnotation", message: `${APPROVAL} says that it is not approved` }
    : { status: "True", reason: "ApprovedAnnotation", message: `${APPROVAL} says where it was approved` };
  return { type: "KubernetesAPIApprovalPolicyConformant", ...state };
}

function withNames(server: Server, crd: Crd, others: CrdNames[]): Status {
  if (isEqual(crd.spec.names, crd.status?.acceptedNames)) return crd.status;
  const { names, condition } = acceptNames(crd, others);
  const status = { ...withCondition(server, crd, condition), acceptedNames: names };
  if (isEstablished(crd)) return status;
  const pending =
    condition.status === "True"
      ? { reason: "Installing", message: ESTABLISHED.message }
      : { reason: "NotAccepted", message: "The kind is not served until all its names are accepted" };
  return withCondition(server, { ...crd, status }, { type: "Established", status: "False", ...pending });
}

const ESTABLISHED = {
  type: "Established",
  status: "True",
  reason: "InitialNamesAccepted",
  message: "Its first names have been accepted",
};

/** Each step is a write of its own, as it is a controller of its own in the real server. */
export async function establish(cause: Cause, stored: StoredObject): Promise<void> {
  const { server } = cause;
  const others = siblingsOf(server, stored).map(acceptedNamesOf);
  const reporting = (crd: Crd, condition: Condition | false | undefined): Status =>
    condition ? withCondition(server, crd, condition) : crd.status;
  const steps: ((crd: Crd) => Status)[] = [
    (crd) => reporting(crd, approvalOf(crd)),
    (crd) => withNames(server, crd, others),
    (crd) =>
      reporting(
        crd,
        !isEstablished(crd) && findCondition(crd.status?.conditions, "NamesAccepted")?.status === "True" && ESTABLISHED,
      ),
  ];
  const crd = stored.read() as Crd;
  for (const step of steps) {
    // A CRD is large, and a write that changes nothing would still validate it.
    const status = step(crd);
    if (isEqual(status, crd.status)) continue;
    crd.status = status;
    await edit<Crd>(cause, stored, "kube-apiserver", (live) => Object.assign(live, { status: step(live) }), "status");
  }
}

export async function finalizeCrd(cause: Cause, stored: StoredObject): Promise<void> {
  if (!stored.isDeleting || !stored.finalizers?.includes(CLEANUP_FINALIZER)) return;
  const { server } = cause;
  const { kind } = acceptedNamesOf(stored);
  const objects = (): StoredObject[] =>
    kind && isEstablished(stored.read() as Crd)
      ? [...server.storage.all(`${kind}.${groupOfCrd(stored)}`, undefined)]
      : [];
  const report = (status: string, reason: string, message: string, isDone: boolean): Promise<void> => {
    const change = (crd: Crd): void => {
      crd.status = withCondition(server, crd, { type: "Terminating", status, reason, message });
      if (isDone) crd.metadata.finalizers = crd.metadata.finalizers?.filter((each) => each !== CLEANUP_FINALIZER) ?? [];
    };
    return edit(cause, stored, "kube-apiserver", change, "status");
  };
  await report("True", "InstanceDeletionInProgress", "Its objects are being deleted", false);
  for (const object of objects()) if (!object.isDeleting) await remove(cause, object, null);
  if (objects().length === 0) await report("False", "InstanceDeletionCompleted", "Its objects are all gone", true);
}

/** The CRDs that may now have the names which another has given up. */
export function rivalsAfter(server: Server, { before, after }: Change): StoredObject[] {
  const keepsNames = !before || (after && isEqual(acceptedNamesOf(before), acceptedNamesOf(after)));
  return keepsNames ? [] : siblingsOf(server, before);
}
