// An object's namespace is often written in what deploys it, and that is the line to edit.
import type { InputText, Origin } from "../documents/input-text.js";

/** For the objects that name no namespace, and those that name `templated`, which a chart gets from its release. */
export function tracingNamespace(
  trace: InputText["trace"],
  origin: Origin | undefined,
  templated?: string,
): NonNullable<InputText["trace"]> {
  return (manifest, path, atKey) => {
    const own = trace?.(manifest, path, atKey);
    const { namespace } = manifest.reference;
    if (!origin || path.join() !== "metadata,namespace" || (namespace && namespace !== templated)) return own;
    // One of a chart's values may have put it there all the same.
    return {
      ...origin,
      value: "plain",
      refine: namespace ? own?.refine : undefined,
      redact: own?.redact,
      redactName: own?.redactName,
    };
  };
}
