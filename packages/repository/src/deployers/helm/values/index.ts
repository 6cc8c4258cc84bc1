// Tells where the fields of a release's objects were written: in a template, or in the value that it was given.
import { ensure } from "@kubekinds/cluster/internal";
import { valueAt } from "@kubekinds/runtime/internal";
import type { Path } from "@kubekinds/yaml/internal";
import type { InputText, Origin } from "../../../documents/input-text.js";
import type { SourceFiles } from "../../source-files.js";
import { Blame, type Budget } from "./blame.js";
import { type Chart, chartsOf, type ReleaseSources, type RenderedRelease } from "./chart.js";
import { masksOf } from "./masks.js";
import { ReleaseValues } from "./release-values.js";
import { Subject } from "./subject.js";
import { TemplateLines } from "./template-line.js";

export type { ReleaseSources, RenderedRelease } from "./chart.js";
export { unreadValues } from "./unread.js";

/** Warnings come in thousands, so they share one budget, which is not that of any error. */
const MAX_RENDERINGS = { errorsOfRelease: 100, warningsOfRun: 500 };
const warningBudgets: WeakMap<SourceFiles, Budget> = new WeakMap();

/** Helm starts each document with its template's path, in which a subchart has its name or its alias. */
export function templateOf(name: string, top: Chart): string {
  let [chart, rest] = [top, name.split("/").slice(1)];
  while (rest[0] === "charts") {
    const subchart = chart.subcharts.find(({ scope }) => scope.at(-1) === rest[1]);
    if (!subchart) break;
    [chart, rest] = [subchart, rest.slice(2)];
  }
  return chart.folder + rest.join("/");
}

/** It reads the values, and runs helm, only once an issue needs a place. */
export function traceRelease(release: RenderedRelease, sources: SourceFiles): InputText["trace"] {
  const lines = new TemplateLines(release.texts);
  let [top, values]: [Chart?, ReleaseValues?] = [];
  const ofErrors: Budget = { renderings: MAX_RENDERINGS.errorsOfRelease };
  const ofWarnings = ensure(warningBudgets, sources, () => ({ renderings: MAX_RENDERINGS.warningsOfRun }));
  const blames = new Map<Budget, Blame>();
  const valuesOf = (): ReleaseValues => (values ??= new ReleaseValues(release, sources));
  const hasSecrets = !!release.stored?.length || release.layers.some((layer) => "isSecret" in layer && layer.isSecret);
  const masks = hasSecrets && masksOf(release, valuesOf);

  return (object, path) => {
    top ??= chartsOf(release.texts)[0];
    const template = templateOf(object.surroundings?.template ?? "", top);
    const found = lines.find(template, object, path);
    const [file, own] = [found.path, template].map((each) =>
      release.texts.has(each) ? release.fileOf(each) : undefined,
    );
    const chart = release.fileOf("Chart.yaml");
    // An include of someone else's library is at the nearest place that the repository has.
    const place: Origin | undefined = file
      ? { file: sources.nameOf(file), line: found.line }
      : own
        ? { file: sources.nameOf(own), line: lines.find(template, object, []).line }
        : release.origin
          ? { ...release.origin, value: "plain", refine: undefined }
          : chart
            ? { file: sources.nameOf(chart) }
            : undefined;
    const originAt = (field: Path, texts: Path[]): Origin | undefined =>
      place && {
        ...place,
        isForeign: !own,
        ...masks,
        inText: (inner) => originAt([...field, ...inner], [...texts, field]),
        async refine(fault) {
          const budget = fault.isWarning ? ofWarnings : ofErrors;
          if (budget.renderings <= 0) return undefined;
          const blame = ensure(blames, budget, () => new Blame(release, valuesOf(), budget));
          return blame.originOf(new Subject(object, texts), field, fault, file !== undefined);
        },
      };
    return originAt(path, []);
  };
}

/** The last layer that sets the value, or else the nearest one above it. An index may be given as a string. */
export function originOfValue(
  release: ReleaseSources,
  sources: SourceFiles,
  path: Readonly<Path>,
  atKey?: boolean,
): Origin | undefined {
  const values = new ReleaseValues(release, sources);
  const found: Path = [];
  for (const key of path) {
    const parent = valueAt(values.merged, found);
    if (valueAt(parent, [key]) === undefined) break;
    found.push(Array.isArray(parent) ? Number(key) : key);
  }
  // A subchart sees the globals of the charts above it as its own.
  const global = path.indexOf("global");
  const inherited = global > 0 && valueAt(values.merged, path.slice(global)) !== undefined;
  if (inherited) return originOfValue(release, sources, path.slice(global), atKey);
  return (found.length > 0 ? values.originOf(found, atKey) : undefined) ?? release.origin;
}
