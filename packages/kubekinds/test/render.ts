import { validateJson } from "./run-cli.js";

export const deployment = (name, container = "image: nginx") => `apiVersion: apps/v1
kind: Deployment
metadata:
  name: ${name}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
      - name: web
        ${container}
`;

export const flux = (name, spec) => `apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: ${name}, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
${spec.replace(/^(?=.)/gm, "  ")}
`;

/** `issues` has a line for each, but for those of Flux's own kinds, which are not known here. */
export async function render(files, ...flags) {
  const { status, resources } = await validateJson(["--render", "--ignore-unknown-kinds", ...flags, "."], files);
  const issues = resources.flatMap((resource) =>
    resource.issues.map(
      ({ file = resource.file, line, severity, field, code }) => `${file}:${line} ${severity} ${field || code}`,
    ),
  );
  const messages = resources.flatMap((resource) => resource.issues.map(({ message }) => message)).join("\n");
  const rendered = resources
    .filter(({ root, status }) => root && status !== "skipped")
    .map(({ root, namespace, name }) => `${root}: ${namespace ? `${namespace}/` : ""}${name}`);
  return { status, issues, messages, rendered };
}
