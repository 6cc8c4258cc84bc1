import { Deployment } from "@kubekinds/apps-v1";
import { Deployment as Updatable } from "@kubekinds/apps-v1/updates";
import { Scale } from "@kubekinds/autoscaling-v1";
import { createClient, StatusError } from "@kubekinds/client";
import { ConfigMap, ConfigMapList, Node } from "@kubekinds/core-v1";
import { createCluster } from "kubekinds/cluster";

const is = <Expected>(_: Expected): void => {};
const me = { fieldManager: "me" };
const key = { name: "web" };
const web = new Deployment({ metadata: key, spec: { selector: {}, template: {} } });

// @ts-expect-error The cluster must be awaited.
createClient(createCluster());
const client = createClient(await createCluster());

const stored = await client.apply(web, me);
is<[number, string, string]>([stored.spec.replicas, stored.metadata.namespace, stored.metadata.resourceVersion]);
is<Deployment>(stored);
is<number>((await client.apply(new Deployment({ metadata: key, spec: web.spec }), me)).spec.replicas);
await client.applyStatus(new Deployment({ ...stored, status: { replicas: 1 } }), me);
is<number>((await client.replace(stored)).spec.replicas);
is<number>((await client.applyStatus(stored, { ...me, dryRun: false })).spec.replicas);
is<number | undefined>((await client.get(Updatable, stored.metadata))?.spec.replicas);
is<string[]>((await client.list(ConfigMap)).map(({ metadata }) => metadata.uid));
for await (const { object } of client.watch(Deployment)) is<number>(object.spec.replicas);
// @ts-expect-error There may be none.
(await client.get(Deployment, key)).spec;
// @ts-expect-error A Node has no namespace.
is<string>((await client.create(new Node())).metadata.namespace);

const pretended = await client.create(web, { dryRun: true });
is<[number, string]>([pretended.spec.replicas, pretended.metadata.name]);
pretended.validate();
// @ts-expect-error It is not stored.
pretended.metadata.resourceVersion;

const part: Deployment.Partial = { spec: { replicas: null } };
await client.patch(Deployment, key, part);
await client.patch(Deployment, key, [{ op: "remove", path: "/spec/replicas" }]);
await client.apply(Deployment, { metadata: key, spec: { replicas: 2 } }, me);
// @ts-expect-error A misspelt field.
await client.patch(Deployment, key, { spec: { replica: 2 } });
// @ts-expect-error A misspelt field.
await client.applyStatus(Deployment, { metadata: key, status: { replica: 2 } }, me);
// @ts-expect-error The operation needs a value.
await client.patch(Deployment, key, [{ op: "add", path: "/spec/replicas" }]);
// @ts-expect-error An apply needs a manager.
await client.apply(web, {});
// @ts-expect-error A misspelt option.
await client.apply(web, { ...me, dryrun: true });
// @ts-expect-error A copy has no class.
await client.create({ ...web });
// @ts-expect-error Nor has plain data.
await client.create(web.toJSON());
// @ts-expect-error A List has no collection.
await client.list(ConfigMapList);
// @ts-expect-error Nor has a Scale.
await client.get(Scale, key);

await client
  .delete(Deployment, stored.metadata)
  .catch((error) => error instanceof StatusError && error.causes[0]?.field);
