// Tells manifests from the other YAML and JSON of a repository.
import { isObject } from "@kubekinds/runtime/internal";
import { DocumentReader, splitDocuments, type YamlDocument } from "@kubekinds/yaml/internal";
import type { InputText } from "./input-text.js";

const NOT_A_MANIFEST = "not a Kubernetes manifest";
export const HELM_TEMPLATE = "an unrendered Helm template; pipe in the output of helm template instead";
const KUSTOMIZATION = "a kustomization; pipe in the output of kustomize build instead";

/** A document to work on, or a file or a document that is passed over, with the reason. */
export type Found = { document: YamlDocument; skipped?: string } | { document?: undefined; skipped: string };

const HELM_ACTION = /\{\{[^{}\n]{0,200}(?:\.(?:Values|Release|Chart|Capabilities|Files)\b|\binclude ")/;
const MARKS = ["apiVersion", "kind", "metadata"];

/** Two marks of three: a Chart.yaml has one, and a manifest that lacks its `kind` still has two. */
function looksLikeManifest({ value, source }: YamlDocument): boolean {
  if (Array.isArray(value)) return value.some((item) => isObject(item) && MARKS.every((key) => key in item));
  const has = (key: string): boolean =>
    value === undefined ? new RegExp(`\\b${key}["']?[ \t]*:`).test(source.text) : isObject(value) && key in value;
  return MARKS.filter(has).length >= 2;
}

function isKustomization({ value }: YamlDocument): boolean {
  return (
    isObject(value) && typeof value.apiVersion === "string" && value.apiVersion.startsWith("kustomize.config.k8s.io/")
  );
}

export function isHelmTemplate({ value, source }: YamlDocument): boolean {
  return value === undefined && HELM_ACTION.test(source.text);
}

/** The documents of a file that are not empty. Only what was discovered is passed over for being no manifest. */
export function* findDocuments(input: InputText): Generator<Found> {
  if (input.unread) return yield { skipped: input.unread.reason };
  const reader = new DocumentReader();
  // Beside a manifest, any other document is a fault, because kubectl would refuse the file.
  let held: Found[] | undefined = input.discovered ? [] : undefined;
  let empty = true;
  for (const source of splitDocuments(input.text)) {
    const document = reader.read(source);
    if (document.value === null) continue;
    empty = false;
    if (isKustomization(document)) yield { document, skipped: KUSTOMIZATION };
    else if (input.discovered && isHelmTemplate(document)) yield { document, skipped: HELM_TEMPLATE };
    else if (held && !looksLikeManifest(document)) held.push({ document });
    else {
      yield* held ?? [];
      held = undefined;
      yield { document };
    }
  }
  if (empty) yield { skipped: "an empty file" };
  else if (held?.length) yield { skipped: NOT_A_MANIFEST };
}
