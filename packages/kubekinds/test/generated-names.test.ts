import { summarize } from "@kubekinds/testing";
import { check } from "kubekinds";
import { describe, expect, test } from "vitest";

const labels = { app: "web" };
const main = { name: "web", image: "web:1" };

describe("a name that leaves no room for what the controller adds", () => {
  const template = { metadata: { labels }, spec: { containers: [main] } };
  const spec = { selector: { matchLabels: labels }, template };
  test.each([
    ["apps/v1", "StatefulSet", spec, 52],
    ["apps/v1", "DaemonSet", spec, 242],
    ["apps/v1", "Deployment", spec, 242, { kubernetesVersion: "1.33" }],
    ["apps.openshift.io/v1", "DeploymentConfig", { template }, 61],
  ])("%s %s", (apiVersion, kind, spec, longest, options?) => {
    const tooLong = (metadata) =>
      summarize(check({ apiVersion, kind, metadata, spec }, options).filter(({ code }) => code === "too-long"));
    expect(tooLong({ name: "a".repeat(longest) })).toEqual([]);
    expect(tooLong({ name: "a".repeat(longest + 1) })).toEqual(["warning controller too-long metadata.name"]);
  });

  test("an Experiment's template", () => {
    const experiment = (length) => ({
      apiVersion: "argoproj.io/v1alpha1",
      kind: "Experiment",
      metadata: { name: "a".repeat(length) },
      spec: { templates: [{ name: "b", ...spec }] },
    });
    expect(check(experiment(251))).toEqual([]);
    expect(summarize(check(experiment(252)))).toEqual(["controller too-long spec.templates[0].name"]);
  });
});
