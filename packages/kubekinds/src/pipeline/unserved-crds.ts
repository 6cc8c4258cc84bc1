// A set's objects are judged by its CRDs. These are the warnings for a CRD that its deployer has not sent by then.
import {
  annotationList,
  type Cluster,
  definedBy,
  type Finding,
  groupOf,
  type KindLoader,
  typeOf,
  warning,
} from "@kubekinds/cluster/internal";
import { CrdDocuments, type Manifest, type SentRequest } from "@kubekinds/repository/internal";
import type { Issue } from "@kubekinds/runtime";
import { isRefusal, valueAt } from "@kubekinds/runtime/internal";

const KEPT = "helm does not upgrade a CRD in crds/";
const KEPT_ADVICE = "apply the CRD yourself, or give a HelmRelease upgrade.crds: CreateReplace";
const TOO_LATE =
  "has its CRD among the templates of the same release, so a first install fails; move the CRD to crds/ or to a release of its own";

const keyOf = ({ code, field }: Issue): string => `${code} ${field}`;

export class UnservedCrds {
  /** By kind and group: the CRD that stays, or null if the cluster will have none. */
  readonly #served: Map<string, { crd: Manifest; earlier: CrdDocuments | null }> = new Map();

  constructor(private readonly context: Cluster<KindLoader>) {}

  get hasAny(): boolean {
    return this.#served.size > 0;
  }

  /** For each request of the set, with what it changes. */
  note(request: SentRequest, previous: SentRequest | undefined): void {
    const { manifest, sending } = request;
    const isKept = sending?.method?.existing === "kept" && previous;
    const defined = (isKept || (sending?.isTooLate && !previous)) && definedBy(request.read());
    if (!defined) return;
    const [now, before] = [request, previous].map((each) => JSON.stringify(valueAt(each?.read(), ["spec"])));
    if (now === before || (!isKept && this.context.isRestored(request))) return;
    const earlier = previous ? new CrdDocuments({ strict: false }) : null;
    earlier?.add({ name: manifest.input.name, text: JSON.stringify(previous?.read()) });
    this.#served.set(`${defined.kind}.${defined.group}`, { crd: manifest, earlier });
  }

  /** `issues` are those that the object has by the set's own CRD. */
  async findingsOn(request: SentRequest, issues: readonly Finding[]): Promise<Finding[]> {
    const { manifest } = request;
    const object = request.read();
    const defined = definedBy(object);
    const own = defined && this.#served.get(`${defined.kind}.${defined.group}`);
    if (own?.crd === manifest && own.earlier)
      return [warning("invalid", ["spec"], `has changed, and ${KEPT}; ${KEPT_ADVICE}`)];
    const type = typeOf(object);
    const served = type && this.#served.get(`${type.kind}.${groupOf(type.apiVersion)}`);
    if (!type || !served) return [];
    if (!served.earlier) {
      // Helm looks up the kind of a hook only when its turn comes.
      const isLater = annotationList(object, "helm.sh/hook")?.every((event) => !/^pre-install$/i.test(event));
      return isLater || served.crd.input !== manifest.input ? [] : [warning("invalid", ["kind"], TOO_LATE)];
    }
    const kind = await served.earlier.find(type);
    if (!kind) return [warning("invalid", ["apiVersion"], `is not served by the earlier CRD, and ${KEPT}`)];
    const known = new Set((issues as Issue[]).map(keyOf));
    return kind
      .check(object)
      .filter((issue) => isRefusal(issue) && !known.has(keyOf(issue)))
      .map((issue) => ({ ...issue, severity: "warning", message: `${issue.message}, by the earlier CRD: ${KEPT}` }));
  }
}
