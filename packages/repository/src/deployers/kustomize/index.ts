// Builds a folder with kustomize: as a root of its own, or for a deployer that first edits its kustomization.
import { dirname } from "node:path";
import { textAt } from "@kubekinds/cluster/internal";
import { type Deployer, NotBuilt, type RenderOptions, type Root } from "../deployer.js";
import type { SourceFiles } from "../source-files.js";
import { build, refuseObstacles } from "./build.js";
import { KustomizeCopy } from "./copy.js";
import { type Download, download } from "./remote.js";
import type { KustomizeRequest } from "./request.js";

export { postRender } from "./post-render.js";
export type { KustomizeRequest };

/** A server could otherwise answer with ever new bases. */
const MAX_DOWNLOADS = 500;

/** The caller names the root, and says how its objects are sent. */
export function kustomizeRoot(
  request: KustomizeRequest,
  sources: SourceFiles,
  options: RenderOptions,
): Omit<Root, "name"> {
  const downloads = new Map<string, Download>();
  const first = new KustomizeCopy(request, sources, downloads);
  const { files } = first;
  return {
    files,
    async build() {
      let copy = first;
      // What a remote base names is known only once it is here.
      for (refuseObstacles(copy, options); copy.wanted.size > 0; refuseObstacles(copy, options)) {
        for (const [key, { named, ...remote }] of copy.wanted) {
          const stop = ({ verdict, message }: Pick<NotBuilt, "verdict" | "message">): never => {
            throw new NotBuilt(verdict, message, named.originOf([]));
          };
          if (downloads.size >= MAX_DOWNLOADS)
            stop({ verdict: "invalid", message: `it has over ${MAX_DOWNLOADS} remote bases and files` });
          const found = await download(remote, options.remotes).catch((error) =>
            error instanceof NotBuilt ? stop(error) : Promise.reject(error),
          );
          downloads.set(key, found);
        }
        copy = new KustomizeCopy(request, sources, downloads);
      }
      const { output } = await build(copy, options);
      for (const file of copy.files) files.add(file);
      return output;
    },
  };
}

export const deployer: Deployer =
  (sources, options) =>
  ({ file }) => {
    const value = sources.documents(file)[0]?.value;
    // Flux's kind of the same name is often kept in a file of this name.
    if (textAt(value, "kind") === "Component" || textAt(value, "apiVersion")?.includes(".fluxcd.io/")) return [];
    return [{ ...kustomizeRoot({ folder: dirname(file) }, sources, options), name: dirname(sources.nameOf(file)) }];
  };
