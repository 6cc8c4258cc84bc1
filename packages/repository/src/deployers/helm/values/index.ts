import { existsSync } from "node:fs";
import { join } from "node:path";
import type { InputText } from "../../../documents/input-text.js";
import type { OutputIssue } from "../../deployer.js";
import type { SourceFiles } from "../../source-files.js";
import type { ValuesLayer } from "./layers.js";

/** A release that helm has rendered. */
export interface RenderedRelease {
  /** The chart's folder, which `SourceFiles` holds. */
  folder: string;
  /** Every file of the chart and of its subcharts, packed ones too, by its path from the chart's folder, as `charts/redis/values.yaml`. */
  texts: ReadonlyMap<string, string>;
  layers: readonly ValuesLayer[];
  text: string;
  /** Asks helm again, with other layers. Undefined if it then fails. */
  renderWith(layers: readonly ValuesLayer[]): Promise<string | undefined>;
}

/** A template cannot be parsed, so the place is found by the path's keys, each below the one before. */
function lineIn(template: string, kind: string | null, path: readonly (string | number)[]): number {
  const lines = template.split("\n").map((line) => line.replace(/^[\s-]*/, "").replaceAll('"', ""));
  let found = Math.max(
    0,
    lines.findIndex((line) => line.trimEnd() === `kind: ${kind}`),
  );
  for (const key of path.filter((segment) => typeof segment === "string")) {
    const next = lines.findIndex((line, index) => index > found && line.startsWith(`${key}:`));
    if (next === -1) break;
    found = next;
  }
  return found + 1;
}

export async function traceRelease({ folder }: RenderedRelease, sources: SourceFiles): Promise<InputText["trace"]> {
  return (object, path) => {
    // Helm starts each document with the template's path, under the chart's name.
    const template = /^# Source: [^/\n]+\/(.+)$/m.exec(object.view?.document.source.text ?? "")?.[1];
    const file = template && join(folder, template);
    if (!file || !sources.holds(file) || !existsSync(file)) return { file: sources.nameOf(join(folder, "Chart.yaml")) };
    return { file: sources.nameOf(file), line: lineIn(sources.input(file).text, object.reference.kind, path) };
  };
}

export async function unreadValues(_release: RenderedRelease, _sources: SourceFiles): Promise<OutputIssue[]> {
  return [];
}
