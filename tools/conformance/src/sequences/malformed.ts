// Requests that are wrong in their address, options or envelope.
import { type Json, type Path, withValue } from "../json.js";
import { exampleOf } from "./objects.js";
import { oneOf, PATCH_TYPES, type Query, SEQUENCE_LABEL, type Sending, send } from "./scene.js";
import type { Move } from "./writes.js";

export const malformed: Move = (scene, target) => {
  const object = exampleOf(scene, target);
  const own = `${SEQUENCE_LABEL}=${scene.tag}`;
  const fieldManager = target.manager;
  const write = (path: Path, value: Json | undefined, query?: Query): Omit<Sending, "verb"> => ({
    ...oneOf<Omit<Sending, "verb">>(
      scene,
      { method: "POST", at: "", query },
      { method: "PUT", query },
      { method: "PATCH", contentType: PATCH_TYPES.apply, query: { fieldManager, ...query } },
    ),
    body: path.length > 0 ? withValue(object, path, value) : object,
  });
  const patch = (type: keyof typeof PATCH_TYPES, body: Json, query?: Query): Omit<Sending, "verb"> => ({
    method: "PATCH",
    contentType: PATCH_TYPES[type],
    body,
    query,
  });
  const list = (query: Query): Omit<Sending, "verb"> => ({
    method: "GET",
    at: "",
    query: { labelSelector: own, ...query },
  });
  // For a Service whose name no IPAddress can refer to, the server tries its million addresses one by one.
  const badNames = target.kind.kind === "Service" ? ["Not a name"] : [undefined, "not/a name"];
  const sending = oneOf(
    scene,
    ...badNames.map((name) => write(["metadata", "name"], name)),
    write(["metadata", "namespace"], "elsewhere"),
    write(["metadata", "labels", "not a key"], "front"),
    write(["metadata", "labels", "tier"], 1),
    write(["metadata", "finalizers"], ["orphan", "foregroundDeletion"]),
    write(["metadata", "uid"], "other"),
    write(["metadata", "resourceVersion"], oneOf(scene, "999999999999", "latest")),
    write(["kind"], oneOf(scene, "Other", undefined)),
    write(["apiVersion"], oneOf(scene, "example.com/v9", undefined)),
    write(
      [],
      undefined,
      oneOf<Query>(scene, { dryRun: "Some" }, { fieldValidation: "Loose" }, { fieldManager: "m".repeat(129) }),
    ),
    { method: "POST", at: "", body: [object] },
    { method: "POST", at: "", body: object, contentType: "text/plain" },
    {
      method: "POST",
      at: "",
      body: object,
      collection: `${target.kind.prefix}/namespaces/absent/${target.kind.resource}`,
    },
    { method: "POST", body: object },
    { method: "PUT", at: "", body: object },
    { method: "PATCH", body: {}, contentType: "application/json" },
    patch("apply", object),
    patch("apply", withValue(object, ["metadata", "managedFields"], [{ manager: "other" }]), { fieldManager }),
    patch("merge", {}, { force: true }),
    patch("merge", { metadata: oneOf<Json>(scene, { name: "other" }, { uid: "other" }, { labels: [] }) }),
    patch(oneOf(scene, "merge", "strategic"), []),
    patch("strategic", { metadata: { ownerReferences: [{ name: "keyless" }] } }),
    patch("json", oneOf<Json>(scene, {}, [{ op: "swap", path: "/kind" }], [{ op: "remove", path: "/absent/field" }])),
    list({ labelSelector: oneOf(scene, "tier in front", "=front", "tier=a b") }),
    list({ fieldSelector: oneOf(scene, "spec.absent=1", "metadata.name") }),
    list(
      oneOf<Query>(
        scene,
        { limit: "many" },
        { limit: 1, continue: "nonsense" },
        { resourceVersion: "latest" },
        { resourceVersionMatch: "Exact" },
      ),
    ),
    { method: "GET", at: `/${target.name}/absent` },
    { method: "GET", collection: `${target.kind.prefix}/absents` },
    { method: "DELETE", body: { propagationPolicy: "Sideways" } },
    { method: "DELETE", body: { propagationPolicy: "Orphan", orphanDependents: true } },
    { method: "DELETE", query: { gracePeriodSeconds: "soon" } },
  );
  return send(scene, target, { ...sending, verb: "malformed" });
};
