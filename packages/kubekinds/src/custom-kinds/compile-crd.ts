import type { Issue, Kind } from "@kubekinds/runtime";
import { type Fields, isObject } from "@kubekinds/runtime/internal";
import type { KindScript } from "./kind-script.js";

export type Compiled = { script: KindScript } | { malformed: string } | { served: string[] };

function versionsOf({ spec }: Fields): unknown[] {
  return isObject(spec) && Array.isArray(spec.versions) ? spec.versions : [];
}

export function servedVersions(crd: Fields): string[] {
  return versionsOf(crd).flatMap((version) => (isObject(version) && version.served ? String(version.name) : []));
}

/** One version of a CRD, or else those that it does serve. The generator is loaded when it is first needed. */
export async function compileVersion(crd: Fields, name: string): Promise<Compiled> {
  const { InputError, scriptsOf } = await import("./crd-scripts.js");
  const versions = versionsOf(crd).map((version) =>
    isObject(version) && version.name !== name ? { served: false } : version,
  );
  try {
    const narrowed = versions.length > 0 ? { ...crd, spec: { ...(crd.spec as Fields), versions } } : crd;
    // The pipeline unpacks a list, and checks only its items.
    const [script] = scriptsOf([narrowed], { lists: false });
    return script ? { script } : { served: servedVersions(crd) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { malformed: error.message.replace(/^document 1[:,] /, "") };
  }
}

/** Stands for a kind whose CRD or schema is unusable: each object of it is told so, and the run goes on. */
export function uncheckable(apiVersion: string, kind: string, reason: string): Kind {
  const message = `cannot be checked, because ${reason}`;
  const issue: Issue = { path: [], field: "", code: "unchecked", message, severity: "error", source: "apiserver" };
  return { apiVersion, kind, check: () => [issue] };
}
