import { expect, test } from "vitest";
import { runCli } from "../../../test/run-cli.js";

test.each([
  [
    "Deployment.spec.strategy",
    /Type +DeploymentStrategy\n/,
    /Releases +Kubernetes 1\.31 to/,
    /replace existing pods/,
    /\n {2}rollingUpdate {2}RollingUpdateDeployment/,
  ],
  ["deployments.spec.strategy.type", /Values +"Recreate", "RollingUpdate"/],
  ["Pod.spec.hostnameOverride", /Releases +Kubernetes 1\.34 to/],
  [
    'Pod spec.containers[0].resources.limits["a.b/c"]',
    /^Pod\.spec\.containers\.resources\.limits\n/,
    /map of Quantity/,
  ],
  ["Rollout.spec.template.spec.containers", /Type +Container\[\]/, /\n {2}name {2}string {2}required/],
  ["LabelSelector", /@kubekinds\/apimachinery/],
  ["HorizontalPodAutoscaler", /apiVersion +autoscaling\/v2/, /Also in +autoscaling\/v1/],
  ["HorizontalPodAutoscaler --api-version autoscaling/v1", /apiVersion +autoscaling\/v1/],
  ["Event", /apiVersion +v1\n/],
  ["", /\nRollout +argoproj\.io\/v1alpha1 +@kubekinds\/argo-rollouts\n/],
])("explain %s", async (args, ...patterns) => {
  const { status, stdout } = await runCli(["explain", ...args.split(" ")]);
  for (const pattern of patterns) expect(stdout).toMatch(pattern);
  expect(status).toBe(0);
});

test.each([
  ["Deploymnet", 'did you mean "Deployment"'],
  ["Deployment.spec.stratgy", 'Deployment.spec has no field "stratgy"; did you mean "strategy"'],
  ["Deployment.constructor", "no field"],
  ["Deployment --api-version apps/v2", "but in apps/v1"],
])("explain %s is an error", async (args, message) => {
  expect(await runCli(["explain", ...args.split(" ")])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});
