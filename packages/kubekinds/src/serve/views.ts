// The other kinds as which any object or list can be read: a Table, or its metadata alone.
import { type ApiRequest, badRequest } from "@kubekinds/cluster/internal/server";
import { type Fields, show, valueAt } from "@kubekinds/runtime/internal";
import { notAcceptable, type View } from "./negotiation.js";

const METADATA = "PartialObjectMetadata";

export function isView({ apiVersion, kind }: View): boolean {
  return /^meta\.k8s\.io\/v1(?:beta1)?$/.test(apiVersion) && ["Table", METADATA, `${METADATA}List`].includes(kind);
}

function metadataOf({ apiVersion }: View, { metadata }: Fields): Fields {
  return { kind: METADATA, apiVersion, metadata };
}

async function tableViewer(request: ApiRequest, view: View, query: URLSearchParams, isList: boolean): Promise<Viewer> {
  const include = query.get("includeObject") || "Metadata";
  if (!["None", "Metadata", "Object"].includes(include))
    throw badRequest(`includeObject is ${show(include)}, but must be None, Metadata or Object`);
  const { columnDefinitions, rowOf } = (await import("./tables/table.js")).tableOf(request);
  const { apiVersion, kind } = request.resource;
  let isFirst = true;
  return (body) => {
    const rows = (isList ? (body.items as Fields[]) : [body]).map((item) => {
      const object = { kind, apiVersion, ...item };
      // A client must see the mark on the bookmark that ends the initial events.
      const isMarked = valueAt(item, ["metadata", "annotations", "k8s.io/initial-events-end"]) === "true";
      const included = include === "Object" ? object : include === "None" && !isMarked ? null : metadataOf(view, item);
      return { ...rowOf(object), object: included };
    });
    const metadata = isList ? body.metadata : { resourceVersion: valueAt(body, ["metadata", "resourceVersion"]) };
    // Of a watch, only the first event has the headings.
    const table = { ...view, metadata, columnDefinitions: isFirst ? columnDefinitions : null, rows };
    isFirst = false;
    return table;
  };
}

export type Viewer = (body: Fields) => Fields;

/** A view that cannot be had is refused here, before the request changes anything. */
export async function viewerOf(
  request: ApiRequest,
  view: View,
  query: URLSearchParams,
  isList: boolean,
): Promise<Viewer> {
  if (view.kind === "Table") return tableViewer(request, view, query, isList);
  if (isList !== view.kind.endsWith("List"))
    throw notAcceptable(`the reply is ${isList ? "a list" : "no list"}, so it cannot be a ${view.kind}`);
  if (!isList) return (body) => metadataOf(view, body);
  return ({ metadata, items }) => ({
    ...view,
    metadata,
    items: (items as Fields[]).map((item) => metadataOf(view, item)),
  });
}
