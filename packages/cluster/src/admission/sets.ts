// Admission for the members of a set. It stops at no refusal, so that one run reports them all.

import type { Issue, Kind } from "@kubekinds/runtime";
import { type Fields, isRefusal } from "@kubekinds/runtime/internal";
import { isLive } from "@kubekinds/runtime/internal/updates";
import type { Finding } from "../finding.js";
import type { KindRegistry } from "../kinds/registry.js";
import { type Identity, identityOf } from "../store/identity.js";
import { type Member, readObject } from "../store/member.js";
import type { Store } from "../store/store.js";
import { defaulted, storedFormOf } from "../strategies.js";
import { inNamespace, Listers } from "./listers.js";
import { differenceOfMutations } from "./mutated-issues.js";
import { pluginsOf, verdictsOf } from "./plugins.js";
import { AdmissionRequest, type Attributes, type Objection } from "./request.js";
import { admitTemplates } from "./workloads.js";

export interface Admitted {
  /** Those of the manifest's own issues that a mutation mends. */
  mended: Issue[];
  findings: Finding[];
  /** The stored form, as the mutating plugins leave it. */
  object?(): Fields | undefined;
}

const keyOf = ({ code, path, rule }: Finding): string => `${code} ${rule} ${path}`;

export class SetAdmission {
  readonly #listers: Listers;
  readonly #plugins: ReturnType<typeof pluginsOf>;

  constructor(store: Store, kinds: KindRegistry) {
    this.#listers = new Listers(store, kinds);
    this.#plugins = pluginsOf(this.#listers);
  }

  /** Where only a cluster can tell whether a mutating policy applies, what is reported holds either way. */
  admit(member: Member, issues: readonly Issue[]): Admitted {
    const doubts: Finding[] = [];
    const applied = this.#admit(member, issues, false, doubts);
    if (doubts.length === 0) return applied;
    const skipped = this.#admit(member, issues, true, []);
    const keys = new Set(skipped.findings.map(keyOf));
    const findings = applied.findings.filter((finding) => keys.has(keyOf(finding)));
    const mended = [...new Set([...applied.mended, ...skipped.mended])];
    const isSame = [applied, skipped].every(
      (each) => each.findings.length === findings.length && each.mended.length === mended.length,
    );
    const unique = new Map(doubts.map((doubt) => [doubt.message, doubt]));
    return { ...applied, mended, findings: isSame ? findings : [...findings, ...unique.values()] };
  }

  #admit(member: Member, issues: readonly Issue[], skipsDoubtful: boolean, doubts: Finding[]): Admitted {
    const listers = this.#listers;
    const { kinds, store } = listers;
    const mutated = (identity: Identity, definition: Kind, read: () => Fields, readOld?: () => Fields) => {
      const { groupKind, namespace, name } = identity;
      const objects = { readObject: () => inNamespace(read(), identity), readOldObject: () => readOld?.() };
      const operation = readOld ? "UPDATE" : "CREATE";
      const attributes: Attributes = { groupKind, namespace, name, operation, definition, subresource: "", ...objects };
      const request = Object.assign(new AdmissionRequest(attributes), { skipsDoubtful });
      const findings = this.#findings("mutate", request);
      doubts.push(...request.doubts);
      return { request, findings };
    };

    // A previous manifest was mutated when it was created. An object from a cluster has been already.
    const { definition, previous } = member as Member & { definition: Kind };
    const readPrevious = (): Fields =>
      inNamespace(defaulted(previous?.read(), kinds, { ...store.options, previous: undefined }), member);
    const earlier =
      previous && !isLive(previous.read() as Fields) ? mutated(member, definition, readPrevious).request : undefined;
    const readOld = previous && (() => earlier?.object ?? readPrevious());
    const read = (): Fields =>
      storedFormOf(member, kinds, store.options, earlier?.changes.length ? earlier.object : undefined);
    const { request, findings } = mutated(member, definition, read, readOld);

    const unmutated = (): Fields | undefined =>
      earlier?.changes.length ? storedFormOf(member, kinds, store.options) : request.changes[0]?.before;
    const { mended, broken } = differenceOfMutations(issues, request, earlier, unmutated, listers);
    const refusals = [...issues.filter((issue) => !mended.includes(issue)), ...broken].filter((issue) =>
      isRefusal(issue as Issue),
    );
    const isOfPolicy = ({ rule }: Finding): boolean => rule === "mutatingAdmissionPolicy";
    request.isValid = refusals.length === 0 && !findings.some((each) => isOfPolicy(each) && each.severity === "error");

    const admitMade = (object: Fields): Finding[] => {
      const kind = kinds.definitionOf(object) as Kind;
      const made = mutated(identityOf(object, kind) as Identity, kind, () => object);
      return this.#judged(
        made.request,
        made.findings.filter((each) => !isOfPolicy(each) || each.code === "unchecked"),
        true,
      );
    };
    const readWorkload = (): Fields => (request.changes.length > 0 ? (request.object as Fields) : readObject(member));
    return {
      mended,
      findings: [
        ...broken,
        ...this.#judged(request, findings, false),
        ...admitTemplates(member, readWorkload, listers, admitMade),
      ],
      object: () => request.object,
    };
  }

  /** Adds what the validating plugins find. A mutation that only a cluster can work out may mend any of that. */
  #judged(request: AdmissionRequest, ofMutation: Finding[], isMade: boolean): Finding[] {
    const plugins = isMade ? this.#plugins.filter(({ judgesTemplates }) => judgesTemplates) : this.#plugins;
    const findings = this.#findings("validate", request, plugins);
    const unknown = ofMutation.find(({ code }) => code === "unchecked");
    if (!unknown) return [...ofMutation, ...findings];
    const unless = `, unless MutatingAdmissionPolicy ${unknown.params?.policy} mends that`;
    const softened = findings.map(
      (finding): Finding =>
        finding.severity === "error" ? { ...finding, severity: "warning", message: finding.message + unless } : finding,
    );
    return isMade && findings.length === 0
      ? ofMutation.filter((each) => each !== unknown)
      : [...ofMutation, ...softened];
  }

  #findings(
    phase: "mutate" | "validate",
    request: AdmissionRequest,
    plugins: ReturnType<typeof pluginsOf> = this.#plugins,
  ): Finding[] {
    const objections = [...verdictsOf(phase, plugins, request, this.#listers)].flat() as Objection[];
    // Reinvocation, several parameters, or several expressions that need the user can give the same finding.
    const unique = new Map(
      objections.map(({ status: _status, ...finding }) => [`${finding.path} ${finding.message}`, finding]),
    );
    return [...unique.values()];
  }
}
