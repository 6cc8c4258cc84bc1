import { applyRepairs, type Fields, type Repair, type RuleContext, valueAt } from "@kubekinds/runtime/internal";
import type { CheckOptions, Issue } from "../issue.js";
import { goJson } from "./go-json.js";
import { annotated, annotationsSize, MAX_ANNOTATIONS_SIZE } from "./last-applied.js";
import { decodingFaults, read } from "./stored-form.js";
import { StrategicMerge } from "./strategic-merge.js";
import type { KindWithFacts, Strategy } from "./strategy.js";
import { UNTYPED } from "./structure.js";
import { threeWayPatch, type Versions } from "./three-way-patch.js";

/** kubectl keeps the whole manifest in an annotation, and an object's annotations are limited in size. */
export function checkLastAppliedSize(kind: KindWithFacts, manifest: Fields, context: RuleContext): void {
  // The copy always has a map of the other annotations.
  const recorded = annotated(manifest);
  if (kind.namespaced) recorded.metadata.namespace ||= "default";
  const size = annotationsSize(annotated(recorded, `${goJson(recorded)}\n`));
  if (size <= MAX_ANNOTATIONS_SIZE) return;
  const message = `would have ${size} bytes with the copy of the manifest that client-side apply adds, but may have ${MAX_ANNOTATIONS_SIZE}; use kubectl apply --server-side`;
  context.error("too-long", "metadata.annotations", message);
}

/** The object that the server goes on to validate. kubectl knows no merge keys of a custom resource. */
export function afterClientSideApply(strategy: Strategy, { original, modified, current }: Versions<Fields>): unknown {
  const structure = strategy.custom ? UNTYPED : strategy.structure;
  const patch = threeWayPatch(structure, { original, modified: annotated(modified), current });
  return new StrategicMerge().merge(structure, current, patch);
}

// The server reads the result of a strategic merge patch or a server-side apply with DefaultUnstructuredConverter, which
// casts an integer that is too large for its field instead of refusing it. So it stores some other number.

/** A value past 64 bits first becomes the least int64, for which this takes one with the same low 32 bits. */
function wrapped(value: number | bigint, bits: number): number {
  const whole = BigInt(value);
  return Number(BigInt.asIntN(bits, BigInt.asIntN(64, whole) === whole ? whole : -(2n ** 63n) + 2n ** 32n));
}

/** The manifest as the server would read it, with an issue for each cast. Undefined unless all its faults are such. */
export function withWrappedIntegers(
  kind: KindWithFacts,
  manifest: unknown,
  faults: Issue[],
  options: CheckOptions,
): { manifest: unknown; issues: Issue[] } | undefined {
  if (faults.length === 0 || !faults.every(({ rule }) => rule === "integer")) return undefined;
  // An int-or-string has a decoder of its own, which does refuse. It is known by also taking a string.
  const asStrings = applyRepairs(
    manifest,
    faults.map(({ path }): Repair => [path, ""]),
  );
  if (decodingFaults(read(kind, asStrings, options).issues).length < faults.length) return undefined;
  const repairs = faults.map(
    ({ path, params }): Repair => [path, wrapped(valueAt(manifest, path) as number, params?.bits as number)],
  );
  const issues = faults.map(
    (fault): Issue => ({
      ...fault,
      message: `${fault.message}; the apply would store another number`,
      source: "controller",
    }),
  );
  return { manifest: applyRepairs(manifest, repairs), issues };
}
