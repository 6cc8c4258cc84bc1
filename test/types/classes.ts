// Compiled, never run.
import { Deployment, type IDeployment, StatefulSet } from "@kubekinds/apps-v1";
import { type ICanaryStep, Rollout } from "@kubekinds/argo-rollouts";
import { Container, type IPodTemplateSpec, PersistentVolumeClaim, Pod, PodSpec } from "@kubekinds/core-v1";
import { DeploymentConfig } from "@kubekinds/openshift-apps";

const selector = { matchLabels: { app: "web" } };
const template: IPodTemplateSpec = { spec: new PodSpec({ containers: [new Container({ name: "web" })] }) };
const steps: ICanaryStep[] = [{ setWeight: 10 }, { pause: {} }];

const web = new Deployment({ metadata: { name: "web" }, spec: { selector, template } });
new Rollout({ spec: { selector, template, strategy: { canary: { steps } } } });
new DeploymentConfig({ apiVersion: "apps.openshift.io/v1", spec: { template } });
new StatefulSet({ spec: { selector, template, volumeClaimTemplates: [{ spec: {} }, new PersistentVolumeClaim()] } });

web.spec.replicas = 2;
web.metadata.name satisfies string | undefined;
// @ts-expect-error It was not supplied.
web.status.replicas;
web satisfies IDeployment;
web satisfies Deployment;
web.toJSON() satisfies IDeployment;
web.kind satisfies "Deployment";
Deployment.plural satisfies "deployments";

declare const stored: IDeployment;
// @ts-expect-error It may not have been supplied.
new Deployment(stored).spec.replicas;
new Deployment(stored).validate({ kubernetesVersion: "1.34" });

// @ts-expect-error A misspelt field.
new Deployment({ spce: {} });
// @ts-expect-error A misspelt field further down.
new Deployment({ spec: { selector, template: { spec: { containers: [{ name: "web", imgae: "web" }] } } } });
// @ts-expect-error A missing field.
new Deployment({ spec: { template } });
// @ts-expect-error A value outside the enum.
new Pod({ spec: { containers: [], restartPolicy: "always" } });
// @ts-expect-error Another kind.
new Deployment({ kind: "Pod" });

declare const anything: unknown;
if (Deployment.is(anything)) anything.spec?.replicas;
if (anything instanceof Deployment) anything.validate();
Deployment.parse(anything).validate();

const objects = [web, new Pod(), new Rollout()];
for (const deployment of objects.filter(Deployment.is)) {
  deployment.spec.replicas;
  deployment.validate();
}
objects.find(Pod.is)?.spec?.containers;
for (const object of objects) if (!Deployment.is(object)) object.kind satisfies "Pod" | "Rollout";
declare const headers: { apiVersion: string; kind: string; validate(): void }[];
headers.filter(Deployment.is)[0]?.spec?.replicas;
// @ts-expect-error Untyped data is narrowed too.
[JSON.parse("{}")].filter(Deployment.is)[0]?.spce;
// @ts-expect-error It may be plain data.
[anything].filter(Deployment.is)[0]?.validate();
[anything].filter(Deployment.is) satisfies IDeployment[];

export class Web extends Deployment {
  constructor(name: string) {
    super({ metadata: { name }, spec: { selector, template } });
  }
}
export const exported = web;
