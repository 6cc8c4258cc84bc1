import { Build } from "@kubekinds/openshift-build/updates";
import { updateTable } from "@kubekinds/testing";

const spec = {
  source: { git: { uri: "https://example.com/web.git" } },
  strategy: { type: "Docker", dockerStrategy: {} },
};

updateTable(Build, { apiVersion: "build.openshift.io/v1", kind: "Build", metadata: { name: "web-1" }, spec }, [
  ["its spec is immutable", {}, { "spec.source.git.ref": "main" }, ["forbidden spec.source.git.ref"]],
  ["but for the push secret", {}, { "spec.output.pushSecret.name": "registry" }, []],
]);
