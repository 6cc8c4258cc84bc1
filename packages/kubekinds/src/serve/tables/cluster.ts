// Nodes, namespaces, events, and what else describes or configures the cluster itself.
import { mapAt } from "@kubekinds/cluster/internal";
import type { Fields } from "@kubekinds/runtime/internal";
import {
  Age,
  abridged,
  all,
  boolean,
  type Cell,
  type Columns,
  condition,
  count,
  field,
  first,
  integer,
  Name,
  NONE,
  since,
  UNKNOWN,
  UNSET,
  wide,
} from "./cells.js";

function nodeStatus(node: Fields): string {
  const ready = condition(node, "Ready");
  const state = ready ? (ready.status === "True" ? "Ready" : "NotReady") : "Unknown";
  return first(node, "spec.unschedulable") ? `${state},SchedulingDisabled` : state;
}

function nodeRoles(node: Fields): string {
  const labels = mapAt(node, "metadata", "labels");
  const roles = Object.keys(labels).map((key) => /^node-role\.kubernetes\.io\/(.+)/.exec(key)?.[1]);
  return [...new Set([...roles, labels["kubernetes.io/role"]])].filter(Boolean).sort().join(",") || NONE;
}

function nodeAddress(type: string): Cell {
  return (node) => all<Fields>(node, "status.addresses.*").find((each) => each.type === type)?.address ?? NONE;
}

function eventObject(event: Fields): string {
  const kind = first(event, "involvedObject.kind")?.toLowerCase() ?? "";
  return [kind, ...all(event, "involvedObject.name")].join("/");
}

function eventSource(event: Fields): string {
  const host = first(event, "source.host", "reportingInstance");
  return `${first(event, "source.component", "reportingComponent") ?? ""}${host ? `, ${host}` : ""}`;
}

function quotaUse(ofLimits: boolean): Cell {
  return (quota) => {
    const [hard, used] = [mapAt(quota, "status", "hard"), mapAt(quota, "status", "used")];
    const names = Object.keys(hard).filter((name) => name.startsWith("limits.") === ofLimits);
    return names
      .sort()
      .map((name) => `${name}: ${used[name] ?? 0}/${hard[name]}`)
      .join(", ");
  };
}

function backingService(api: Fields): string {
  const service = first<Fields>(api, "spec.service");
  return service ? `${service.namespace}/${service.name}` : "Local";
}

function availability(api: Fields): string {
  const { status = "Unknown", reason } = condition(api, "Available") ?? {};
  return status !== "True" && reason ? `${status} (${reason})` : status;
}

function storageVersions(object: Fields): string {
  const versions = all<Fields>(object, "status.storageVersions.*");
  return abridged(versions.map(({ apiServerID, encodingVersion }) => `${apiServerID}=${encodingVersion}`)) || UNSET;
}

const FIRST_SEEN = ["firstTimestamp", "eventTime"];

export const CLUSTER: Record<string, Columns> = {
  namespaces: { Name, Status: field("status.phase"), Age },
  configmaps: { Name, Data: count("data", "binaryData"), Age },
  secrets: { Name, Type: field("type"), Data: count("data"), Age },
  resourcequotas: { Name, Request: quotaUse(false), Limit: quotaUse(true), Age },
  nodes: {
    Name,
    Status: nodeStatus,
    Roles: nodeRoles,
    Age,
    Version: field("status.nodeInfo.kubeletVersion"),
    "Internal-IP": wide(nodeAddress("InternalIP")),
    "External-IP": wide(nodeAddress("ExternalIP")),
    "OS-Image": wide(field("status.nodeInfo.osImage", UNKNOWN)),
    "Kernel-Version": wide(field("status.nodeInfo.kernelVersion", UNKNOWN)),
    "Container-Runtime": wide(field("status.nodeInfo.containerRuntimeVersion", UNKNOWN)),
  },
  events: {
    "Last Seen": since(["series.lastObservedTime", "lastTimestamp", ...FIRST_SEEN]),
    Type: field("type"),
    Reason: field("reason"),
    Object: eventObject,
    Subobject: wide(field("involvedObject.fieldPath")),
    Source: wide(eventSource),
    Message: (event) => first(event, "message")?.trim() ?? "",
    "First Seen": wide(since(FIRST_SEEN)),
    Count: wide((event) => first(event, "series.count", "count") ?? 1),
    Name: { ...Name, priority: 1 },
  },
  "apiservices.apiregistration.k8s.io": { Name, Service: backingService, Available: availability, Age },
  "priorityclasses.scheduling.k8s.io": {
    Name,
    Value: integer(field("value", 0)),
    "Global-Default": boolean(field("globalDefault", false)),
    Age,
    PreemptionPolicy: field("preemptionPolicy"),
  },
  "runtimeclasses.node.k8s.io": { Name, Handler: field("handler"), Age },
  "leases.coordination.k8s.io": { Name, Holder: field("spec.holderIdentity"), Age },
  "leasecandidates.coordination.k8s.io": {
    Name,
    LeaseName: field("spec.leaseName"),
    BinaryVersion: field("spec.binaryVersion"),
    EmulationVersion: field("spec.emulationVersion"),
    Age,
  },
  "storageversions.internal.apiserver.k8s.io": {
    Name,
    CommonEncodingVersion: field("status.commonEncodingVersion", UNSET),
    StorageVersions: storageVersions,
    Age,
  },
  "storageversionmigrations.storagemigration.k8s.io": {
    Name: field("metadata.name"),
    Resource: (it) => ["resource", "version", "group"].map((key) => first(it, `spec.resource.${key}`) ?? "").join("."),
  },
};
