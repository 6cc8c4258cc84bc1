// What the server sets in the objects of some kinds, each in a few lines.

import type { INamespace, IPersistentVolume, IService } from "@kubekinds/core-v1";
import { type Fields, valueAt } from "@kubekinds/runtime/internal";
import { isEqual, type Stored, without } from "@kubekinds/runtime/internal/updates";
import { mapAt, objectsAt } from "../../field-patterns.js";
import type { ApiObject } from "../resources.js";
import { USER } from "../server.js";
import type { KindRules } from "./rules.js";

type Namespace = Stored<INamespace>;
type Volume = Stored<IPersistentVolume>;

export const NAMESPACE: KindRules = {
  beforeCreate(namespace: Namespace) {
    namespace.status = { phase: "Active" };
  },
  beforeDelete(namespace: Namespace) {
    namespace.status = { ...namespace.status, phase: "Terminating" };
  },
  isHeld: ({ spec }: Namespace) => !!spec?.finalizers?.length,
};

export const PERSISTENT_VOLUME: KindRules = {
  beforeCreate(volume: Volume, { server }) {
    volume.status = { phase: "Pending", lastPhaseTransitionTime: server.now() };
  },
  beforeStatusUpdate({ status = {} }: Volume, { status: old = {} }: Volume, { server }) {
    const [time, oldTime] = [status.lastPhaseTransitionTime, old.lastPhaseTransitionTime];
    if (status.phase !== old.phase && (!time || time === oldTime)) status.lastPhaseTransitionTime = server.now();
    else if (!time && oldTime) status.lastPhaseTransitionTime = oldTime;
  },
};

export const PERSISTENT_VOLUME_CLAIM: KindRules = {
  createdWithoutDefaults: (claim: ApiObject) => ({ ...claim, status: {} }),
};

export const SERVICE: KindRules = {
  beforeUpdate(service: Stored<IService>) {
    if (service.spec?.type !== "LoadBalancer") service.status = { ...service.status, loadBalancer: {} };
    if (service.spec?.type === "ExternalName") delete service.spec.internalTrafficPolicy;
  },
};

const TEMPLATE_GENERATION = "deprecated.daemonset.template.generation";

export const DAEMON_SET: KindRules = {
  beforeUpdate(next: ApiObject, old: ApiObject) {
    const [template, oldTemplate] = [next, old].map((object) => valueAt(object, ["spec", "template"]));
    const count = BigInt(mapAt(old, "metadata", "annotations")[TEMPLATE_GENERATION] ?? 0);
    const generation = String(isEqual(template, oldTemplate) ? count : count + 1n);
    next.metadata.annotations = { ...next.metadata.annotations, [TEMPLATE_GENERATION]: generation };
  },
};

export const ENDPOINT_SLICE: KindRules = {
  /** deprecatedTopology cannot be written through this version, but the attempt counts as a change. */
  beforeUpdate(slice: ApiObject, old: ApiObject) {
    for (const { value } of objectsAt(slice, "endpoints.*").filter(({ value }) => value.deprecatedTopology)) {
      delete value.deprecatedTopology;
      slice.metadata.generation = (old.metadata.generation ?? 0) + 1;
    }
  },
};

export const JOB: KindRules = {
  orphanWarning: "the pods of a deleted Job stay, unless propagationPolicy is Background or Foreground",
  /** Its selector holds its uid. With no labels of its own, it shares those of its template, the generated ones too. */
  beforeCreate(job: ApiObject, { server, resource }, manifest) {
    resource.strategy.allocate?.(job as never, server.context);
    if (Object.keys(mapAt(manifest, "metadata", "labels")).length === 0)
      job.metadata.labels = { ...job.metadata.labels, ...mapAt(job, "spec", "template", "metadata", "labels") };
  },
  /** A Job with no labels takes those of its template, which may have had none but the selector's. */
  createdWithoutDefaults(job: ApiObject) {
    const keys = Object.keys(job.metadata.labels ?? {});
    const hasOnlyGenerated = keys.length > 0 && keys.every((key) => /(?:^|\/)(?:controller-uid|job-name)$/.test(key));
    return hasOnlyGenerated ? { ...job, metadata: without(job.metadata, "labels") } : undefined;
  },
};

const isDecision = ({ type }: Fields): boolean => type === "Approved" || type === "Denied";

export const SIGNING_REQUEST: KindRules = {
  beforeCreate(request: ApiObject) {
    request.spec = { ...(request.spec as Fields), ...USER };
  },
  afterRestore(request: ApiObject, manifest) {
    const { username, uid, groups, extra } = manifest.spec as Fields;
    request.spec = { ...(request.spec as Fields), username, uid, groups, extra };
  },
  /** Only /approval can approve or deny. */
  beforeStatusUpdate(next: ApiObject, old: ApiObject, { server }) {
    const [given = [], stored = []] = [next, old].map((each) =>
      objectsAt(each, "status.conditions.*").map(({ value }) => value),
    );
    const conditions = [...given.filter((each) => !isDecision(each)), ...stored.filter(isDecision)].map((condition) => {
      const earlier = stored.find(({ type, status }) => type === condition.type && status === condition.status);
      return {
        ...condition,
        lastUpdateTime: condition.lastUpdateTime ?? server.now(),
        lastTransitionTime: condition.lastTransitionTime ?? earlier?.lastTransitionTime ?? server.now(),
      };
    });
    next.status = { ...(next.status as Fields), conditions };
  },
};
