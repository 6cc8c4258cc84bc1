import type { TypeMeta } from "@kubekinds/cluster/internal";
import { findProjects, PROJECTS } from "@kubekinds/repository/internal/lock";

/** How to make the command line know a custom kind. It follows "is not a known kind; ". */
export function howToAdd({ apiVersion, kind }: TypeMeta, others: readonly TypeMeta[]): string {
  const [name] = findProjects(apiVersion, kind);
  if (name && others.some((other) => findProjects(other.apiVersion, other.kind)[0] === name))
    return `the CRDs at hand for its group lack it. If another version has it, run "kubekinds add ${name}@VERSION"`;
  if (name) return `run "kubekinds add ${name}" for the CRDs of ${PROJECTS[name]?.title}`;
  return 'if it is a custom resource, run "kubekinds init" to look for its schema, or supply its CRD with --crd';
}
