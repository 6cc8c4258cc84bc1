// The cluster has the shipped kinds of some projects that Kubernetes itself lacks. A client must not see them unasked:
// charts detect OpenShift by its groups, and kubectl would take `routes` for OpenShift's and not for a CRD's.
import { packageOf } from "@kubekinds/cluster/internal";
import { type ApiResource, notServed, type Server } from "@kubekinds/cluster/internal/server";

/** Each is the name of a package, or the start of the names of several. */
export const ADDONS = ["argo-rollouts", "neuvector", "openshift"] as const;

export type Addon = (typeof ADDONS)[number];

/** A stored CRD takes the place of the shipped kind. */
function addonOf({ apiVersion, kind, crd }: ApiResource): Addon | undefined {
  const home = crd ? undefined : packageOf({ apiVersion, kind });
  return ADDONS.find((addon) => home?.startsWith(addon));
}

/** The resources that HTTP clients see. */
export class VisibleResources {
  readonly #addons: Set<Addon | undefined>;

  /** To have an object of an add-on at the start is to ask for it. */
  constructor(
    private readonly server: Server,
    asked: readonly Addon[],
  ) {
    const stored = new Set(Array.from(server.storage.all(undefined, undefined), ({ groupKind }) => groupKind));
    const used = server.resources.all().filter(({ groupKind }) => stored.has(groupKind));
    this.#addons = new Set([...asked, ...used.map(addonOf)]);
  }

  all(): ApiResource[] {
    return this.server.resources.all().filter((resource) => !this.#missingAddon(resource));
  }

  in(apiVersion: string): ApiResource[] {
    return this.server.resources.in(apiVersion).filter((resource) => !this.#missingAddon(resource));
  }

  refuseHidden(resource: ApiResource): void {
    const addon = this.#missingAddon(resource);
    if (!addon) return;
    const advice = `give --addon ${addon} to kubekinds serve, or addons: ["${addon}"] to serve()`;
    throw notServed(`plain Kubernetes has no ${resource.plural}.${resource.group}; to have them, ${advice}`);
  }

  #missingAddon(resource: ApiResource): Addon | undefined {
    const addon = addonOf(resource);
    if (!addon || this.#addons.has(addon)) return undefined;
    const { kinds = [] } = this.server.given;
    const isGiven = kinds.some(({ apiVersion, kind }) => apiVersion === resource.apiVersion && kind === resource.kind);
    return isGiven ? undefined : addon;
  }
}
