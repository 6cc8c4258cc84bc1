// Finds a chart and its files of values in a source.
import { existsSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import type { Origin } from "../../documents/input-text.js";
import { unpackChart, writeFolder } from "../../remotes/archives.js";
import { NotBuilt } from "../deployer.js";
import type { ChartFolder } from "../helm/chart-files.js";
import type { Named } from "./chart.js";
import { lacksOf } from "./ignore-rules.js";
import { type Context, type Location, pathIn, verdictOnMissing } from "./sources.js";

/**
 * The file below `top`, or nothing for an optional one that is not there.
 *
 * @throws {NotBuilt}
 */
export function fileIn(
  top: string,
  { path, location, origin, isOptional }: Named,
  what: string,
  { sources }: Context,
): string[] {
  const file = pathIn(top, path);
  const isThere = sources.holds(file, top) && existsSync(file);
  const fault = isThere
    ? location && lacksOf(top, location.source, sources)(join(top, posix.join("/", path)))
    : `is not in its ${location ? "source" : "chart"}`;
  if (fault && !isOptional)
    throw new NotBuilt(location ? verdictOnMissing(location) : "invalid", `${what} ${fault}`, origin);
  return fault ? [] : [file];
}

export const isPacked = ({ path }: Location): boolean => path.endsWith(".tgz");

/** @throws {NotBuilt} */
export function folderIn(top: string, location: Location, origin: Origin | undefined, context: Context): ChartFolder {
  const path = join(location.path, "Chart.yaml");
  const [file = ""] = fileIn(top, { path, location, origin }, `the chart ${dirname(path)}`, context);
  return { path: dirname(file), isUnpacked: false };
}

/** @throws {NotBuilt} */
export async function unpackedIn(
  top: string,
  location: Location,
  origin: Origin | undefined,
  context: Context,
): Promise<ChartFolder> {
  const title = `the chart ${location.path}`;
  const [file = ""] = fileIn(top, { path: location.path, location, origin }, title, context);
  const files = await unpackChart(context.sources.bytes(file)).catch((error: Error) => {
    throw new NotBuilt("invalid", `${title} cannot be read: ${error.message}`, origin);
  });
  return { path: writeFolder(files, context.sources.nameOf(file), false).top, isUnpacked: true };
}
