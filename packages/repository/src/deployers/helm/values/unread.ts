import type { OutputIssue } from "../../deployer.js";
import type { SourceFiles } from "../../source-files.js";
import type { RenderedRelease } from "./chart.js";

export async function unreadValues(_release: RenderedRelease, _sources: SourceFiles): Promise<OutputIssue[]> {
  return [];
}
