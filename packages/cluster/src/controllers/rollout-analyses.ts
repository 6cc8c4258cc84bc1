// What Argo Rollouts refuses when it merges the templates of one analysis (ValidateAnalysisTemplatesWithType).
import { type Fields, type PathSegment, show } from "@kubekinds/runtime/internal";
import { type Match, objectsAt, textsAt } from "../field-patterns.js";
import { controllerError, type Finding, type Place } from "../finding.js";
import { describeMember, type Identity } from "../store/identity.js";
import { type Member, readNamedObject } from "../store/member.js";
import type { Store } from "../store/store.js";

/** It runs beside the steps until they end, so its metrics need no end of their own. */
const BACKGROUND = "spec.strategy.canary.analysis";

export const ROLLOUT_ANALYSES: readonly string[] = [
  BACKGROUND,
  "spec.strategy.canary.steps.*.analysis",
  "spec.strategy.blueGreen.prePromotionAnalysis",
  "spec.strategy.blueGreen.postPromotionAnalysis",
];

interface Template {
  member: Member;
  object: Fields;
}

/** An entry of one of a template's lists. */
interface Entry extends Place {
  value: Fields;
}

type Refuse = (fault: string, place: Place) => void;

export function analysisTemplateKind({ clusterScope }: Fields): string {
  return clusterScope === true ? "ClusterAnalysisTemplate.argoproj.io" : "AnalysisTemplate.argoproj.io";
}

/** Each template once, with those that it includes. `complete` is false if one is not at hand. */
function templatesOf(analysis: Fields, namespace: string, store: Store): { found: Template[]; complete: boolean } {
  const found = new Map<Member, Template>();
  const references = objectsAt(analysis, "templates.*");
  let complete = true;
  for (const { value } of references) {
    const identity: Identity = {
      groupKind: analysisTemplateKind(value),
      namespace: value.clusterScope === true ? "" : namespace,
      name: String(value.templateName),
    };
    const member = store.find(identity);
    if (!member) complete = false;
    if (!member || found.has(member)) continue;
    const object = readNamedObject(member);
    found.set(member, { member, object });
    for (const included of objectsAt(object, "spec.templates.*")) references.push(included);
  }
  return { found: [...found.values()], complete };
}

function entriesOf(templates: readonly Template[], list: string): Entry[] {
  return templates.flatMap(({ member, object }) =>
    objectsAt(object, `spec.${list}.*`).map((match) => ({ ...match, member })),
  );
}

function refuseRepeats(entries: readonly Entry[], field: string, noun: string, refuse: Refuse, given?: Match[]): void {
  const seen = new Set(given?.map(({ value }) => value));
  for (const entry of entries) {
    const name = entry.value[field];
    if (seen.has(name)) refuse(`repeats the ${noun} ${show(name)} in one analysis`, entry);
    seen.add(name);
  }
}

function verifyArguments(analysis: Fields, args: readonly Entry[], complete: boolean, refuse: Refuse): void {
  const passed = new Set<unknown>(textsAt(analysis, "args.*.name").map(({ value }) => value));
  // The first entry with a value stands. Until there is one, each entry takes the place of the last (flattenArgs).
  const merged = new Map<unknown, Entry>();
  for (const entry of args) {
    const { name, value } = entry.value;
    const earlier = merged.get(name)?.value.value;
    if (earlier == null) merged.set(name, entry);
    else if (value != null && value !== earlier) refuse(`gives the argument ${show(name)} a second value`, entry);
  }
  for (const [name, entry] of complete ? merged : []) {
    if (entry.value.value == null && entry.value.valueFrom == null && !passed.has(name)) {
      refuse(`needs a value for its argument ${show(name)}; add it to args`, entry);
    }
  }
}

/** Mirrors EffectiveCount. A count that is an argument is known only from the template's own value for it. */
function runsForever({ count, interval }: Fields, args: readonly Entry[]): boolean {
  if (!interval) return false;
  const argument = /^\{\{\s*args\.([^{}]*?)\s*\}\}$/.exec(String(count))?.[1];
  const written = argument === undefined ? count : args.find(({ value }) => value.name === argument)?.value.value;
  return !/^[+-]?0*[1-9]\d*$/.test(String(written));
}

function verifyAnalysis(
  pattern: string,
  { value: analysis, path }: Match<Fields>,
  rollout: Member,
  store: Store,
): Finding[] {
  const findings: Finding[] = [];
  const refuse: Refuse = (fault, { member, path: own }) => {
    const at: PathSegment[] = [...path, "templates"];
    findings.push(controllerError("invalid", at, `${describeMember(member)} ${fault}`, { member, path: own }));
  };
  const { found, complete } = templatesOf(analysis, rollout.namespace, store);
  refuseRepeats(entriesOf(found, "metrics"), "name", "metric", refuse);
  for (const list of ["dryRun", "measurementRetention"]) {
    refuseRepeats(
      entriesOf(found, list),
      "metricName",
      `${list} entry`,
      refuse,
      textsAt(analysis, `${list}.*.metricName`),
    );
  }
  verifyArguments(analysis, entriesOf(found, "args"), complete, refuse);
  for (const template of pattern === BACKGROUND ? [] : found) {
    const args = entriesOf([template], "args");
    for (const metric of entriesOf([template], "metrics")) {
      if (!runsForever(metric.value, args)) continue;
      const fault = `has an interval and no count of its own for the metric ${show(metric.value.name)}`;
      refuse(`${fault}, so it would never end; only a background analysis may run on`, metric);
    }
  }
  return findings;
}

export function findAnalysisFaults(member: Member, rollout: Fields, store: Store): Finding[] {
  return ROLLOUT_ANALYSES.flatMap((pattern) =>
    objectsAt(rollout, pattern).flatMap((analysis) => verifyAnalysis(pattern, analysis, member, store)),
  );
}
