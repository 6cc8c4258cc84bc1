// Gives each issue of a root its place in the report: the object that asks for the root, or an entry of its own.
import { dirname, relative, sep } from "node:path";
import { addTo, ensure } from "@kubekinds/cluster/internal";
import { type InputText, type Origin, type RootIssue, rootEntry, valueBehind } from "../documents/input-text.js";
import type { Manifest } from "../documents/manifest.js";
import type { OutputIssue } from "./deployer.js";
import { maskedLike, masksOfAsk } from "./inherited-masks.js";
import { lineOfOrigin } from "./known-objects.js";
import { deployerOfFile } from "./list.js";
import type { Asked } from "./root-tree.js";
import type { SourceFiles } from "./source-files.js";

const placeOf = ({ line, source, path }: Manifest): string => `${line}:${source?.column}:${path}`;

function failureOf({ root, built }: Asked): OutputIssue[] {
  if (!built?.failure) return [];
  const { verdict, message, place: origin } = built.failure;
  const code = verdict === "invalid" ? verdict : "unchecked";
  const needs = verdict === "fetch" || verdict === "plugins" ? verdict : undefined;
  const rest = root.files.size > 0 ? ", so its files are checked as they stand" : "";
  return [{ code, needs, message: `${root.name} was not built${rest}: ${message}`, severity: "error", origin }];
}

const UNSETTLED = "depends on objects that change each time they are rendered, so what it deploys is not known";

function unsettled({ root, ask }: Asked): OutputIssue[] {
  return ask.answer?.view.isStale()
    ? [{ code: "unchecked", severity: "error", message: `${root.name} ${UNSETTLED}` }]
    : [];
}

/** A chart may have written the object that asks for the root. What is unchecked is reported on that object. */
async function editableOrigin({ origin, code, severity }: OutputIssue): Promise<Origin | undefined> {
  if (code === "unchecked") return origin;
  const fault = { lacksQuotes: false, isUnknownField: !!origin?.atKey, isWarning: severity === "warning" };
  return (await valueBehind(origin, fault)) ?? origin;
}

export class RootIssues {
  readonly #onObjects: Map<InputText, Map<string, RootIssue[]>> = new Map();
  /** Many roots may have one fault in a file that they share. */
  readonly #entered: Set<string> = new Set();

  constructor(
    private readonly sources: SourceFiles,
    private readonly isAllBuilt: boolean,
  ) {}

  /** The entries for those of its issues that are on no object. */
  async add(asked: Asked): Promise<InputText[]> {
    const entries: InputText[] = [];
    const parent = masksOfAsk(asked.ask);
    for (const { isMoot, ...issue } of [...failureOf(asked), ...unsettled(asked), ...(asked.built?.issues ?? [])]) {
      if (isMoot?.(this.isAllBuilt)) continue;
      const origin = await editableOrigin(issue);
      const message = parent?.redact?.(issue.message) ?? issue.message;
      entries.push(...this.#place({ ...issue, message, origin: maskedLike(parent, origin) }, asked));
    }
    return entries;
  }

  /** The text, with the issues on its objects. */
  mark(text: InputText): InputText {
    const issues = this.#onObjects.get(text);
    return issues ? { ...text, rootIssuesOf: (manifest) => issues.get(placeOf(manifest)) } : text;
  }

  #place({ origin, ...rest }: OutputIssue, { ask: { manifest, known } }: Asked): InputText[] {
    const { sources } = this;
    const place = origin && lineOfOrigin(origin, sources);
    const issue: RootIssue = { ...rest, line: place?.line ?? 1, origin };
    const isUnchecked = issue.code === "unchecked";
    // An ignore accepts what is unchecked by the kind and the name of what asks for it.
    if (manifest && (isUnchecked || !place)) {
      if (place) issue.message += ` (${sources.nameOf(place.file)}:${place.line})`;
      const byPlace = ensure(this.#onObjects, manifest.input, () => new Map<string, RootIssue[]>());
      if (!byPlace.get(placeOf(manifest))?.some(({ message }) => message === issue.message))
        addTo(byPlace, placeOf(manifest), issue);
      return [];
    }
    const folder = relative(sources.topOf(known.file), dirname(known.file)).replaceAll(sep, "/") || ".";
    if (isUnchecked && issue.severity === "error")
      issue.root = { kind: deployerOfFile(sources.input(known.file))?.file?.kind ?? null, name: folder };
    const file = sources.nameOf(place?.file ?? known.file);
    const key = JSON.stringify([file, issue.line, issue.message]);
    return this.#entered.has(key) || !this.#entered.add(key) ? [] : [rootEntry(file, issue)];
  }
}
