// Takes one member of a set through the plugins. It stops at no refusal, so that one run reports them all.

import type { Issue, Kind } from "@kubekinds/runtime";
import { type Fields, isRefusal } from "@kubekinds/runtime/internal";
import { isLive } from "@kubekinds/runtime/internal/updates";
import type { Finding } from "../finding.js";
import { type Identity, identityOf } from "../store/identity.js";
import { type Member, readObject } from "../store/member.js";
import { defaulted, storedFormOf } from "../strategies.js";
import { inNamespace, type Listers } from "./listers.js";
import { differenceOfMutations } from "./mutated-issues.js";
import { verdictsOf } from "./plugins.js";
import { type AdmissionPlugin, AdmissionRequest, type Objection, type Phase } from "./request.js";
import { admitTemplates } from "./workloads.js";

export interface Admitted {
  /** Those of the manifest's own issues that a mutation mends. */
  mended: Issue[];
  findings: Finding[];
  /** The stored form, as the mutating plugins leave it. */
  object?(): Fields | undefined;
}

/** A request that has been through the mutating plugins, and what they found. */
interface Mutated {
  request: AdmissionRequest;
  findings: Finding[];
}

function isFailedMutation({ rule, severity }: Finding): boolean {
  return rule === "mutatingAdmissionPolicy" && severity === "error";
}

export class Trial {
  /** By their messages, the mutating policies of which only a cluster can tell whether they apply. */
  readonly doubts: Map<string, Finding> = new Map();

  constructor(
    private readonly listers: Listers,
    private readonly plugins: readonly AdmissionPlugin[],
    private readonly skipsDoubtful: boolean,
  ) {}

  admit(member: Member, issues: readonly Issue[]): Admitted {
    const { kinds, store } = this.listers;
    const definition = member.definition as Kind;
    const previous = member.previous?.read() as Fields | undefined;
    const readPrevious = (): Fields => inNamespace(defaulted(previous, kinds, store.options), member);
    // A previous manifest was mutated when it was created. An object from a cluster has been already.
    const earlier = previous && !isLive(previous) ? this.#mutate(member, definition, readPrevious).request : undefined;
    const current = earlier?.changes.length ? earlier.object : undefined;
    const read = (over?: Fields): Fields => storedFormOf(member, kinds, store.options, over);
    const mutated = this.#mutate(
      member,
      definition,
      () => read(current),
      previous && (() => earlier?.object ?? readPrevious()),
    );

    const { request } = mutated;
    const unmutated = current ? read() : request.changes[0]?.before;
    const { mended, broken } = differenceOfMutations(issues, request, earlier, unmutated, this.listers);
    const remaining = [...issues.filter((issue) => !mended.includes(issue)), ...broken] as Issue[];
    request.isValid = !remaining.some(isRefusal) && !mutated.findings.some(isFailedMutation);

    const readWorkload = (): Fields => (unmutated ? (request.object as Fields) : readObject(member));
    const ofTemplates = admitTemplates(member, readWorkload, this.listers, (object) => this.#admitMade(object));
    const findings = [...broken, ...this.#validate(mutated, this.plugins), ...ofTemplates];
    return { mended, findings, object: () => request.object };
  }

  /** A pod or a claim that a controller will make. Policies may mend it, but only the built-in plugins judge it. */
  #admitMade(object: Fields): Finding[] {
    const definition = this.listers.kinds.definitionOf(object) as Kind;
    const mutated = this.#mutate(identityOf(object, definition) as Identity, definition, () => object);
    const judges = this.plugins.filter(({ judgesTemplates }) => judgesTemplates);
    const findings = this.#validate(mutated, judges).filter((finding) => !isFailedMutation(finding));
    return findings.every(({ code }) => code === "unchecked") ? [] : findings;
  }

  #mutate(identity: Identity, definition: Kind, read: () => Fields, readOld?: () => Fields): Mutated {
    const { groupKind, namespace, name } = identity;
    const request = new AdmissionRequest({
      groupKind,
      namespace,
      name,
      operation: readOld ? "UPDATE" : "CREATE",
      definition,
      subresource: "",
      readObject: () => inNamespace(read(), identity),
      readOldObject: () => readOld?.(),
    });
    request.skipsDoubtful = this.skipsDoubtful;
    const findings = this.#run("mutate", this.plugins, request);
    for (const doubt of request.doubts) this.doubts.set(doubt.message, doubt);
    return { request, findings };
  }

  /** Adds what the validating plugins find. A mutation that only a cluster can work out may mend any of that. */
  #validate({ request, findings }: Mutated, plugins: readonly AdmissionPlugin[]): Finding[] {
    const unknown = findings.find(({ code }) => code === "unchecked");
    const unless = `, unless MutatingAdmissionPolicy ${unknown?.params?.policy} mends that`;
    const softened = (finding: Finding): Finding =>
      unknown && finding.severity === "error"
        ? { ...finding, severity: "warning", message: finding.message + unless }
        : finding;
    return [...findings, ...this.#run("validate", plugins, request).map(softened)];
  }

  #run(phase: Phase, plugins: readonly AdmissionPlugin[], request: AdmissionRequest): Finding[] {
    const objections = [...verdictsOf(phase, plugins, request, this.listers)].flat() as Objection[];
    const findings = objections.map(({ status: _status, ...finding }) => finding);
    // Reinvocation, several parameters, or several expressions that need the user can give the same finding.
    return [...new Map(findings.map((finding) => [`${finding.path} ${finding.message}`, finding])).values()];
  }
}
