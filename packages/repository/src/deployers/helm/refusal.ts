// Why helm did not render a release, and the line that a person must edit.

import { valueAt } from "@kubekinds/runtime/internal";
import type { Path } from "@kubekinds/yaml/internal";
import type { Origin } from "../../documents/input-text.js";
import { MASKED } from "../../documents/secrets/mask.js";
import { NotBuilt } from "../deployer.js";
import { scalarsIn } from "../redact.js";
import type { SourceFiles } from "../source-files.js";
import type { Chart } from "./chart.js";
import { HelmError, type Violation, valuesIn } from "./errors.js";
import { filesAmong } from "./template.js";
import { STAND_IN, type UnknownValues } from "./unknown-values.js";
import { chartsOf } from "./values/chart.js";
import { originOfValue, type ReleaseSources, templateOf } from "./values/index.js";
import { storedValuesOf } from "./values/masks.js";
import { ReleaseValues } from "./values/release-values.js";

export interface Attempt extends ReleaseSources {
  chart: Chart;
  unknown: UnknownValues;
  /** What `lookup` could find. Undefined if the release sees no cluster. */
  found: readonly unknown[] | undefined;
  /** Nothing deploys the chart with these values. */
  isSample: boolean;
}

/** The chart's defaults are not enough, which is no fault of the chart's. */
export class LacksValues extends NotBuilt {}

const UNPARSED = /^(?:failed to parse values-(\d+)|cannot load ([\w.]+)):(?:.*? line (\d+):)?/s;
/** One that stands alone is no line of a template. It is masked only if a Secret has that very value. */
const SHORT_NUMBER = /(?<![\w:.-]|line )-?\d{1,3}(?![\w:.])/g;
const MADE_UP = new RegExp(`${STAND_IN}\\w{0,3}`, "gi");

const startsWith = (path: Readonly<Path>, start: Readonly<Path>): boolean =>
  start.every((key, index) => String(key) === String(path[index]));

export class Refusal {
  readonly #error: HelmError;
  readonly #violations: Violation[];
  readonly #charts: ReturnType<typeof chartsOf>;

  constructor(
    stderr: string,
    private readonly attempt: Attempt,
    private readonly sources: SourceFiles,
  ) {
    const charts = chartsOf(attempt.texts);
    this.#charts = charts;
    this.#error = new HelmError(stderr, attempt.chart, (name) => templateOf(name, charts[0]));
    const all = this.#error.violations((name) => charts.find(({ scope }) => scope.at(-1) === name)?.scope ?? []);
    this.#violations = all.sort(
      (a, b) => b.path.length - a.path.length || String(a.path).localeCompare(String(b.path)),
    );
  }

  /** Whether a schema refused nothing but what an unknown value may mend. */
  get blamesStandIns(): boolean {
    return this.#violations.length > 0 && this.#sureViolations().length === 0;
  }

  notBuilt(): NotBuilt {
    const { layers, unknown, found, isSample } = this.attempt;
    const error = this.#error;
    const given = layers.flatMap((layer) => {
      if ("file" in layer) return valuesIn(this.sources.input(layer.file).text);
      return "flag" in layer ? layer.argument.replace(/^[^=]*/, "") : "values" in layer ? scalarsIn(layer.values) : [];
    });
    const secrets = [...given, ...storedValuesOf(found)];
    const keys = this.#violations.flatMap(({ path }) => path.map(String));
    const { setters } = new ReleaseValues(this.attempt, this.sources);
    const ofSecrets = scalarsIn(setters.flatMap(({ isSecret, values }) => (isSecret ? values : [])));
    const masked = error
      .message(secrets, keys)
      .replace(MADE_UP, "…")
      .replace(SHORT_NUMBER, (number) => (ofSecrets.includes(number) ? MASKED : number));
    const message = masked.replace(/\bvalues-(\d+)\b/, (name, index) => {
      const file = filesAmong(layers)[index];
      return file ? this.sources.nameOf(file) : name;
    });
    const isTemplates = this.#violations.length === 0 && (error.isFromValues || /^YAML parse error/.test(error.said));
    if (isTemplates && unknown.paths.length > 0 && (unknown.hasWhole || error.isFromValues))
      return new NotBuilt("unchecked", `${message}; some of its values are not known here, and may mend that`);
    if (isTemplates && error.isFromValues && found && error.followsLookup())
      return new NotBuilt("unchecked", `${message}; if it needs an object of the cluster, give that with --context`);
    if (isSample && error.isFromValues)
      return new LacksValues("unchecked", `${message}; give it defaults, or values in ci/NAME-values.yaml`);
    return new NotBuilt("invalid", message, this.#origin());
  }

  #sureViolations(): Violation[] {
    const mayMend = ({ path, isAboutKey }: Violation): boolean =>
      this.attempt.unknown.paths.some(
        (unknown) => startsWith(path, unknown) || (!isAboutKey && startsWith(unknown, path)),
      );
    const choices = this.#violations.filter(({ isInChoice }) => !isInChoice).filter((each) => !mayMend(each));
    return this.#violations.filter(({ path }) => choices.some((choice) => startsWith(path, choice.path)));
  }

  #origin(): Origin | undefined {
    const { attempt, sources } = this;
    const { said, frames, isFromValues } = this.#error;
    const [violation] = this.#sureViolations();
    if (violation) return originOfValue(attempt, sources, violation.path, violation.isAboutKey);
    const [, index, own, line = 1] = UNPARSED.exec(said) ?? [];
    const broken = index ? filesAmong(attempt.layers)[Number(index)] : own && attempt.fileOf(own);
    if (broken) return { file: sources.nameOf(broken), line: Number(line) };
    const frame = frames.at(-1);
    if (isFromValues) {
      const scope = this.#charts.findLast(({ folder }) => frame?.path.startsWith(folder))?.scope ?? [];
      const values = new ReleaseValues(attempt, sources);
      const paths = this.#error.valuesRead().map((path) => [...scope, ...path]);
      // With no value of the release's at fault, the release is where one is lacking.
      const set = paths
        .flatMap((path) => path.map((_, cut) => path.slice(0, path.length - cut)))
        .find((path) => valueAt(values.given, path) !== undefined);
      const [file] = filesAmong(attempt.layers).slice(-1);
      return set ? values.originOf(set) : (attempt.origin ?? (file ? { file: sources.nameOf(file) } : undefined));
    }
    const template = frame && attempt.fileOf(frame.path);
    return template ? { file: sources.nameOf(template), line: frame.line || 1 } : attempt.origin;
  }
}
