// What a deployer does to an object between rendering it and sending it.
import { type Finding, identityOf, type KindRegistry, type Method } from "@kubekinds/cluster/internal";
import type { Kind } from "@kubekinds/runtime";
import { applyRepairs, isObject, type Repair } from "@kubekinds/runtime/internal";
import type { Omission } from "../documents/input-text.js";
import type { Manifest } from "../documents/manifest.js";
import { ManifestRequest, requestOf, type Variables } from "./resolve.js";

export interface Sending {
  /** With none, the object's own marks tell, whichever tool they are for. */
  method?: Method | undefined;
  /** For a namespaced object that names none. */
  namespace?: string | undefined;
  /** Completes "is required, because ". The deployer refuses a namespaced object that names none. */
  needsNamespace?: string | undefined;
  /** What the deployer makes of a generateName. */
  name?: string | undefined;
  /** Why it is never sent, and so is not judged. */
  skipped?: string | undefined;
  /** It is judged, but an ordinary deployment does not send it. */
  omission?: Omission | undefined;
  /** What a reader of the root's printed objects must know. */
  note?: string | undefined;
  /** Why the deployer refuses it. */
  findings?: Finding[] | undefined;
  /** The deployer works out the kinds of all its objects before it sends this CRD. */
  isTooLate?: boolean | undefined;
}

export type SendingOf = (manifest: Manifest) => Sending;

export type SentRequest = ManifestRequest & { sending?: Sending };

/** The kinds that were made from a JSON Schema, which does not say whether they have a namespace. */
export const OF_GUESSED_SCOPE: WeakSet<Kind> = new WeakSet();

export function deployerError(code: Finding["code"], path: Finding["path"], message: string): Finding {
  return { path, code, message, severity: "error", source: "controller" };
}

/** A kind that is not known is taken to have a namespace, as Argo CD takes it. */
function lacksNamespace(object: unknown, definition: Kind | undefined): boolean {
  const metadata = isObject(object) ? object.metadata : undefined;
  return isObject(metadata) && (metadata.namespace ?? "") === "" && !!identityOf(object, definition)?.namespace;
}

export function inNamespace(object: unknown, namespace: string | undefined, kinds?: KindRegistry): unknown {
  const isPlaced = namespace && lacksNamespace(object, kinds?.definitionOf(object));
  return isPlaced ? applyRepairs(object, [[["metadata", "namespace"], namespace]]) : object;
}

/** The request as its deployer sends it. Without `kinds`, any custom kind counts as having a namespace. */
export function sentRequest(manifest: Manifest, variables: Variables | undefined, kinds?: KindRegistry): SentRequest {
  const request = requestOf(manifest, variables);
  const sending = manifest.hasValue ? manifest.input.sendingOf?.(manifest) : undefined;
  if (!sending) return request;
  const { method, namespace, name } = sending;
  const naming: Repair[] = name ? [[["metadata", "name"], name]] : [];
  const read = (): unknown => applyRepairs(inNamespace(request.read(), namespace, kinds), naming);
  return Object.assign(new ManifestRequest(manifest), request, { read, method, sending });
}

/** Why the deployer would not get as far as the server's verdict. Its kind must be loaded by now. */
export function refusalsOf(request: SentRequest, kinds: KindRegistry): Finding[] {
  const { findings = [], needsNamespace } = request.sending ?? {};
  const object = needsNamespace && request.read();
  const definition = object ? kinds.definitionOf(object) : undefined;
  const isLost = definition && !OF_GUESSED_SCOPE.has(definition) && lacksNamespace(object, definition);
  return isLost
    ? [...findings, deployerError("required", ["metadata", "namespace"], `is required, because ${needsNamespace}`)]
    : findings;
}
