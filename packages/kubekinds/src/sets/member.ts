// What a set remembers of an object. The object itself is let go, and read again by the few checks that need all of it.
import type { Kind } from "@kubekinds/runtime";
import type { Fields } from "@kubekinds/runtime/internal";
import type { Digest } from "./digest.js";

/** Where an object came from. A program holds its objects anyway; the command line parses the text again. */
export interface ObjectSource {
  read(): unknown;
  /** The object that this one replaces, if there is one. */
  readPrevious?(): unknown;
}

/** What its own check made of an object. */
export type Standing =
  | "accepted"
  /** The API server would not store it. Its fields still have the right JSON types. */
  | "refused"
  /** Some field has the wrong JSON type, so only its name can be relied on. */
  | "misshapen"
  /** It is consulted and not judged, as the objects of the context are. */
  | "given";

/** What makes two objects the same to the API server. */
export interface Identity {
  /** As kubectl spells it: `Deployment.apps`, or `Service` in the core group. */
  readonly groupKind: string;
  /** Empty for a kind that has no namespace. */
  readonly namespace: string;
  /** Empty if the server is to generate it. */
  readonly name: string;
}

export interface Member extends Identity {
  readonly source: ObjectSource;
  readonly standing: Standing;
  /** Undefined if the kind is not known. */
  readonly definition: Kind | undefined;
  readonly apiVersion: string;
  readonly kind: string;
  readonly digest: Digest;
}

export function groupKindOf(apiVersion: string, kind: string): string {
  const slash = apiVersion.indexOf("/");
  return slash === -1 ? kind : `${kind}.${apiVersion.slice(0, slash)}`;
}

export function readObject({ source }: Member): Fields {
  return source.read() as Fields;
}

const readings = /*#__PURE__*/ new WeakMap<Member, Fields | undefined>();

/** For an object that many others may name. It is kept from its second reading on, so it is never parsed a third time. */
export function readNamedObject(member: Member): Fields {
  const object = readings.get(member) ?? readObject(member);
  readings.set(member, readings.has(member) ? object : undefined);
  return object;
}

/** Such as `Deployment shop/web`. */
export function describeMember({ groupKind, namespace, name }: Identity): string {
  const [kind] = groupKind.split(".");
  return name ? `${kind} ${namespace && `${namespace}/`}${name}` : `an unnamed ${kind}`;
}
