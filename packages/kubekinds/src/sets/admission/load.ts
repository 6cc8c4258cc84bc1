import type { Kind } from "@kubekinds/runtime";
import { loadDefaulter } from "../../check/load-checker.js";
import { textAt } from "../field-patterns.js";
import type { SetCheck } from "../finding.js";
import { readObject } from "../member.js";
import { type ObjectSet, perSet } from "../object-set.js";
import { admissionChain } from "./chain.js";
import { POLICY } from "./governors.js";

/** The kinds of a run, which are loaded as they turn up. */
export interface KindLoader {
  load(apiVersion: string, kind: string): Promise<Kind | undefined>;
  /** Undefined too for a kind that has not been loaded. */
  get(apiVersion: string, kind: string): Kind | undefined;
}

const definitionsIn = /*#__PURE__*/ perSet((set) => new Set(set.members.map(({ definition }) => definition)));

/** The admission chain, with no more code than this set needs. */
export async function loadAdmission(set: ObjectSet, kinds: KindLoader): Promise<SetCheck> {
  const policies = set.list(POLICY, "");
  // The built-in plugins read only core kinds. A policy may look at any, and take any for its parameters.
  const types: unknown[] = [{ apiVersion: "v1", kind: "Pod" }];
  for (const layer of policies.length > 0 ? [set, set.context] : []) {
    for (const definition of layer ? definitionsIn(layer) : [])
      types.push({ apiVersion: definition?.apiVersion, kind: definition?.kind });
  }
  for (const policy of policies) {
    const [apiVersion, kind] = ["apiVersion", "kind"].map((key) =>
      textAt(readObject(policy), "spec", "paramKind", key),
    );
    if (apiVersion && kind) await kinds.load(apiVersion, kind);
  }
  return admissionChain(set, {
    withDefaults: await loadDefaulter(types),
    definitionOf: (apiVersion, kind) => kinds.get(apiVersion, kind),
  });
}
