// What a store keeps of an object. The object itself is let go, and read again by the few checks that need all of it.

import type { Kind } from "@kubekinds/runtime";
import type { Fields } from "@kubekinds/runtime/internal";
import type { Digest } from "../digest.js";
import type { Method } from "../marks.js";
import type { CheckOptions } from "../options.js";
import type { Unknown, UnknownValues } from "../unknown-values.js";
import type { Identity } from "./identity.js";

/** What a client sends. */
export interface Request {
  /** The object. A program holds its objects anyway; the command parses the text again. */
  read(): unknown;
  /** The places where the object holds a stand-in. */
  unknowns?: readonly Unknown[] | undefined;
  /** The object is a patch, which is checked and not stored. */
  partial?: boolean | undefined;
  /** How its deployer sends it. With none, its own marks tell. */
  method?: Method | undefined;
}

/** What its own check made of an object. */
export type Standing =
  | "accepted"
  /** The API server would not store it. Its fields still have the right JSON types. */
  | "refused"
  /** Only its name can be relied on. */
  | "undecodable"
  /** It is consulted and not judged, as the objects of the context are. */
  | "given";

/** What the chain has made of a request by the time that it is stored. */
export interface Outcome {
  readonly request: Request;
  readonly standing: Standing;
  /** What it changes, and how. */
  readonly previous?: Request | undefined;
  readonly apply?: CheckOptions["apply"];
  readonly unknown?: UnknownValues | undefined;
}

export interface Member extends Identity, Outcome {
  readonly apiVersion: string;
  readonly kind: string;
  /** Undefined if the kind is not known. */
  readonly definition: Kind | undefined;
  readonly digest: Digest;
}

export function readObject({ unknown, request }: Pick<Outcome, "unknown" | "request">): Fields {
  return (unknown?.object ?? request.read()) as Fields;
}

const readings = /*#__PURE__*/ new WeakMap<Member, Fields | undefined>();

/** For an object that many others may name. It is kept from its second reading on, so it is never parsed a third time. */
export function readNamedObject(member: Member): Fields {
  const object = readings.get(member) ?? readObject(member);
  readings.set(member, readings.has(member) ? object : undefined);
  return object;
}
