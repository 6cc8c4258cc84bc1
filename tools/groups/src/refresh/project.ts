// The manifest of a third party's project, in tools/groups/projects.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type ApiPackage, InputError } from "@kubekinds/codegen/internal";
import { parse } from "yaml";
import { ROOT } from "../workspace.js";

export interface Project {
  /** The name that documentation uses, such as `Argo Rollouts`. */
  title: string;
  /** Where its CRDs or its OpenAPI file are: `owner/name`, and a path in that repository. */
  repository: string;
  path: string;
  /** Tags or commits, oldest first. What a later one adds is marked `@since`. */
  versions: string[];
  embeddedPods: NonNullable<ApiPackage["embeddedPods"]>;
  /** The group-versions that each npm package holds. Any other in the files is left out. */
  packages: Record<string, string[]>;
  /** For an OpenAPI file: the prefix of the names of each group-version's definitions. */
  definitions?: Record<string, string>;
}

const REQUIRED_KEYS: (keyof Project)[] = ["title", "repository", "path", "versions", "embeddedPods", "packages"];

export function parseProject(text: string, file: string): Project {
  const project: Project = parse(text) ?? {};
  const missing = REQUIRED_KEYS.find((key) => !project[key]);
  if (missing) throw new InputError(`${file} must state its ${missing}`);
  const unknown = Object.keys(project).find((key) => ![...REQUIRED_KEYS, "definitions"].includes(key));
  if (unknown) throw new InputError(`${file} has the unknown key ${unknown}`);
  if (project.embeddedPods !== "complete" && project.embeddedPods !== "patch")
    throw new InputError(`${file}: embeddedPods must be complete or patch`);
  return project;
}

export function readProject(name: string): Project {
  const file = `tools/groups/projects/${name}.yaml`;
  if (!existsSync(join(ROOT, file))) throw new InputError(`write ${file} first; docs/contributing.md shows how`);
  return parseProject(readFileSync(join(ROOT, file), "utf8"), file);
}

/** The name of each group-version's snapshot. In a package that holds several, each is an entry of its own. */
export function groupNamesOf({ packages }: Project): Map<string, string> {
  return new Map(
    Object.entries(packages).flatMap(([packageName, apiVersions]) =>
      apiVersions.map((apiVersion) => [
        apiVersion,
        apiVersions.length === 1 ? packageName : `${packageName}/${apiVersion}`,
      ]),
    ),
  );
}

/** Gives the name of the snapshot that holds one of the project's OpenAPI definitions. */
export function groupOfDefinition(project: Project): (id: string) => string | undefined {
  const groupNames = [...groupNamesOf(project)];
  const namesByPrefix = new Map(groupNames.map(([apiVersion, name]) => [project.definitions?.[apiVersion], name]));
  return (id) => namesByPrefix.get(id.slice(0, id.lastIndexOf(".")));
}
