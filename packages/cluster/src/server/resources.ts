// The collections that a cluster serves: each kind of its registry that is stored, in each version of its release.

import type { IObjectMeta } from "@kubekinds/apimachinery";
import { type Fields, ownValue, valueAt } from "@kubekinds/runtime/internal";
import { isEqual, type KindWithFacts, type Stored, type Strategy } from "@kubekinds/runtime/internal/updates";
import { isServed } from "../admission/policies/matching.js";
import { objectsAt, textAt } from "../field-patterns.js";
import type { KindRegistry, TypeMeta } from "../kinds/registry.js";
import { CRD_GROUP_KIND } from "../kinds/registry.js";
import { ensure, groupKindOf, groupOf } from "../store/identity.js";
import { strategyOf } from "../strategies.js";
import type { Change } from "./history.js";
import { type Crd, isEstablished } from "./kinds/custom-resource-definition.js";
import { type KindRules, rulesOf } from "./kinds/rules.js";

/** An object that has been decoded. Until it is stored, any field of its metadata may be missing. */
export interface ApiObject extends Fields {
  apiVersion: string;
  kind: string;
  metadata: Stored<IObjectMeta>;
}

export interface ApiResource extends TypeMeta {
  readonly group: string;
  readonly version: string;
  readonly plural: string;
  readonly namespaced: boolean;
  /** That under which its objects are stored, which all versions of the kind share. */
  readonly groupKind: string;
  readonly isServed: boolean;
  readonly verbs: readonly string[];
  readonly subresources: readonly string[];
  readonly definition: KindWithFacts;
  readonly strategy: Strategy;
  readonly rules: KindRules;
  /** The stored CRD that defines it, if one does, and its entry in that CRD's `versions`. */
  readonly crd?: Fields | undefined;
  readonly crdVersion?: Fields | undefined;
}

const VERBS = ["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"];

/** These are answered by an authenticator, an authorizer or a scheduler, and nothing of them is stored. */
const NOT_STORED = /^(?:Binding|ComponentStatus)$|Review\.auth(?:entication|orization)\.|Request\.project\.openshift/;

/** One store holds the Events of both groups. */
const SHARED_STORES: Record<string, string> = { "Event.events.k8s.io": "Event" };

/** The group and kind by which the server's own checks name an object. */
export function internalKindOf({ groupKind, kind }: ApiResource): { group: string; kind: string } {
  return { group: groupKind.slice(kind.length + 1), kind };
}

export class Resources {
  readonly #byApiVersion: Map<string, ApiResource[]> = new Map();

  /** By the CRD that the registry has. */
  readonly #storedCrds: WeakMap<Fields, Fields> = new WeakMap();

  constructor(
    private readonly kinds: KindRegistry,
    private readonly release: number,
  ) {}

  /** Policies and webhooks can be about any kind, so their group brings all the others with it. */
  load(apiVersion: string): Promise<void> {
    const group = groupOf(apiVersion);
    return this.kinds.loadGroup(group === "admissionregistration.k8s.io" ? undefined : group);
  }

  /** Of the groups that are loaded. */
  all(): ApiResource[] {
    return this.kinds.apiVersions().flatMap((apiVersion) => this.in(apiVersion));
  }

  in(apiVersion: string): readonly ApiResource[] {
    return this.#definedIn(apiVersion).filter(({ isServed }) => isServed);
  }

  #definedIn(apiVersion: string): readonly ApiResource[] {
    const known = this.#byApiVersion.get(apiVersion);
    if (known) return known;
    const resources = this.kinds.typesIn(apiVersion).flatMap((type) => this.#describe(type) ?? []);
    // There is no end to the versions that do not exist.
    return resources.length > 0 ? ensure(this.#byApiVersion, apiVersion, () => resources) : resources;
  }

  of(type: TypeMeta): ApiResource | undefined {
    const resource = this.defining(type);
    return resource?.isServed ? resource : undefined;
  }

  /** Also a version that its CRD does not serve, in which objects may still be stored. */
  defining({ apiVersion, kind }: TypeMeta): ApiResource | undefined {
    return this.#definedIn(apiVersion).find((resource) => resource.kind === kind);
  }

  /** Any version of a kind, for an object whose own its CRD has dropped. */
  storing(groupKind: string): ApiResource | undefined {
    const resources = this.kinds.apiVersions().flatMap((apiVersion) => this.#definedIn(apiVersion));
    return resources.find((resource) => resource.groupKind === groupKind);
  }

  /** A stored CRD is served once it is established, under the names that it has been granted. */
  follow({ groupKind, before, after }: Change): void {
    if (groupKind !== CRD_GROUP_KIND) return;
    const [old, crd] = [before, after].map((stored) => {
      const each = stored?.read() as Crd | undefined;
      return each && isEstablished(each)
        ? { ...each, spec: { ...each.spec, names: each.status?.acceptedNames } }
        : undefined;
    });
    if (isEqual(crd?.spec, old?.spec)) return;
    this.kinds.withdraw(old);
    if (crd) {
      // The registry compiles only what is served.
      const versions = crd.spec.versions.map((version) => ({ ...version, served: true }));
      const whole = { ...crd, spec: { ...crd.spec, versions } };
      this.#storedCrds.set(whole, crd);
      this.kinds.serve(whole);
    }
    const group = (crd ?? old)?.spec.group;
    for (const apiVersion of this.#byApiVersion.keys())
      if (groupOf(apiVersion) === group) this.#byApiVersion.delete(apiVersion);
  }

  #describe({ apiVersion, kind }: TypeMeta): ApiResource | undefined {
    const definition = this.kinds.definitionOf({ apiVersion, kind }) as KindWithFacts | undefined;
    const strategy = definition && strategyOf(definition, this.kinds);
    const groupKind = groupKindOf(apiVersion, kind);
    if (!strategy || !definition.plural || !isServed(definition, this.release) || NOT_STORED.test(groupKind)) return;
    const version = apiVersion.slice(apiVersion.indexOf("/") + 1);
    const registered = this.kinds.crdOf({ apiVersion, kind });
    const crd = registered && this.#storedCrds.get(registered);
    const crdVersion = objectsAt(crd, "spec.versions.*").find(({ value }) => value.name === version)?.value;
    const storedAs = ownValue(SHARED_STORES, groupKind) ?? groupKind;
    const rules = rulesOf(storedAs, definition, crdVersion);
    // A kind may have gained its status in a later release.
    const hasStatus = crdVersion
      ? !!valueAt(crdVersion, ["subresources", "status"])
      : strategy.statusSubresource && (strategy.structure.fields?.().status?.since ?? 0) <= this.release;
    return {
      apiVersion,
      kind,
      group: groupOf(apiVersion),
      version,
      plural: textAt(crd, "spec", "names", "plural") ?? definition.plural,
      namespaced: definition.namespaced,
      groupKind: storedAs,
      isServed: crdVersion?.served !== false,
      verbs: groupKind === "Namespace" ? VERBS.filter((verb) => verb !== "deletecollection") : VERBS,
      subresources: [
        ...(groupKind === "Namespace" ? ["finalize"] : []),
        ...(rules.scale ? ["scale"] : []),
        ...(hasStatus ? ["status"] : []),
      ],
      definition,
      strategy,
      rules,
      crd,
      crdVersion,
    };
  }
}

/** Whether only the status subresource can write an object's status. */
export function resetsStatus({ subresources, rules }: ApiResource, release: number): boolean {
  return subresources.includes("status") && release >= (rules.resetsStatusSince ?? 0);
}
