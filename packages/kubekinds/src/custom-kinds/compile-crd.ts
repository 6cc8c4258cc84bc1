import type { Issue, Kind } from "@kubekinds/runtime";

/** A CRD's kinds, or what is malformed in it. The generator is loaded when it is first needed. */
export async function compileCrd(crd: unknown): Promise<Kind[] | string> {
  const [{ compileCrds }, { InputError }] = await Promise.all([
    import("../crd.js"),
    import("@kubekinds/codegen/internal"),
  ]);
  try {
    return await compileCrds([crd]);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return error.message.replace(/^document 1[:,] /, "");
  }
}

/** Stands for a kind whose CRD or schema is unusable: each object of it is told so, and the run goes on. */
export function uncheckable(apiVersion: string, kind: string, reason: string): Kind {
  const message = `cannot be checked, because ${reason}`;
  const issue: Issue = { path: [], field: "", code: "unchecked", message, severity: "error", source: "apiserver" };
  return { apiVersion, kind, check: () => [issue] };
}
