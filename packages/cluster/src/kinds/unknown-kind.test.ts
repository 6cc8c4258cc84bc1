import { summarize } from "@kubekinds/testing";
import { check } from "kubekinds";
import { describe, expect, test } from "vitest";

const issuesOf = (apiVersion, kind, kubernetesVersion = "1.36") =>
  check({ apiVersion, kind, metadata: { name: "web" } }, { kubernetesVersion }).filter(
    ({ field }) => field === "apiVersion" || field === "kind",
  );

describe("removed kinds", () => {
  test.each([
    ["extensions/v1beta1", "Ingress", /1\.22; use networking\.k8s\.io\/v1$/],
    ["extensions/v1beta1", "IngressList", /1\.22; use networking\.k8s\.io\/v1$/],
    ["apps/v1beta2", "Deployment", /1\.16; use apps\/v1$/],
    ["batch/v1beta1", "CronJob", /1\.25; use batch\/v1$/],
    ["autoscaling/v2beta2", "HorizontalPodAutoscaler", /1\.26; use autoscaling\/v2$/],
    ["policy/v1beta1", "PodDisruptionBudget", /1\.25; use policy\/v1$/],
    ["policy/v1beta1", "PodSecurityPolicy", /1\.25; it has no replacement, so use Pod Security Admission/],
    // The group-version is served again, with other kinds.
    ["storage.k8s.io/v1beta1", "StorageClass", /1\.22; use storage\.k8s\.io\/v1$/],
    ["flowcontrol.apiserver.k8s.io/v1beta3", "FlowSchema", /1\.31.*use flowcontrol\.apiserver\.k8s\.io\/v1 /],
    ["certificates.k8s.io/v1alpha1", "PodCertificateRequest", /1\.34.*use certificates\.k8s\.io\/v1beta1 /],
  ])("%s %s names its release and what to use", (apiVersion, kind, message) => {
    const issues = issuesOf(apiVersion, kind);
    expect(summarize(issues)).toEqual(["unavailable apiVersion"]);
    expect(issues[0].message).toMatch(message);
  });
});

describe("deprecated kinds", () => {
  test.each([
    ["v1", "Endpoints", "1.32", "1.33", /discovery\.k8s\.io\/v1 EndpointSlice/],
    ["networking.k8s.io/v1beta1", "ServiceCIDR", "1.33", "1.34", /use networking\.k8s\.io\/v1 /],
    ["resource.k8s.io/v1beta1", "DeviceClass", "1.34", "1.35", /use resource\.k8s\.io\/v1 /],
  ])("%s %s passes in %s and is warned of in %s", (apiVersion, kind, before, since, message) => {
    expect(issuesOf(apiVersion, kind, before)).toEqual([]);
    const issues = issuesOf(apiVersion, kind, since);
    expect(summarize(issues)).toEqual(["warning deprecated apiVersion"]);
    expect(issues[0].message).toMatch(message);
  });

  test("a warning names the release that drops the kind", () => {
    expect(issuesOf("flowcontrol.apiserver.k8s.io/v1beta3", "FlowSchema", "1.31")[0].message).toContain("gone in 1.32");
  });
});

describe("misspelt kinds", () => {
  test.each([
    ["apps/v1", "Deploymnet", "kind", "Deployment"],
    ["apps/v1", "deployment", "kind", "Deployment"],
    ["app/v1", "Deployment", "apiVersion", "apps/v1"],
    ["v1", "Deployment", "apiVersion", "apps/v1"],
    ["networking/v1", "Ingress", "apiVersion", "networking.k8s.io/v1"],
    ["v1", "HorizontalPodAutoscaler", "apiVersion", "autoscaling/v2"],
    ["v1", "ResourceClaim", "apiVersion", "resource.k8s.io/v1"],
    ["argoproj.io/v1", "Rollout", "apiVersion", "argoproj.io/v1alpha1"],
    ["batch/v1", "Deployment", "apiVersion", "apps/v1"],
  ])("%s %s gets a suggestion", (apiVersion, kind, field, suggestion) => {
    const issues = issuesOf(apiVersion, kind);
    expect(summarize(issues)).toEqual([`unknown-kind ${field}`]);
    expect(issues[0].message).toContain(`"${suggestion}"`);
  });

  test.each([
    ["serving.knative.dev/v1", "Service"],
    ["argoproj.io/v1alpha1", "Application"],
  ])("%s %s is taken for a custom resource", (apiVersion, kind) => {
    const issues = issuesOf(apiVersion, kind);
    expect(issues.map(({ code }) => code)).toEqual(["unknown-kind"]);
    expect(issues[0].message).toMatch(/supply its CRD$/);
  });
});
