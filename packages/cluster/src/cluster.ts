// The engine. Every request goes through one chain, in the API server's order:
//
//   send:      find the kind -> decode -> default -> validate -> store
//   conclude:  admit -> allocate -> what controllers and kubelets will refuse
//
// Deployers send a set in an order of their own, and try again what failed. So all of a set is sent before any request
// is concluded, and admission sees each Namespace, policy and parameter wherever it stands.

import type { Issue } from "@kubekinds/runtime";
import { cannotBeDecoded, type Fields, isRefusal, show } from "@kubekinds/runtime/internal";
import type { Admitted, SetAdmission } from "./admission/sets.js";
import { findSharedClaims } from "./controllers/claims.js";
import { findRepeat } from "./controllers/repeats.js";
import { findRolloutFaults } from "./controllers/rollout.js";
import { digestOf } from "./digest.js";
import { type Finding, warning, withinLimit } from "./finding.js";
import { MissingImport } from "./kinds/missing-imports.js";
import type { KindRegistry, TypeMeta } from "./kinds/registry.js";
import { type Method, methodByMarks, optionsFor } from "./marks.js";
import { type ClusterOptions, optionsIssue } from "./options.js";
import { PreviousObjects } from "./previous.js";
import { findBrokenReferences } from "./references/broken-references.js";
import { findSelectorFaults } from "./references/selectors.js";
import { identityOf } from "./store/identity.js";
import type { Member, Outcome, Request, Standing } from "./store/member.js";
import { Store } from "./store/store.js";
import { isChange, quietly, validateOverNamesake, validateRequest } from "./validate.js";

/** A request that has been sent, and not yet concluded. */
export interface Receipt {
  request: Request;
  /** Those that the object has by itself. */
  issues: Issue[];
  /** Undefined for a patch, and for what names no kind. */
  member?: Member | undefined;
}

export interface Applied {
  request: Request;
  issues: Finding[];
  /** The object with its defaults, and with what admission adds. Undefined if it has no kind or cannot be decoded. */
  stored(): Fields | undefined;
}

/** What goes wrong between objects once they are admitted. */
const CONTROLLER_CHECKS: readonly ((member: Member, store: Store) => Finding[])[] = [
  findRepeat,
  findSharedClaims,
  findRolloutFaults,
  findBrokenReferences,
  findSelectorFaults,
];

function standingOf(issues: readonly Issue[]): Standing {
  if (issues.some(cannotBeDecoded)) return "undecodable";
  // The real cluster may well know a kind that is not known here.
  return issues.some((issue) => isRefusal(issue) && issue.code !== "unknown-kind") ? "refused" : "accepted";
}

const marksOf = (request: Request): Method | undefined => quietly(() => methodByMarks(request.read()));

export class Cluster<Kinds extends KindRegistry = KindRegistry> {
  readonly kinds: Kinds;
  readonly store: Store;
  readonly #options: ClusterOptions;
  readonly #optionsIssue: Issue | undefined;
  readonly #context: Cluster | undefined;
  readonly #restored: PreviousObjects<Request>;
  #admission: SetAdmission | undefined;

  constructor(kinds: Kinds, options: ClusterOptions, context?: Cluster) {
    this.kinds = kinds;
    this.store = new Store(options, context?.store);
    this.#options = options;
    this.#optionsIssue = optionsIssue(options);
    this.#context = context;
    this.#restored = new PreviousObjects(options.namespace);
  }

