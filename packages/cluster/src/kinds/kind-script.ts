// A compiled custom kind as plain data, and how to make it run. Nothing here loads the generator.
import * as apimachinery from "@kubekinds/apimachinery/internal";
import type { ValidatorScript } from "@kubekinds/codegen/internal/compile";
import * as crdRuntime from "@kubekinds/crd-runtime";
import type { Issue, Kind } from "@kubekinds/runtime";
import * as runtime from "@kubekinds/runtime/internal";
import type { TypeMeta } from "./registry.js";

export interface KindScript extends ValidatorScript {
  kinds: (TypeMeta & { validator: string; facts: runtime.KindFacts })[];
}

/** One version of a CRD. With no script, the CRD does not serve it. */
export type Compiled = { script?: KindScript | undefined } | { malformed: string };

/** All that compiled validators import. */
const MODULES: Record<string, Record<string, unknown>> = {
  "@kubekinds/apimachinery/internal": apimachinery,
  "@kubekinds/crd-runtime": crdRuntime,
  "@kubekinds/runtime/internal": runtime,
};

export function runScript({ code, imports, kinds }: KindScript): Kind[] {
  const validators: Record<string, runtime.Validator> = {};
  const run = new Function("exports", ...imports.map(([, , localName]) => localName), code);
  run(validators, ...imports.map(([specifier, name]) => MODULES[specifier]?.[name]));
  return kinds.map(({ apiVersion, kind, validator, facts }) => {
    const root: runtime.Validator = (value, report) =>
      runtime.withPrevious(value, report, validators[validator] as runtime.Validator);
    return runtime.defineKindClass(apiVersion, kind, root, facts);
  });
}

/** Stands for a kind whose CRD or schema is unusable: each object of it is told so, and the run goes on. */
export function uncheckable({ apiVersion, kind }: TypeMeta, reason: string): Kind {
  const message = `cannot be checked, because ${reason}`;
  const issue: Issue = { path: [], field: "", code: "unchecked", message, severity: "error", source: "apiserver" };
  return { apiVersion, kind, check: () => [{ ...issue }] };
}

/** `place` says where the CRD is, if it comes from a text. */
export function kindOf(compiled: Compiled, type: TypeMeta, place?: string): Kind | undefined {
  if ("malformed" in compiled)
    return uncheckable(type, `its CRD ${place ? `at ${place} ` : ""}is malformed: ${compiled.malformed}`);
  try {
    return compiled.script && runScript(compiled.script)[0];
  } catch (error) {
    if (!(error instanceof EvalError)) throw error;
    return uncheckable(
      type,
      'compiling its CRD needs eval, which is forbidden here; give a generated class in "kinds"',
    );
  }
}
