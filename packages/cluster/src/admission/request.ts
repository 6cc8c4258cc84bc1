// What an admission plugin is given. Each object here is in the form that the server stores, and must not be changed.

import type { IEphemeralContainer, IPod, IPodSpec } from "@kubekinds/core-v1";
import type { Kind } from "@kubekinds/runtime";
import type { Fields, PathSegment, Wire } from "@kubekinds/runtime/internal";
import type { Finding } from "../finding.js";
import type { Member } from "../store/member.js";
import type { Store } from "../store/store.js";

/** What a plugin can look up, as through the server's listers. Objects that the server would not store are left out. */
export interface Listers {
  readonly store: Store;
  /** The minor version: 34 for Kubernetes 1.34. */
  readonly release: number;
  /** `namespace` is empty for a kind that has none. */
  find(groupKind: string, namespace: string, name: string): Member | undefined;
  list(groupKind: string, namespace: string): readonly Member[];
  /** Undefined if the kind is not known. */
  definitionOf(apiVersion: string, kind: string): Kind | undefined;
  /** The object with its defaults and its namespace. Each member's is made once, and then kept. */
  stored(member: Member): Fields;
  withDefaults(object: unknown): Fields;
}

/** The objects are made when they are first read, so a plugin that does not apply should decide that by `member`. */
export interface AdmissionRequest {
  readonly member: Member;
  readonly definition: Kind;
  /** With the server's defaults, its namespace, and the defaults of the namespace's LimitRanges. */
  readonly object: Fields;
  /** Undefined for a create. */
  readonly oldObject: Fields | undefined;
  /** Undefined for a kind that has no namespace, and if the Namespace is in neither set nor context. */
  readonly namespaceObject: Fields | undefined;
}

export interface AdmissionPlugin {
  /** Changes a new object, before any plugin validates it. */
  mutate?(member: Member, object: Fields): void;
  validate(request: AdmissionRequest): Finding[];
}

/** With the server's defaults. */
export type Pod = Wire<IPod>;
export type PodSpec = Wire<IPodSpec>;
/** The three sorts of container differ only in targetContainerName. */
export type Container = Wire<IEphemeralContainer>;

/** Its path starts at the pod or the claim. */
export type Objection = Omit<Finding, "code" | "severity" | "source">;

type ContainerList = "containers" | "initContainers" | "ephemeralContainers";

export function containersOf(
  { spec }: Pod,
  lists: readonly ContainerList[] = ["initContainers", "containers"],
): [container: Container, path: PathSegment[]][] {
  return lists.flatMap((list) =>
    (spec?.[list] ?? []).map((container, index): [Container, PathSegment[]] => [container, ["spec", list, index]]),
  );
}
