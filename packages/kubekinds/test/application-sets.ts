import { loadYaml } from "@kubekinds/yaml";
import { configMap, runCli } from "./run-cli.js";

export const REPOSITORY = "https://git.example.test/shop.git";
export const APP = { "app/a.yaml": configMap("a") };

/** Its name is at line 7, and `spec` starts at line 13. */
export const applicationSet = (name, spec, metadata = "") => `apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: shop, namespace: argocd}
spec:
  template:
    metadata:
      name: '${name}'
      ${metadata}
    spec:
      project: default
      source: {repoURL: "${REPOSITORY}", path: app}
      destination: {name: in-cluster, namespace: shop}
${spec.replace(/^(?=.)/gm, "  ")}
`;

/** What `render` makes of set.yaml. `issues` has a line for each. */
export async function generated(files, ...flags) {
  const args = ["render", "-o", "json", "--ignore-unknown-kinds", ...flags, "set.yaml"];
  const { status, stdout, stderr } = await runCli(args, { ...APP, ...files });
  const { resources } = JSON.parse(/^\{$.*^\}$|^\{[^\n]*\}$/ms.exec(stderr)[0]);
  const all = resources.flatMap(({ file, issues }) => issues.map((issue) => ({ file, ...issue })));
  const applications = loadYaml(stdout).filter(({ kind }) => kind === "Application");
  return {
    status,
    output: stdout + stderr,
    applications,
    names: applications.map(({ metadata }) => metadata.name),
    issues: all.map(({ file, line, severity, code }) => `${file}:${line} ${severity} ${code}`),
    messages: all.map(({ message }) => message).join("\n"),
  };
}
