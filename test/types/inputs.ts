// Compiled with and without `exactOptionalPropertyTypes`, never run.
import {
  controllerOf,
  formatSelector,
  type ICondition,
  type IObjectMeta,
  matchesSelector,
  setCondition,
  withOwner,
} from "@kubekinds/apimachinery";
import { Deployment, type IDeployment, StatefulSet } from "@kubekinds/apps-v1";
import { merge, Deployment as UpdatableDeployment } from "@kubekinds/apps-v1/updates";
import { Rollout } from "@kubekinds/argo-rollouts";
import { Container, type IContainer } from "@kubekinds/core-v1";
import type { Input } from "@kubekinds/runtime";
import type { StandardSchemaV1 } from "@standard-schema/spec";
import type { WebhookHandler } from "kubekinds/cluster";

declare const replicas: number | undefined;
declare const namespace: string | undefined;
const container = {
  name: "web",
  image: undefined,
  args: ["serve"],
  ports: [{ containerPort: 80, protocol: "TCP" }],
} as const;
const selector = {
  matchLabels: undefined,
  matchExpressions: [{ key: "app", operator: "In", values: ["web"] }],
} as const;
const metadata = { name: "web", namespace, finalizers: ["example.com/keep"], ownerReferences: [] } as const;
const spec = { replicas, selector, template: { spec: { containers: [container] } } } as const;

const web = new Deployment({ metadata, spec });
new Deployment({ apiVersion: undefined, metadata, spec, status: undefined });
new StatefulSet({
  spec: { ...spec, volumeClaimTemplates: [{ metadata, spec: { accessModes: ["ReadWriteOnce"] } }] as const },
});
new Rollout({ spec: { ...spec, strategy: { canary: { steps: [{ setWeight: replicas }] as const } } } });
new Container(container);
container satisfies Input<IContainer>;
// @ts-expect-error A required field must be there.
new Container({ name: undefined });
// @ts-expect-error So must an item.
new Container({ name: "web", args: [undefined] });

merge(web, { metadata, spec }, { spec: { replicas, strategy: { $retainKeys: ["type"], $patch: undefined } } } as const);
({ metadata, spec }) satisfies Deployment.Partial;
const manifest = { apiVersion: "apps/v1", kind: "Deployment", metadata, spec } as const;
UpdatableDeployment.withDefaults(manifest) satisfies IDeployment;
manifest satisfies StandardSchemaV1.InferInput<typeof Deployment>;
(() => ({ allowed: true, warnings: metadata.finalizers, status: undefined })) satisfies WebhookHandler;

declare const conditions: readonly ICondition[];
const ready = { type: "Ready", status: "True", reason: "Up", message: "", observedGeneration: web.metadata.generation };
setCondition(conditions, ready) satisfies ICondition[];
withOwner(metadata, web) satisfies IObjectMeta;
controllerOf({ metadata })?.uid;
matchesSelector(selector, undefined);
formatSelector(selector);

// What comes out has the interface's own types.
web satisfies IDeployment;
web.spec.template.spec?.containers.push({ name: "proxy" });

// The argument's type may be a type parameter, or hold one.
export function copy<Data extends IDeployment>(data: Data, specOf: Data["spec"]): Deployment[] {
  return [new Deployment(data), new Deployment({ ...data, metadata }), new Deployment({ metadata, spec: specOf })];
}
export function named<Meta extends IObjectMeta>(given: Meta): string | undefined {
  return new Deployment({ metadata: given }).metadata?.name;
}
export function scaled<Workload extends Deployment>(workload: Workload): Deployment {
  return merge<Deployment>(workload, { spec: { replicas } });
}
export class Named extends Deployment<"metadata"> {
  readonly label = this.metadata.name;
}
