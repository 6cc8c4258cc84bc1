// Compiled with `declaration`, never run. It imports one group, as a user under pnpm may.
import { Deployment, type IDeployment } from "@kubekinds/apps-v1";

const spec = { selector: { matchLabels: { app: "web" } }, template: {} };

// Each of these types has a name that a declaration file can reach.
export const web = new Deployment({ metadata: { name: "web" }, spec });
export const parsed = Deployment.parse(web);
export const issues = Deployment.check(web);
export const kinds = [Deployment];
export const { metadata } = web;
export const containers = web.spec.template.spec?.containers;
export const standard = Deployment["~standard"];

// A copy has no methods, and may still go wherever it could.
const copy = { ...web, metadata: { name: "copy" } };
// @ts-expect-error It is not there at run time.
copy.validate();
// @ts-expect-error Nor is this.
copy.toJSON();
new Deployment(copy).validate();
copy satisfies IDeployment;
copy satisfies Deployment;
web satisfies { validate(): void; toJSON(): unknown };

// What the constructor's type gives to programs that take it apart.
new Deployment() satisfies InstanceType<typeof Deployment>;
({ spec }) satisfies ConstructorParameters<typeof Deployment>[0];
new Deployment<"spec">({ spec }).spec.replicas;
// @ts-expect-error The field that was named is missing.
new Deployment<"spec">({});
declare const maybe: IDeployment["spec"];
// @ts-expect-error It may not have been supplied.
new Deployment({ spec: maybe }).spec.replicas;

new Deployment(JSON.parse("{}")).spec.replicas;

// parse() gives no null.
parsed.metadata?.creationTimestamp satisfies string | undefined;

// A closed set that the documentation leaves open still takes any string.
declare const operator: string;
new Deployment({ spec: { ...spec, selector: { matchExpressions: [{ key: "a", operator }] } } });

export const patch: Deployment.Partial = {
  metadata: { labels: { stale: null } },
  spec: { replicas: null, template: { spec: { containers: [{ name: "old", $patch: "delete" }, { image: "web:2" }] } } },
};
export const status = { status: { conditions: [{ type: "Available" }] } } satisfies Deployment.Partial;
web satisfies Deployment.Partial;
// @ts-expect-error A misspelt field.
({ spec: { replicsa: 1 } }) satisfies Deployment.Partial;

// A part of an instance's type keeps its methods.
export function validateAll(
  one: Pick<Deployment, "validate">,
  both: Pick<Deployment, "validate" | "toJSON" | "metadata">,
): unknown {
  one.validate();
  both.validate();
  return both.toJSON();
}

export function validateAny<Workload extends Deployment>(workload: Workload): { toJSON(): unknown } {
  workload.validate();
  return workload;
}
