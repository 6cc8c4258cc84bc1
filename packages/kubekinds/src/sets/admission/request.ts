// What an admission check is given. Each object here is in the form that the server stores, and must not be changed.
import type { Kind } from "@kubekinds/runtime";
import type { Fields } from "@kubekinds/runtime/internal";
import type { Finding } from "../finding.js";
import type { Member } from "../member.js";

/** The set together with its context. Objects that the server would refuse to store are left out. */
export interface Cluster {
  /** The minor version: 34 for Kubernetes 1.34. */
  readonly release: number;
  /** `namespace` is empty for a kind that has none. */
  find(groupKind: string, namespace: string, name: string): Member | undefined;
  list(groupKind: string, namespace: string): readonly Member[];
  /** Undefined if the kind is not known. */
  definitionOf(apiVersion: string, kind: string): Kind | undefined;
  /** The object with its defaults and its namespace. Each member's is made once, and then kept. */
  stored(member: Member): Fields;
}

/** The objects are made when they are first read, so a check that does not apply should decide that by `member`. */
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

export type AdmissionCheck = (request: AdmissionRequest) => Finding[];

/**
 * Called once for each set that has a ValidatingAdmissionPolicy. The members of a context are the same objects in every
 * set, so what is compiled from one can be kept in a WeakMap.
 */
export type PolicyAdmission = (cluster: Cluster) => AdmissionCheck;
