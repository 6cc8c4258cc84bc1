import { PROJECTS } from "./projects.js";

/** The names of the catalogue's projects that may define a kind, the likeliest first. */
export function findProjects(apiVersion: string, kind: string): string[] {
  const [group = ""] = apiVersion.split("/");
  return Object.entries(PROJECTS)
    .filter(([, { groups, kinds }]) => groups.includes(group) && (kinds?.includes(kind) ?? true))
    .map(([name]) => name);
}
