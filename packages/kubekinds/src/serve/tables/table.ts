// Finds the columns of a resource, and fills them in for an object.

import { type ApiObject, type ApiRequest, convert } from "@kubekinds/cluster/internal/server";
import { exactJson, type Fields, ownValue, parseInstant } from "@kubekinds/runtime/internal";
import { qualifiedPlural } from "../names.js";
import { ACCESS } from "./access.js";
import { all, type Column, type Columns, duration, field, first, Name } from "./cells.js";
import { CLUSTER } from "./cluster.js";
import { jsonPath } from "./json-path.js";
import { NETWORK } from "./network.js";
import { STORAGE } from "./storage.js";
import { SCALE, WORKLOADS } from "./workloads.js";

type NamedColumn = Column & { name: string };

const SHIPPED: Record<string, Columns> = { ...ACCESS, ...CLUSTER, ...NETWORK, ...STORAGE, ...WORKLOADS };
const PLAIN: Columns = { Name, "Created At": { cell: field("metadata.creationTimestamp"), type: "date" } };

/** Where the versions of a kind differ in the fields that its columns read, the one that they are written for. */
const READ_AS: Record<string, [apiVersion: string, columns: string]> = {
  "events.events.k8s.io": ["v1", "events"],
  "horizontalpodautoscalers.autoscaling": ["autoscaling/v2", "horizontalpodautoscalers.autoscaling"],
};

const isNumber = (value: unknown): value is number | bigint => typeof value === "number" || typeof value === "bigint";

/** By the type of a CRD's column. A value of another type gives an empty cell. */
const CUSTOM_CELLS: Record<string, (value: unknown, now: number) => unknown> = {
  string: (value) => (value === null ? "<no value>" : typeof value === "object" ? exactJson(value) : String(value)),
  integer: (value) => (typeof value === "number" ? Math.trunc(value) : isNumber(value) ? value : null),
  number: (value) => (isNumber(value) ? Number(value) : null),
  boolean: (value) => (typeof value === "boolean" ? value : null),
  date(value, now) {
    if (typeof value !== "string") return null;
    return value === "" ? "<unknown>" : duration(parseInstant(value) ? now - Date.parse(value) : NaN);
  },
};

/** As on the server, the columns end at the first whose path is malformed. */
function customColumns(version: Fields | undefined): NamedColumn[] {
  const given = all<NamedColumn & { jsonPath: string }>(version, "additionalPrinterColumns.*");
  const age = { name: "Age", type: "date", jsonPath: ".metadata.creationTimestamp" };
  const columns: NamedColumn[] = [{ ...Name, name: "Name" }];
  for (const column of given.length > 0 ? given : [age]) {
    const find = jsonPath(column.jsonPath);
    if (!find) break;
    const cell = (object: Fields, now: number): unknown => {
      const value = find(object);
      return value === undefined ? null : CUSTOM_CELLS[column.type ?? ""]?.(value, now);
    };
    columns.push({ ...column, cell });
  }
  return columns;
}

function inOrder(columns: Columns): NamedColumn[] {
  return Object.entries(columns).map(([name, cell]) => ({ name, ...(typeof cell === "function" ? { cell } : cell) }));
}

/** kubectl once hid such rows, and other clients grey them. */
function podConditions(pod: Fields): Fields | undefined {
  const reason = first(pod, "status.phase");
  if (reason !== "Succeeded" && reason !== "Failed") return undefined;
  return { conditions: [{ type: "Completed", status: "True", reason, message: "the Pod has ended" }] };
}

export function tableOf({ server, resource, subresource }: ApiRequest): {
  columnDefinitions: Fields[];
  rowOf(object: Fields): Fields;
} {
  const plural = qualifiedPlural(resource);
  const [apiVersion, key = plural] = ownValue(READ_AS, plural) ?? [];
  const shipped = resource.crd ? undefined : ownValue(SHIPPED, key);
  const known = subresource === "scale" ? SCALE : (shipped ?? (resource.strategy.custom ? undefined : PLAIN));
  const columns = known ? inOrder(known) : customColumns(resource.crdVersion);
  return {
    columnDefinitions: columns.map(({ name, type = "string", format = "", description = "", priority = 0 }) => ({
      name,
      type,
      format,
      description,
      priority,
    })),
    rowOf(given) {
      // A bookmark has no name, and nothing to convert.
      const object =
        apiVersion && first(given, "metadata.name") ? convert(given as ApiObject, apiVersion, server) : given;
      const now = Date.parse(server.now());
      return { cells: columns.map(({ cell }) => cell(object, now)), ...(key === "pods" && podConditions(object)) };
    },
  };
}
