import { NotBuilt, type Remotes } from "@kubekinds/repository/internal/deployers";
import type { Settings } from "../options/settings.js";

/** One for the whole run, with its earlier manifests and its context. */
export function remotesOf(_settings: Settings): Remotes {
  const refuse = (what: string) => () => Promise.reject(new NotBuilt("fetch", `it downloads ${what}`));
  return { chart: refuse("a chart"), tree: refuse("a repository"), file: refuse("a file") };
}
