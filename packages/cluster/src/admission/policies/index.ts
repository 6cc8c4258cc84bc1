// The plugins that run CEL, which are loaded only once there is a policy or a webhook.

import { valueAt } from "@kubekinds/runtime/internal";
import { POLICIES } from "../../digest.js";
import { type TypeMeta, typeOf } from "../../kinds/registry.js";
import { type Member, readObject } from "../../store/member.js";
import { perStore, type Store } from "../../store/store.js";
import { bindingKindOf, equivalentTypes } from "./bindings.js";

export { webhookPlugin } from "../webhooks/plugins.js";
export { checkWebhooks } from "../webhooks/webhook.js";
export { mutatingAdmissionPolicy } from "./mutating.js";
export { validatingAdmissionPolicy } from "./validating.js";

const definitionsIn = /*#__PURE__*/ perStore((store) => new Set(store.members.map(({ definition }) => definition)));

/** The kinds that the policies may read: those of the store, their other versions, and those of parameters. */
export function typesReadByPolicies(store: Store): TypeMeta[] {
  const definitions = [store, store.context]
    .flatMap((layer) => (layer ? [...definitionsIn(layer)] : []))
    .filter((definition) => definition !== undefined);
  const decodable = (groupKind: string): Member[] =>
    store.list(groupKind, "").filter(({ standing }) => standing !== "undecodable");
  const [policies, bindings] = [POLICIES.flatMap(decodable), POLICIES.map(bindingKindOf).flatMap(decodable)];
  const paramKinds = policies.flatMap((policy) => typeOf(valueAt(readObject(policy), ["spec", "paramKind"])) ?? []);
  return [...definitions, ...paramKinds, ...equivalentTypes([...policies, ...bindings], definitions)].map(
    ({ apiVersion, kind }) => ({ apiVersion, kind }),
  );
}
