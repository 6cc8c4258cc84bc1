// Admission for the members of a set, which a `KindLoader` imports only if something in the set configures it.

import type { Issue } from "@kubekinds/runtime";
import type { Finding } from "../finding.js";
import type { KindRegistry } from "../kinds/registry.js";
import type { Member } from "../store/member.js";
import type { Store } from "../store/store.js";
import { Listers } from "./listers.js";
import { pluginsOf } from "./plugins.js";
import type { AdmissionPlugin } from "./request.js";
import { type Admitted, Trial } from "./trial.js";

export type { Admitted };

const keyOf = ({ code, path, rule }: Finding): string => `${code} ${rule} ${path}`;

export class SetAdmission {
  readonly #listers: Listers;
  readonly #plugins: readonly AdmissionPlugin[];

  constructor(store: Store, kinds: KindRegistry) {
    this.#listers = new Listers(store, kinds);
    this.#plugins = pluginsOf(this.#listers);
  }

  /** Where only a cluster can tell whether a mutating policy applies, what is reported holds either way. */
  admit(member: Member, issues: readonly Issue[]): Admitted {
    const trial = new Trial(this.#listers, this.#plugins, false);
    const applied = trial.admit(member, issues);
    if (trial.doubts.size === 0) return applied;
    const skipped = new Trial(this.#listers, this.#plugins, true).admit(member, issues);
    const keys = new Set(skipped.findings.map(keyOf));
    const findings = applied.findings.filter((finding) => keys.has(keyOf(finding)));
    const mended = [...new Set([...applied.mended, ...skipped.mended])];
    const isSame = [applied, skipped].every(
      (each) => each.findings.length === findings.length && each.mended.length === mended.length,
    );
    return { ...applied, mended, findings: isSame ? findings : [...findings, ...trial.doubts.values()] };
  }
}
