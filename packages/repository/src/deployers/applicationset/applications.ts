// Makes an Application of a template and one set of parameters, and says why the controller would not create it.
import {
  didYouMean,
  formatField,
  isDnsSubdomain,
  isLabelValue,
  isQualifiedName,
  nearest,
} from "@kubekinds/runtime/internal";
import type { Path } from "@kubekinds/yaml/internal";
import { normalized, type Source, TYPES } from "../argocd/source.js";
import type { Generation } from "./generation.js";
import { at, type Dict, entriesOf, isEmpty, placeOf, put, toPlain, type Value } from "./go-template/values.js";
import { APPLICATION, decode, type OnUnknown } from "./shapes.js";
import { withPatch } from "./template-patch.js";

const FINALIZER = "resources-finalizer.argocd.argoproj.io";
/** A patch may have these, and the controller makes no use of them. */
const UNUSED = /^(?:apiVersion|kind|operation|status)$/;

/** The controller leaves the options of `sources` as they are. */
function dropIdleOptions(spec: Dict): void {
  const source = spec.has("sources") ? undefined : (spec.get("source") as Dict | undefined);
  const kept = normalized(toPlain(source ?? new Map()) as Source);
  for (const type of TYPES) if (!kept[type]) source?.delete(type);
  if (isEmpty(spec.get("syncPolicy"))) spec.delete("syncPolicy");
}

export async function applicationOf(template: Dict, parameters: Dict, generation: Generation): Promise<Dict> {
  const { spec, substitution, report } = generation;
  // With no parameters, the template is taken as it stands.
  const application = decode(
    parameters.size > 0 ? await substitution.deep(template, parameters) : template,
    APPLICATION,
  );
  const metadata = application.get("metadata") as Dict;
  if (parameters.size > 0 && !metadata.has("finalizers") && !at(spec, "syncPolicy", "preserveResourcesOnDeletion"))
    put(metadata, "finalizers", [FINALIZER]);
  const onUnknown =
    (patch: Dict): OnUnknown =>
    (path, known) => {
      const key = String(path.at(-1));
      const message = `Argo CD passes over ${formatField(path)} in the patch${didYouMean(nearest(key, known))}`;
      if (!UNUSED.test(key))
        report({ code: "unknown-field", severity: "warning", message, origin: placeOf(patch, path, true) });
    };
  const result = await withPatch(application, spec, parameters, substitution, onUnknown);
  dropIdleOptions(result.get("spec") as Dict);
  return result;
}

function hintFor(text: Value): string {
  if (String(text).includes("<no value>")) return "; a parameter is missing";
  return String(text).includes("{{") ? "; no parameter has the name in {{ }}, or goTemplate is not set" : "";
}

/** The server's rules for metadata are here too, since they hold whether or not Argo CD's kinds are known. */
export function faultOf(
  application: Dict,
  isRepeat: boolean,
): [path: Path, reason: string, atKey?: boolean] | undefined {
  const name = at(application, "metadata", "name") ?? "";
  if (!name) return [["metadata", "name"], "it has no name"];
  if (!isDnsSubdomain(name as string))
    return [
      ["metadata", "name"],
      `a name must be up to 253 lower-case letters, digits, "-" and ".", each part starting and ending with a letter or digit${hintFor(name)}`,
    ];
  if (isRepeat) return [["metadata", "name"], "the set makes more than one of this name"];
  for (const field of ["labels", "annotations", "finalizers"]) {
    for (const [key, value] of entriesOf(at(application, "metadata", field))) {
      const path = ["metadata", field, key];
      const qualified = field === "finalizers" ? String(value) : String(key);
      if (!isQualifiedName(field === "annotations" ? qualified.toLowerCase() : qualified))
        return [path, `${JSON.stringify(qualified)} in its ${field} is no qualified name${hintFor(qualified)}`, true];
      if (field === "labels" && !isLabelValue(value as string))
        return [
          path,
          `the label ${key} must be up to 63 letters, digits, "-", "_" and ".", starting and ending with a letter or digit${hintFor(value)}`,
        ];
    }
  }
  const project = at(application, "spec", "project");
  if (!project) return [["spec", "project"], "it has no project"];
  if (!isDnsSubdomain(project as string))
    return [["spec", "project"], `no project can have this name${hintFor(project)}`];
  const clusters = ["server", "name"].filter((key) => at(application, "spec", "destination", key));
  if (clusters.length !== 1) return [["spec", "destination"], "its destination must have either a server or a name"];
  const cluster = ["spec", "destination", ...clusters];
  const hint = hintFor(at(application, ...cluster));
  return hint ? [cluster, `its destination is no cluster${hint}`] : undefined;
}
