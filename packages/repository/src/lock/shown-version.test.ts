import { expect, test } from "vitest";
import { shownVersion } from "./shown-version.js";

test.each([
  ["argo-cd", "image: registry.example/argoproj/argocd:v2.9.1\nimage: mirror.example/argocd:v2.13.0", "2.13.0"],
  ["argo-cd", "- name: registry.example/argoproj/argocd\r\n  newTag: 'v2.9.1'", "2.9.1"],
  ["argo-cd", "- https://files.example/argoproj/argo-cd/v2.9.1/manifests/install.yaml", "2.9.1"],
  ["argo-cd", "- git.example/argoproj/argo-cd//manifests/crds?ref=v2.9.1", "2.9.1"],
  ["argo-cd", "image: registry.example/argocd-image-updater:v0.12.0", undefined],
  ["gateway-api", "https://git.example/kubernetes-sigs/gateway-api/releases/download/v1.2.0/a.yaml", "1.2.0"],
  ["traefik", "url: oci://registry.example/charts/traefik:33.0.0", undefined],
  ["flux", "# Flux Version: v2.4.0", "2.4.0"],
  ["flux", "  app.kubernetes.io/part-of: flux\n  app.kubernetes.io/version: v2.4.0", "2.4.0"],
  ["flux", 'distribution:\n  registry: registry.example\n  version: "2.4.0"', "2.4.0"],
  ["flux", "distribution:\n  version: 2.8.x", "2.8.0"],
  ["flux", "distribution:\n  version: 2.x", undefined],
])("%s in %j is at %s", (name, text, version) => {
  expect(shownVersion(name, [text])).toBe(version);
});
