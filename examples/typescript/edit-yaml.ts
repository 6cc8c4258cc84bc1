// Loads YAML, changes it with the help of the types, and checks the result for an older cluster.
import { readFileSync } from "node:fs";
import { Deployment } from "@kubekinds/apps-v1";
import { loadYaml, toYaml } from "@kubekinds/yaml";
import { check } from "kubekinds";

const objects = loadYaml(readFileSync(new URL("../manifests/web.yaml", import.meta.url), "utf8"));

for (const { spec } of objects.filter(Deployment.is)) {
  for (const container of spec?.template.spec?.containers ?? []) {
    container.securityContext = { allowPrivilegeEscalation: false, readOnlyRootFilesystem: true };
  }
}

const issues = objects.flatMap((object) => check(object, { kubernetesVersion: "1.31" }));
for (const { severity, field, message } of issues) console.error(`${severity} at ${field}: ${message}`);
if (issues.some(({ severity }) => severity === "error")) process.exitCode = 1;
else process.stdout.write(toYaml(objects));
