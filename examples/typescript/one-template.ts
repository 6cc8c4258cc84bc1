// One pod template serves three kinds from three packages, and the same rules check it in each.
import { Deployment } from "@kubekinds/apps-v1";
import { Rollout } from "@kubekinds/argo-rollouts";
import type { IPodTemplateSpec } from "@kubekinds/core-v1";
import { DeploymentConfig } from "@kubekinds/openshift-apps";
import { toYaml } from "@kubekinds/yaml";

const metadata = { name: "checkout" };
const labels = { app: "checkout" };
const selector = { matchLabels: labels };
const template: IPodTemplateSpec = {
  metadata: { labels },
  spec: { containers: [{ name: "checkout", image: "registry.example.com/shop/checkout:3.1.0" }] },
};

const objects = [
  new Deployment({ metadata, spec: { selector, template } }),
  new Rollout({
    metadata,
    spec: { selector, template, strategy: { canary: { steps: [{ setWeight: 20 }, { pause: {} }] } } },
  }),
  new DeploymentConfig({ metadata, spec: { selector: labels, template } }),
];
for (const object of objects) object.validate();
process.stdout.write(toYaml(objects));
