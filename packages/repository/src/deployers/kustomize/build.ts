// Builds a copy that has all its files.
import { inScratchFolder } from "../../programs.js";
import type { Output, RenderOptions } from "../deployer.js";
import { printerOf, renderCharts } from "./charts.js";
import type { KustomizeCopy } from "./copy.js";
import { explain } from "./failure.js";
import { IGNORED_CONTENT } from "./generator-files.js";
import { type Resource, replay } from "./replay.js";
import { Workspace, writeFiles } from "./run.js";
import { traceKustomize } from "./trace.js";

/** @throws {NotBuilt} */
export function refuseObstacles({ obstacles }: KustomizeCopy, options: RenderOptions): void {
  const obstacle = obstacles.find(({ verdict }) => verdict !== "plugins") ?? (!options.plugins && obstacles[0]);
  if (obstacle) throw obstacle;
}

/** `given` has the texts that helm rendered beforehand. */
export async function build(
  copy: KustomizeCopy,
  options: RenderOptions,
  given: readonly string[] = [],
): Promise<{ output: Output; resources(): Resource[] }> {
  const releases = await renderCharts(copy, options);
  const rendered = [...releases.values()].flatMap((outputs) => [...outputs.values()]);
  const text = await inScratchFolder(async (scratch) => {
    const workspace = new Workspace(copy, scratch);
    for (const [{ path }, outputs] of releases) writeFiles(workspace.pathOf(path), printerOf(outputs));
    await workspace.write();
    const { text, error } = await workspace.run();
    if (error === undefined) return text;
    throw await explain(error, workspace, [...given, ...rendered.map((each) => each.text)]);
  });
  const resources = (): Resource[] => replay(copy, releases);
  const standIn = [...copy.entries.values()].some(({ generator }) => generator) ? IGNORED_CONTENT : undefined;
  const issues = rendered.flatMap((each) => each.issues ?? []);
  return { output: { text, standIn, issues, trace: traceKustomize(resources, copy) }, resources };
}
