import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { PROJECT_NAME } from "./lock.js";
import { findProjects, PROJECTS } from "./projects.js";

test("a project's name can be that of its package", () => {
  const isTaken = (name) => existsSync(new URL(`../../../${name}/package.json`, import.meta.url));
  expect(Object.keys(PROJECTS).filter((name) => !PROJECT_NAME.test(name) || isTaken(name))).toEqual([]);
});

test.each([
  ["argoproj.io/v1alpha1", "Application", ["argo-cd"]],
  ["argoproj.io/v1alpha1", "Workflow", ["argo-workflows"]],
  ["argoproj.io/v1alpha1", "ArgoCD", []],
  ["gateway.networking.k8s.io/v1", "HTTPRoute", ["gateway-api", "gateway-api-experimental"]],
  ["v1", "Pod", []],
])("%s %s belongs to %j", (apiVersion, kind, names) => {
  expect(findProjects(apiVersion, kind)).toEqual(names);
});
