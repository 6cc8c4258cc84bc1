// What is asked of the running Argo CD: the Applications of a set, and the manifests of an Application.
import { randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { type Json, type JsonObject, listAt, serialize, textAt, valueAt, withValue } from "../../json.js";
import { API_VERSION, type ArgoCd, addProject, CONTROLLER_NAMESPACE, pathOf, SERVER_NAMESPACE } from "./servers.js";

export class Refusal extends Error {}

export const SECRET_TYPE = "argocd.argoproj.io/secret-type";
const NO_PROJECT = /AppProject\S* "([^"]+)" not found|references project (\S+) which/;
/** The controller gives no sign of when it has seen a change to the objects that it only consults. */
const SETTLING_MS = 100;

/** Registers these clusters, and no others. */
export async function setClusters({ cluster: { connection } }: ArgoCd, secrets: JsonObject[]): Promise<void> {
  const path = `/api/v1/namespaces/${CONTROLLER_NAMESPACE}/secrets`;
  const removed = await connection.send("DELETE", `${path}?labelSelector=${encodeURIComponent(SECRET_TYPE)}`);
  for (const secret of secrets) {
    const { status, body } = await connection.send(
      "POST",
      path,
      withValue(secret, ["metadata", "namespace"], undefined),
    );
    if (status >= 300) throw new Refusal(textAt(body, "message"));
  }
  if (secrets.length + listAt(removed.body, "items").length > 0) await setTimeout(SETTLING_MS);
}

/** Gives the server the build options of this argocd-cm, or none. */
export async function setBuildOptions({ cluster, url, until }: ArgoCd, settings: Json | undefined): Promise<void> {
  const options = textAt(settings, "data", "kustomize.buildOptions");
  const path = `/api/v1/namespaces/${SERVER_NAMESPACE}/configmaps/argocd-cm`;
  const patch = { data: { "kustomize.buildOptions": options || null } };
  await cluster.connection.send("PATCH", path, patch, "application/merge-patch+json");
  await until("sign of its new settings", async () => {
    const seen = await (await fetch(`${url}/settings`)).json();
    return textAt(seen, "kustomizeOptions", "BuildOptions") === options || undefined;
  });
}

/** Each set has a namespace of its own, so that nothing is left in the way of the next. */
export async function applicationsOf(argo: ArgoCd, set: JsonObject): Promise<JsonObject[]> {
  const { connection } = argo.cluster;
  const [namespace, name] = [randomUUID(), textAt(set, "metadata", "name")];
  const sets = pathOf("applicationsets", namespace);
  const created = await connection.send("POST", sets, { ...set, metadata: { name } });
  if (created.status >= 300) throw new Refusal(textAt(created.body, "message"));
  const error = await argo.until(`verdict on the ApplicationSet ${name}`, async () => {
    const conditions = listAt((await connection.send("GET", `${sets}/${name}`)).body, "status", "conditions");
    // After a panic the controller sets no condition, and only tries again.
    const [, panic] = new RegExp(`${namespace}[^\\n]*(Recovered from panic[^\\\\]*)`).exec(argo.log()) ?? [];
    return panic ? { status: "True", message: panic } : conditions.find(({ type }) => type === "ErrorOccurred");
  });
  await connection.send("DELETE", `${sets}/${name}`);
  if (error.status === "True") {
    // A repository need not define its projects.
    const project = NO_PROJECT.exec(textAt(error, "message"))?.slice(1).join("");
    if (!project || !(await addProject(argo.cluster, project, CONTROLLER_NAMESPACE)))
      throw new Refusal(`ApplicationSet ${name}: ${error.message}`);
    await setTimeout(SETTLING_MS);
    return applicationsOf(argo, set);
  }
  const { body } = await connection.send("GET", pathOf("applications", namespace));
  return listAt(body, "items").map(({ metadata, spec }) => {
    const { name, labels, annotations, finalizers } = metadata as JsonObject;
    const written = { name, namespace: valueAt(set, ["metadata", "namespace"]), labels, annotations, finalizers };
    return JSON.parse(serialize({ apiVersion: API_VERSION, kind: "Application", metadata: written, spec }));
  });
}

/** Every cluster is stood in for by the one that there is, and every project by one that allows everything. */
function atHome(application: JsonObject): JsonObject {
  const name = textAt(application, "metadata", "name");
  let copy: JsonObject = { metadata: { name }, spec: { ...(application.spec as JsonObject), project: "default" } };
  for (const [key, home] of Object.entries({ server: "https://kubernetes.default.svc", name: "in-cluster" }))
    if (textAt(copy, "spec", "destination", key)) copy = withValue(copy, ["spec", "destination", key], home);
  return copy;
}

/** What the repo-server renders, with the values of Secrets hidden. */
export async function manifestsOf({ url }: ArgoCd, application: JsonObject): Promise<JsonObject[]> {
  const name = textAt(application, "metadata", "name");
  const ask = async (path: string, body?: string): Promise<Json> => {
    const headers = { "content-type": "application/json" };
    const response = await fetch(`${url}/applications${path}`, { headers, ...(body && { method: "POST", body }) });
    const answer = (await response.json()) as Json;
    if (!response.ok) throw new Refusal(`Application ${name}: ${textAt(answer, "message")}`);
    return answer;
  };
  // This checks the spec as the application controller does, and returns once the server's cache has it.
  await ask("?upsert=true&validate=false", serialize(atHome(application)));
  const texts = valueAt(await ask(`/${encodeURIComponent(name)}/manifests`), ["manifests"]) ?? [];
  return (texts as string[]).map((text) => JSON.parse(text));
}
