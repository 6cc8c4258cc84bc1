// Applies a set's templatePatch, which is a strategic merge patch, to one Application.
import { formatField } from "@kubekinds/runtime/internal";
import type { Path } from "@kubekinds/yaml/internal";
import { readJson, readYaml } from "./go-template/functions.js";
import {
  at,
  type Dict,
  describe,
  fromPlain,
  isCollection,
  isDict,
  type Locate,
  put,
  type Value,
  writtenAt,
} from "./go-template/values.js";
import { APPLICATION, decode, type OnUnknown } from "./shapes.js";
import { refuse, type Substitution } from "./substitution.js";

function patched(base: Value, patch: Dict, root: Dict, path: Path): Dict {
  const directive = patch.get("$patch");
  const result: Dict = new Map();
  if (directive === "delete") return result;
  if (isDict(base) && directive !== "replace")
    for (const [key, value] of base) put(result, key, value, writtenAt(base, key));
  for (const [key, value] of patch) {
    const [own, inner] = [result.get(key), [...path, key]];
    if (path.at(-1) === "valuesObject" && isCollection(own) && describe(own) === describe(value))
      refuse(
        `Argo CD cannot merge ${formatField(inner)} with the template's; set it in only one of them`,
        root,
        ...inner,
      );
    // A directive for a map that the template lacks is dropped with all that is beside it.
    if (value === null || (own === undefined && at(value, "$patch"))) result.delete(key);
    else if (isDict(value))
      put(result, key, patched(own, value, root, inner), writtenAt(result, key) ?? writtenAt(patch, key));
    else if (inner.join() === "metadata,finalizers" && Array.isArray(own) && Array.isArray(value))
      put(result, key, [...new Set([...value, ...own])], writtenAt(patch, key));
    else if (key !== "$patch") put(result, key, value, writtenAt(patch, key));
  }
  return result;
}

export async function withPatch(
  application: Dict,
  spec: Dict,
  parameters: Dict,
  substitution: Substitution,
  onUnknown: (patch: Dict) => OnUnknown,
): Promise<Dict> {
  const [template, written] = [spec.get("templatePatch"), writtenAt(spec, "templatePatch")];
  if (typeof template !== "string") return application;
  const rendered = await substitution.text(template, parameters, written);
  const { text } = rendered;
  const locate: Locate = (path, atKey) => rendered.originOfField(path, atKey);
  const isJson = text.trimStart().startsWith("{");
  const patch: Value = fromPlain(isJson ? readJson(text) : readYaml(text), locate);
  if (patch === null) return application;
  if (!isDict(patch))
    refuse(`the patch does not render to a map in ${isJson ? "JSON" : "YAML"}`, spec, "templatePatch");
  const result = patched(application, patch, patch, []);
  // A patch cannot move an Application to another project.
  const before = application.get("spec");
  const decoded = decode(result, APPLICATION, onUnknown(result));
  put(decoded.get("spec") as Dict, "project", at(before, "project"), writtenAt(before, "project"));
  return decoded;
}
