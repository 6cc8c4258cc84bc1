// What the command line loads, and only for a set that has a policy.
import type { Kind } from "@kubekinds/runtime";
import { POLICY } from "../admission/governors.js";
import type { PolicyAdmission } from "../admission/request.js";
import { textAt } from "../field-patterns.js";
import type { KindLoader } from "../kind-loader.js";
import { readObject } from "../member.js";
import type { ObjectSet } from "../object-set.js";
import { admitByPolicies } from "./admit-by-policies.js";
import { BINDING, equivalentTypes } from "./bindings.js";

/** Loads the kinds that the policies name and the set need not hold. `definitions` are those that it does hold. */
export async function loadPolicyAdmission(
  set: ObjectSet,
  definitions: Kind[],
  kinds: KindLoader,
): Promise<PolicyAdmission> {
  const [policies = [], bindings = []] = [POLICY, BINDING].map((groupKind) =>
    set.list(groupKind, "").filter(({ standing }) => standing !== "misshapen"),
  );
  const paramKinds = policies.map((policy) =>
    ["apiVersion", "kind"].map((key) => textAt(readObject(policy), "spec", "paramKind", key)),
  );
  for (const [apiVersion, kind] of [...paramKinds, ...equivalentTypes([...policies, ...bindings], definitions)]) {
    if (apiVersion && kind) await kinds.load(apiVersion, kind);
  }
  return admitByPolicies;
}
