// The work that is timed on a cluster: what the tests of an operator send, whichever server answers.
import type { TestCluster } from "kubekinds/cluster";
import type { Manifest } from "./objects.js";
import { ownObjects } from "./own-objects.js";

export type Send = (
  method: string,
  path: string,
  body?: unknown,
  contentType?: string,
) => Promise<{ status: number; body: unknown }>;

interface Stored {
  metadata: { name: string; labels?: object };
}

const APPLY = "application/apply-patch+yaml";
const NODE_PORT_TYPES = ["NodePort", "LoadBalancer"];

/** A cluster has fewer than 3,000 node ports, so the Services that take one are left out. */
const OBJECTS = ownObjects().filter(({ spec }) => !NODE_PORT_TYPES.includes((spec as { type: string }).type));

export function inProcess(cluster: TestCluster): Send {
  return (method, path, body, contentType) => cluster.request(method, path, { body, contentType });
}

/** A request that is refused has not done the work, and so is an error. */
async function succeed(send: Send, ...request: Parameters<Send>): Promise<Stored> {
  const { status, body } = await send(...request);
  if (status >= 300) throw new Error(`${request[0]} ${request[1]} got ${status}: ${JSON.stringify(body)}`);
  return body as Stored;
}

export function createNamespace(send: Send, name: string): Promise<unknown> {
  return succeed(send, "POST", "/api/v1/namespaces", { metadata: { name } });
}

/** The object of a number, and the path of its collection. */
function objectAt(namespace: string, index: number): [path: string, object: Manifest & Stored] {
  const object = OBJECTS[index % OBJECTS.length] as Manifest;
  const metadata = { ...(object.metadata as object), name: `object-${index}`, namespace };
  const prefix = object.apiVersion === "v1" ? "/api" : "/apis";
  return [
    `${prefix}/${object.apiVersion}/namespaces/${namespace}/${object.kind.toLowerCase()}s`,
    { ...object, metadata },
  ];
}

export function create(send: Send, namespace: string, index: number): Promise<Stored> {
  const [path, object] = objectAt(namespace, index);
  return succeed(send, "POST", `${path}?fieldManager=installer`, object);
}

export function get(send: Send, namespace: string, index: number): Promise<Stored> {
  const [path, { metadata }] = objectAt(namespace, index);
  return succeed(send, "GET", `${path}/${metadata.name}`);
}

export const WRITES_PER_OBJECT = 3;

/** Creates an object, replaces it with a label added, and applies it as another manager with a second label. */
export async function write(send: Send, namespace: string, index: number): Promise<void> {
  const [collection, object] = objectAt(namespace, index);
  const path = `${collection}/${object.metadata.name}`;
  const labelled = ({ metadata, ...rest }: Stored, label: string): Stored => ({
    ...rest,
    metadata: { ...metadata, labels: { ...metadata.labels, [label]: "yes" } },
  });
  const created = await create(send, namespace, index);
  await succeed(send, "PUT", `${path}?fieldManager=operator`, labelled(created, "seen"));
  await succeed(send, "PATCH", `${path}?fieldManager=deployer&force=true`, labelled(object, "deployed"), APPLY);
}
