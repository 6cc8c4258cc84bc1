// Compiled, never run. test/stored.test.ts compares every such claim with what a cluster returns.
import { Deployment, type IDeployment, type StatefulSet } from "@kubekinds/apps-v1";
import type { Rollout } from "@kubekinds/argo-rollouts";
import type { TokenReview } from "@kubekinds/authentication-v1";
import type { CronJob, Job } from "@kubekinds/batch-v1";
import type { IContainer, Namespace, Pod, Service } from "@kubekinds/core-v1";
import type { Kind, Stored } from "@kubekinds/runtime";
import { Site, Zone } from "./defined.js";

declare function get<Class extends Kind>(kind: Class): Stored<Class>;
declare function apply<Value extends { apiVersion: string; kind: string }>(object: Value): Stored<Value>;
declare function read<Value>(): Stored<Value>;

const web = new Deployment({ metadata: { name: "web" }, spec: { selector: {}, template: {} } });
for (const { metadata, spec, status } of [get(Deployment), apply(web), read<Deployment>()]) {
  [metadata.name, metadata.namespace, metadata.uid, metadata.resourceVersion] satisfies string[];
  spec.replicas satisfies number;
  spec.strategy.type satisfies "Recreate" | "RollingUpdate";
  spec.strategy.rollingUpdate?.maxSurge.toString();
  spec.template.spec.containers.map(({ imagePullPolicy }) => imagePullPolicy.length);
  spec.template.spec.containers[0]?.ports?.map(({ protocol }) => protocol.length);
  spec.template.spec.containers satisfies IContainer[];
  // @ts-expect-error A strategy of Recreate has none.
  spec.strategy.rollingUpdate.maxSurge;
  // @ts-expect-error Go leaves out a zero.
  status.replicas satisfies number;
  // @ts-expect-error Only a Pod has this default.
  spec.template.spec.enableServiceLinks satisfies boolean;
  // @ts-expect-error A template is not stored on its own.
  spec.template.metadata.name satisfies string;
}

// It is still an instance.
const stored = get(Deployment);
stored satisfies IDeployment;
stored satisfies Deployment;
stored satisfies typeof web;
stored satisfies Deployment.Partial;
stored.validate();
stored.toJSON().spec.replicas satisfies number;
apply(stored).spec.replicas satisfies number;
new Deployment(stored).validate();
// A program that changes it need not give the defaults.
const changing: Deployment = stored;
changing.spec?.template.spec?.containers.push({ name: "proxy" });

// Plain data knows no defaults.
apply(web.toJSON()).metadata.uid satisfies string;
apply({ ...web }).metadata.uid satisfies string;
// @ts-expect-error It may have been left out.
apply(web.toJSON()).spec?.strategy.type;

read<Pod>().spec.enableServiceLinks satisfies boolean;
read<Service>().spec.type.length;
read<Job>().spec.backoffLimit satisfies number;
// @ts-expect-error A template gets it only when a Job is made from it.
read<CronJob>().spec.jobTemplate.spec.backoffLimit satisfies number;
// @ts-expect-error A feature gate drops it.
read<StatefulSet>().spec.updateStrategy.rollingUpdate?.maxUnavailable.toString();
// @ts-expect-error It is in no namespace.
read<Namespace>().metadata.namespace satisfies string;
// @ts-expect-error The server only answers it.
read<TokenReview>().metadata?.uid.length;
read<Rollout>().metadata.namespace satisfies string;
// @ts-expect-error A custom resource's pod template has only the defaults of its CRD.
read<Rollout>().spec?.template?.spec?.restartPolicy.length;
read<Pod | Service>().metadata.uid satisfies string;

// A defined kind's defaults are Zod's.
const site = get(Site);
site.spec.replicas satisfies number;
site.metadata.namespace satisfies string;
site satisfies InstanceType<typeof Site>;
apply(new Site({ spec: { image: "shop" } })).spec.replicas satisfies number;
// @ts-expect-error A read applies only the defaults of the stored version.
get(Site.versions.v1beta1).spec.replicas satisfies number;
// @ts-expect-error It is in no namespace.
get(Zone).metadata.namespace satisfies string;
