// The server reads the result of a strategic merge patch with DefaultUnstructuredConverter, which casts an integer that
// is too large for its field instead of refusing it. So a later client-side apply stores some other number.
import { applyRepairs, type Repair, valueAt } from "@kubekinds/runtime/internal";
import type { CheckOptions, Issue } from "../issue.js";
import { decodingFaults, read } from "./stored-form.js";
import type { DefinedKind } from "./strategy.js";

/** A value past 64 bits first becomes the least int64, for which this takes one with the same low 32 bits. */
function wrapped(value: number | bigint, bits: number): number {
  const whole = BigInt(value);
  return Number(BigInt.asIntN(bits, BigInt.asIntN(64, whole) === whole ? whole : -(2n ** 63n) + 2n ** 32n));
}

/** The manifest as the server would read it, with an issue for each cast. Undefined unless all its faults are such. */
export function withWrappedIntegers(
  kind: DefinedKind,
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
      message: `${fault.message}; client-side apply would store another number`,
      source: "controller",
    }),
  );
  return { manifest: applyRepairs(manifest, repairs), issues };
}
