export interface Repository {
  type: "git";
  url: string;
  directory?: string;
}

/**
 * The repository whose workflow is running, if one is. npm refuses provenance for a package whose `repository` is any
 * other, so the manifests name none and a fork can publish as it is.
 */
export function workflowRepository(directory?: string): Repository | undefined {
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: name } = process.env;
  if (!server || !name) return undefined;
  return { type: "git", url: `git+${server}/${name}.git`, ...(directory && { directory }) };
}
