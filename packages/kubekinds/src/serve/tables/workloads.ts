import type { IOwnerReference } from "@kubekinds/apimachinery";
import type { Fields } from "@kubekinds/runtime/internal";
import {
  Age,
  abridged,
  all,
  boolean,
  type Cell,
  type Columns,
  count,
  duration,
  field,
  first,
  holds,
  integer,
  isDeleted,
  joined,
  labels,
  Name,
  NONE,
  selector,
  since,
  UNKNOWN,
  UNSET,
  wide,
} from "./cells.js";
import { POD } from "./pods.js";

const number = (pattern: string): Cell<number> => field(pattern, 0);

function containers(template: string = "spec.template"): Columns {
  return {
    Containers: wide(joined(`${template}.spec.containers.*.name`)),
    Images: wide(joined(`${template}.spec.containers.*.image`)),
  };
}

const readyOfDesired: Cell = (set) => `${first(set, "status.readyReplicas") ?? 0}/${first(set, "spec.replicas") ?? 0}`;
const SELECTED: Columns = { ...containers(), Selector: wide(selector("spec.selector")) };
const REPLICAS: Columns = {
  Name,
  Desired: integer(number("spec.replicas")),
  Current: integer(number("status.replicas")),
  Ready: integer(number("status.readyReplicas")),
  Age,
};

function jobStatus(job: Fields): string {
  const among = (...types: string[]): string | undefined => types.find((type) => holds(job, type));
  const unfinished = isDeleted(job) ? "Terminating" : among("Suspended", "FailureTarget", "SuccessCriteriaMet");
  return among("Complete", "Failed") ?? unfinished ?? "Running";
}

function completions(job: Fields): string {
  const parallelism = first<number>(job, "spec.parallelism") ?? 0;
  const wanted = first(job, "spec.completions") ?? (parallelism > 1 ? `1 of ${parallelism}` : 1);
  return `${first(job, "status.succeeded") ?? 0}/${wanted}`;
}

function jobDuration(job: Fields, now: number): string {
  const [start, end] = [first(job, "status.startTime"), first(job, "status.completionTime")];
  return start ? duration((end ? Date.parse(end) : now) - Date.parse(start)) : "";
}

function controller(revision: Fields): string {
  const owner = all<IOwnerReference>(revision, "metadata.ownerReferences.*").find((each) => each.controller);
  if (!owner) return NONE;
  const groupKind = [owner.kind, ...owner.apiVersion.split("/").slice(0, -1)].join(".");
  return `${groupKind.toLowerCase()}/${owner.name}`;
}

/** Such as `cpu: 12%/80%`. `status` is the entry at the same index, which may be of another type. */
function metricText(metric: Fields, status: Fields | undefined): string {
  const source = String(metric.type).replace(/^./, (initial) => initial.toLowerCase());
  const resource = first(metric, `${source}.name`);
  const isAverage = first(metric, `${source}.target.averageValue`) !== undefined;
  const measure = isAverage ? "averageValue" : resource ? "averageUtilization" : "value";
  const [current = UNKNOWN, target = "<auto>"] = [
    first(status, `${source}.current.${measure}`),
    first(metric, `${source}.target.${measure}`),
  ].map((value) => (value !== undefined && measure === "averageUtilization" ? `${value}%` : value));
  if (resource) return `${resource}: ${current}/${target}`;
  return `${current}/${target}${isAverage && source !== "pods" ? " (avg)" : ""}`;
}

function targets(autoscaler: Fields): string {
  const statuses = all<Fields>(autoscaler, "status.currentMetrics.*");
  const texts = all<Fields>(autoscaler, "spec.metrics.*").map((metric, index) => metricText(metric, statuses[index]));
  return abridged(texts, 2, ", ") || NONE;
}

export const WORKLOADS: Record<string, Columns> = {
  pods: POD,
  podtemplates: {
    Name,
    Containers: joined("template.spec.containers.*.name"),
    Images: joined("template.spec.containers.*.image"),
    "Pod Labels": labels("template.metadata.labels"),
  },
  replicationcontrollers: { ...REPLICAS, ...containers(), Selector: wide(labels("spec.selector")) },
  "replicasets.apps": { ...REPLICAS, ...SELECTED },
  "deployments.apps": {
    Name,
    Ready: readyOfDesired,
    "Up-to-date": number("status.updatedReplicas"),
    Available: number("status.availableReplicas"),
    Age,
    ...SELECTED,
  },
  "statefulsets.apps": { Name, Ready: readyOfDesired, Age, ...containers() },
  "daemonsets.apps": {
    Name,
    Desired: integer(number("status.desiredNumberScheduled")),
    Current: integer(number("status.currentNumberScheduled")),
    Ready: integer(number("status.numberReady")),
    "Up-to-date": integer(number("status.updatedNumberScheduled")),
    Available: integer(number("status.numberAvailable")),
    "Node Selector": labels("spec.template.spec.nodeSelector"),
    Age,
    ...SELECTED,
  },
  "controllerrevisions.apps": { Name, Controller: controller, Revision: number("revision"), Age },
  "jobs.batch": { Name, Status: jobStatus, Completions: completions, Duration: jobDuration, Age, ...SELECTED },
  "cronjobs.batch": {
    Name,
    Schedule: field("spec.schedule"),
    Timezone: field("spec.timeZone", NONE),
    Suspend: boolean((job) => (first(job, "spec.suspend") ? "True" : "False")),
    Active: integer(count("status.active")),
    "Last Schedule": since(["status.lastScheduleTime"], NONE),
    Age,
    ...containers("spec.jobTemplate.spec.template"),
    Selector: wide(selector("spec.jobTemplate.spec.selector")),
  },
  "horizontalpodautoscalers.autoscaling": {
    Name,
    Reference: (it) => `${first(it, "spec.scaleTargetRef.kind")}/${first(it, "spec.scaleTargetRef.name")}`,
    Targets: targets,
    MinPods: (it) => String(first(it, "spec.minReplicas") ?? UNSET),
    MaxPods: number("spec.maxReplicas"),
    Replicas: number("status.currentReplicas"),
    Age,
  },
  "poddisruptionbudgets.policy": {
    Name,
    "Min Available": (budget) => String(first(budget, "spec.minAvailable") ?? "N/A"),
    "Max Unavailable": (budget) => String(first(budget, "spec.maxUnavailable") ?? "N/A"),
    "Allowed Disruptions": integer(number("status.disruptionsAllowed")),
    Age,
  },
  "rollouts.argoproj.io": {
    Name,
    Desired: integer(field("spec.replicas", null)),
    Current: integer(field("status.replicas", null)),
    "Up-to-date": integer(field("status.updatedReplicas", null)),
    Available: integer(field("status.availableReplicas", null)),
    Age,
  },
  "experiments.argoproj.io": { Name, Status: field("status.phase"), Age },
  "analysisruns.argoproj.io": { Name, Status: field("status.phase"), Age },
};

/** Of the subresource of any kind. */
export const SCALE: Columns = {
  Name: field("metadata.name"),
  Desired: integer(number("spec.replicas")),
  Available: integer(number("status.replicas")),
  Age,
};
