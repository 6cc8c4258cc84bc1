// What an argument of `kubekinds add`, such as cert-manager@1.20.0, asks for.

import { UsageError } from "@kubekinds/repository/internal";
import type { ChartReference } from "@kubekinds/repository/internal/deployers";
import {
  type Lock,
  type Pointer,
  PROJECT_NAME,
  PROJECTS,
  PUBLIC_SCHEMAS,
  tagOf,
} from "@kubekinds/repository/internal/lock";
import { didYouMean, nearest, ownValue } from "@kubekinds/runtime/internal";

export interface AddRequest {
  name: string;
  /** Absent if the lock already has what is asked for. */
  fetch?: { pointer: Pointer; tag: string; ownPaths: string[] | undefined };
}

/** What --repository and --path say. */
export interface Overrides {
  repository?: string | undefined;
  paths?: string[] | undefined;
}

function unknownProject(name: string): UsageError {
  const byGroup = Object.keys(PROJECTS).find((other) => PROJECTS[other]?.groups.includes(name));
  const byPart = Object.keys(PROJECTS).find((other) => other.includes(name));
  const advice = didYouMean(byGroup ?? nearest(name, Object.keys(PROJECTS)) ?? byPart);
  return new UsageError(
    `the catalogue has no project ${JSON.stringify(name)}${advice || "; see kubekinds add --list, or give --repository and --path"}`,
  );
}

export function isChart(argument: string): boolean {
  return argument.includes("://");
}

/** Such as `oci://registry.example/charts/web@1.2.3`: a repository, the chart's name, and any version, range or digest. */
export function readChart(argument: string): ChartReference {
  const [, repository, name, asked] = /^((?:oci|https?):\/\/[^@?]+)\/(\w[\w.-]*)(?:[@:]([^/]+))?$/.exec(argument) ?? [];
  if (!repository || !name)
    throw new UsageError(
      "a chart is named as oci://HOST/PATH/NAME@VERSION or https://HOST/PATH/NAME@VERSION, with no credentials",
    );
  return { repository, name, ...(asked?.startsWith("sha256:") ? { digest: asked } : { version: asked }) };
}

export function readRequest(argument: string, overrides: Overrides, { projects }: Lock): AddRequest {
  const [name = "", version] = argument.split(/@(.*)/s);
  const project = ownValue(PROJECTS, name);
  const [locked] = ownValue(projects, name) ?? [];
  const isOverridden = overrides.repository !== undefined || overrides.paths !== undefined;
  const tag = version === undefined ? (locked?.tag ?? project?.tag) : tagOf(version, project?.tag ?? locked?.tag);
  if (locked && tag === locked.tag && !isOverridden) return { name };

  const repository = overrides.repository ?? locked?.repository ?? project?.repository;
  const ownPaths = overrides.paths ?? locked?.paths;
  const paths = ownPaths ?? project?.paths;
  if (name === PUBLIC_SCHEMAS)
    throw new UsageError(`${name} has no versions; remove its entry from the lock, and run kubekinds init`);
  if (!repository) throw unknownProject(name);
  if (!PROJECT_NAME.test(name))
    throw new UsageError(`a project's name has lower-case letters, digits and hyphens, unlike "${name}"`);
  if (/^https?:\/\/[^/]*@/i.test(repository))
    throw new UsageError("--repository has credentials, which the lock would publish; give them to git instead");
  if (!paths) throw new UsageError(`say with --path where the CRDs of ${name} are in its repository`);
  if (!tag) throw new UsageError(`say which tag of ${name} to take, as in ${name}@v1.0.0`);
  const pointer = {
    repository,
    paths,
    groups: ownPaths ? undefined : project?.groups,
    components: project?.components,
  };
  return { name, fetch: { pointer, tag, ownPaths } };
}
