// What an admission plugin is given, and what it gives. Each object here is in the form that the server stores, and is
// never changed in place.

import type { Kind } from "@kubekinds/runtime";
import { applyRepairs, type Fields, type PathSegment } from "@kubekinds/runtime/internal";
import type { Finding, Place } from "../finding.js";
import type { Identity } from "../store/identity.js";
import type { Listers } from "./listers.js";

export type Operation = "CREATE" | "UPDATE" | "DELETE";

export type Phase = "mutate" | "validate";

export interface Attributes extends Identity {
  readonly operation: Operation;
  /** The kind of the resource, which the object of a subresource need not have. */
  readonly definition: Kind;
  /** Empty for the resource itself. */
  readonly subresource: string;
  /** Undefined for a delete. */
  readonly readObject: () => Fields | undefined;
  /** Undefined for a create. */
  readonly readOldObject: () => Fields | undefined;
  /** Who sends it, and how. A manifest does not tell. */
  readonly client?: { userInfo: Fields; options: Fields; dryRun: boolean } | undefined;
}

/** One mutation of a policy that has changed the object. */
export interface Change extends Place {
  before: Fields;
  after: Fields;
  /** A Secret was within its reach, so no message may show what it has written. */
  isSecret: boolean;
}

/** One request on its way through the plugins. Its objects are made when they are first read. */
export class AdmissionRequest implements Identity {
  readonly groupKind: string;
  readonly namespace: string;
  readonly name: string;
  /** Whether the object has passed validation. Policies never see one that has not, and their expressions count on that. */
  isValid: boolean = true;
  /** A policy or a webhook has run that may have undone the work of an earlier plugin. */
  needsReinvocation: boolean = false;
  isReinvocation: boolean = false;
  /** The policies and webhooks that ask to be run again, each with the object as it left it. */
  readonly reinvocable: Map<string, Fields | undefined> = new Map();
  readonly changes: Change[] = [];
  /** Only a cluster can tell whether these mutating policies apply. They are run unless `skipsDoubtful` is set. */
  readonly doubts: Finding[] = [];
  skipsDoubtful: boolean = false;
  #object: Fields | undefined;
  #oldObject: Fields | undefined;

  constructor(readonly attributes: Attributes) {
    ({ groupKind: this.groupKind, namespace: this.namespace, name: this.name } = attributes);
  }

  /** As the plugins have left it so far. */
  get object(): Fields | undefined {
    this.#object ??= this.attributes.readObject();
    return this.#object;
  }

  set object(object: Fields) {
    this.#object = object;
  }

  get oldObject(): Fields | undefined {
    this.#oldObject ??= this.attributes.readOldObject();
    return this.#oldObject;
  }

  /** Whether it is for an object of the kind, and not for a subresource. */
  is(groupKind: string, operation: Operation, other?: Operation): boolean {
    const { operation: own, subresource } = this.attributes;
    return this.groupKind === groupKind && (own === operation || own === other) && !subresource;
  }

  /** Puts a copy with one field set in the place of the object. */
  set(path: PathSegment[], value: unknown): void {
    this.object = applyRepairs(this.object, [[path, value]]) as Fields;
  }
}

export interface Objection extends Finding {
  /** How the server's Status differs from a plain 403. A `message` is the whole text, and null `details` are none. */
  status?: { code?: number; reason?: string; message?: string; details?: Fields | null; causes?: Fields[] } | undefined;
}

/** Only the plugins of a live cluster wait. */
export type Verdict = Objection[] | Promise<Objection[]> | undefined;

export interface AdmissionPlugin {
  /** It goes by objects that a set need not hold, or refuses what is no fault of a manifest, so a set does not run it. */
  isLiveOnly?: boolean;
  /** It judges the pods and claims that a controller will make of a set's workloads too. */
  judgesTemplates?: boolean;
  mutate?(request: AdmissionRequest, listers: Listers): Verdict;
  validate?(request: AdmissionRequest, listers: Listers): Verdict;
}

/** What a plugin finds wrong. Its path starts at the object. */
export type Fault = Omit<Objection, "code" | "severity" | "source">;

export function denials(faults: Fault[], rule?: string, severity: Finding["severity"] = "error"): Objection[] {
  return faults.map((fault) => ({ ...fault, ...(rule && { rule }), code: "denied", severity, source: "apiserver" }));
}

export function denial(path: PathSegment[], message: string, status?: Objection["status"]): Objection[] {
  return denials([{ path, message, status }]);
}
