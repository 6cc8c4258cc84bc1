// Tells which documents may hold a Secret's values. A file that is a little broken counts as much as a sound one.
import { isObject } from "@kubekinds/runtime/internal";
import { skipBlank, type YamlDocument } from "@kubekinds/yaml/internal";

const SECRET_KIND = /kind\W{0,9}secret(?:s|list)?\b/i;
const DATA_KEY = /\b(?:string)?data["']?[ \t]*:/i;
const MANIFEST_START = /^(?:\{\s*)?["']?(?:apiVersion|kind|metadata)["']?[ \t]*:/i;

/** Also an object whose kind is misspelt or missing, and a Secret inside another object or a string. */
export function holdsSecret(value: unknown, top: boolean): boolean {
  if (Array.isArray(value)) return value.some((item) => holdsSecret(item, top));
  if (typeof value === "string") return SECRET_KIND.test(value) && DATA_KEY.test(value);
  if (!isObject(value)) return false;
  if ("stringData" in value || (top && "data" in value && value.kind !== "ConfigMap")) return true;
  if (typeof value.kind === "string" && /^secret(?:s|list)?$/i.test(value.kind) && (top || "metadata" in value))
    return true;
  return Object.entries(value).some(([key, field]) => holdsSecret(field, top && key === "items"));
}

/** By the text alone, in which values cannot be told from keys. */
export function mayHoldSecret(text: string): boolean {
  return (
    SECRET_KIND.test(text) ||
    /stringData|secretGenerator/i.test(text) ||
    (DATA_KEY.test(text) && !/kind\W*ConfigMap/.test(text))
  );
}

export function isSecretDocument({ value, problems, source }: YamlDocument): boolean {
  // If a Secret lacks the `---` after it, the next object's keys repeat and replace its own.
  return holdsSecret(value, true) || (problems.length > 0 && mayHoldSecret(source.text));
}

/** After a Secret, any other document may be the rest of a value that had `---` at the start of a line. */
export function startsManifest(text: string): boolean {
  const start = skipBlank(text, 0);
  const isIndented = start > 0 && text[start - 1] !== "\n";
  return !isIndented && MANIFEST_START.test(text.slice(start, start + 200)) && /metadata/i.test(text);
}