  /** The whole chain for a set. Each request changes the last of its namesakes in `earlier`, if it has any. */
  static apply(
    kinds: KindRegistry,
    options: ClusterOptions,
    context: readonly Request[],
    requests: readonly Request[],
    earlier?: PreviousObjects<Request>,
  ): Applied[] {
    // A CRD counts wherever it stands, and for the context's objects too.
    for (const request of [...context, ...requests]) quietly(() => kinds.serve(request.read()));
    const before = new Cluster(kinds, options);
    for (const request of context) before.restore(request);
    const cluster = before.fork();
    return requests
      .map((request) => cluster.send(request, earlier && cluster.#candidatesIn(earlier, request).at(-1)))
      .map((receipt) => cluster.conclude(receipt));
  }

  /** A cluster that starts with this one's objects, and leaves them as they are. */
  fork(): Cluster<Kinds> {
    return new Cluster(this.kinds, this.#options, this);
  }

  /** Stores an object that was applied before, without judging it. */
  restore(request: Request): void {
    quietly(() => {
      const object = request.read();
      // Only a check tells which type of stand-in a field takes.
      const { unknown } = request.unknowns?.length
        ? validateRequest(request, undefined, this.kinds, { level: "schema" })
        : {};
      this.#put(object, { request, standing: "given", unknown });
      this.#restored.add(object, request);
    });
  }

  /** Whether sending the request takes its kind's strategy. */
  isChange(request: Request, earlier?: Request): boolean {
    return isChange(this.#options) || !!request.method?.apply || !!earlier || !!this.#namesakeOf(request);
  }

  /** Whether an object of its name was restored. */
  isRestored(request: Request): boolean {
    return this.#candidatesIn(this.#restored, request).length > 0;
  }

  /** Its kind must be served by now. `earlier` is what it changes, if the caller knows that better than the context does. */
  send(request: Request, earlier?: Request): Receipt {
    if (this.#optionsIssue) return { request, issues: [{ ...this.#optionsIssue }] };
    const namesake = earlier ? undefined : this.#namesakeOf(request);
    const method = request.method ?? (earlier || namesake || this.#options.apply ? marksOf(request) : undefined);
    const options = method ? optionsFor(this.#options, method) : this.#options;
    const { object, issues, unknown, previous, apply } =
      namesake && !method?.existing
        ? validateOverNamesake(request, namesake, this.kinds, options, method?.apply === "replace")
        : validateRequest(request, method?.existing ? undefined : earlier, this.kinds, options);
    if (request.partial || this.#options.partial) return { request, issues };
    const standing = standingOf(issues);
    const member = quietly(() => this.#put(object, { request, standing, previous, apply, unknown }));
    return { request, issues, member };
  }

  /** For when all the requests of the set have been sent. */
  conclude({ request, issues, member }: Receipt): Applied {
    const { level, subresource } = this.#options;
    const isJudged = member && member.standing !== "undecodable" && level !== "schema" && !subresource;
    const admitted = isJudged ? this.#judge(member, issues) : undefined;
    return {
      request,
      issues: admitted ? [...issues.filter((issue) => !admitted.mended.includes(issue)), ...admitted.findings] : issues,
      stored: () => {
        // The server stores what only a controller cannot decode.
        if (!member?.definition || issues.filter(isRefusal).some(cannotBeDecoded)) return undefined;
        return admitted?.object?.() ?? this.kinds.modules.strategies?.storedFormOf(member, this.kinds, this.#options);
      },
    };
  }

  /** Undefined if the object names no kind. */
  #put(object: unknown, { request, standing, previous, apply, unknown }: Outcome): Member | undefined {
    const definition = this.kinds.definitionOf(object);
    const identity = identityOf(object, definition, this.#options.namespace);
    if (!identity) return undefined;
    const { groupKind, namespace, name } = identity;
    const { apiVersion, kind } = object as TypeMeta;
    const digest = digestOf(identity, object as Fields, !!this.#options.references);
    const member = {
      groupKind,
      namespace,
      name,
      apiVersion,
      kind,
      definition,
      digest,
      request,
      standing,
      previous,
      apply,
      unknown,
    };
    this.store.add(member);
    // The code for a policy may be loaded only now.
    this.#admission = undefined;
    return member;
  }

  #candidatesIn(earlier: PreviousObjects<Request>, request: Request): readonly Request[] {
    const object = request.read();
    return quietly(() => earlier.candidatesFor(object, this.kinds.definitionOf(object))) ?? [];
  }

  #judge(member: Member, issues: readonly Issue[]): Admitted {
    try {
      const { admission } = this.kinds.modules;
      if (admission && this.store.needsAdmission)
        this.#admission ??= new admission.SetAdmission(this.store, this.kinds);
      const admitted = (member.definition && this.#admission?.admit(member, issues)) || { mended: [], findings: [] };
      const { findings } = admitted;
      for (const check of CONTROLLER_CHECKS) for (const finding of check(member, this.store)) findings.push(finding);
      const isSure = ({ path, code, related }: Finding): boolean =>
        !member.unknown?.mayCause(path, code) && !related?.member.unknown?.mayCause(related.path, code);
      return { ...admitted, findings: withinLimit(findings.filter(isSure)) };
    } catch (error) {
      // Nothing vouches for the shape of the context's objects.
      const cause = error instanceof Error ? error.message : show(error);
      const finding = warning("unchecked", [], `could not be checked against the other objects: ${cause}`);
      return { mended: [], findings: [error instanceof MissingImport ? { ...finding, severity: "error" } : finding] };
    }
  }

  /** The object of the context that this one changes, if there is just one. */
  #namesakeOf(request: Request): Request | undefined {
    if (!this.#context?.store.members.length || request.partial || this.#options.partial) return undefined;
    const candidates = this.#candidatesIn(this.#context.#restored, request);
    return candidates.length === 1 ? candidates[0] : undefined;
  }
}
