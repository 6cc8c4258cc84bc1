import { findProjects } from "./find-projects.js";
import { PROJECTS } from "./projects.js";

/** How to make the command line know a custom kind. It follows "is not a known kind; ". */
export function howToAdd(apiVersion: string, kind: string): string {
  const [name] = findProjects(apiVersion, kind);
  if (name) return `run "kubekinds add ${name}" for the CRDs of ${PROJECTS[name]?.title}`;
  return 'if it is a custom resource, run "kubekinds init" to look for its schema, or supply its CRD with --crd';
}
