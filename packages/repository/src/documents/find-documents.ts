// Cuts a text into documents, and tells manifests from the other YAML and JSON of a repository.

import { isObject } from "@kubekinds/runtime/internal";
import { DocumentReader, skipBlank, splitDocuments, splitList, type YamlDocument } from "@kubekinds/yaml/internal";
import type { InputText } from "./input-text.js";
import { mayHoldSecret, startsManifest } from "./secrets/detect.js";
import { isYttTemplate, TEMPLATES, templateReasonOf } from "./templates.js";

export const NOT_A_MANIFEST = "not a Kubernetes manifest";
const KUSTOMIZATION = "a kustomization, which --render builds";

/** What only the text around a document can tell. */
export interface Surroundings {
  /** It holds items of this List. */
  list?: Record<string, unknown>;
  /** It follows a Secret, and may be the rest of one of its values. */
  fragment?: boolean;
  /** The template that Helm made it from. */
  template?: string;
}

/** A document to work on, or a file or a document that is passed over, with the reason. */
export interface Found {
  document?: YamlDocument;
  surroundings?: Surroundings;
  skipped?: string;
}

const MARKS = ["apiversion", "kind", "metadata"];

function countMarks(value: unknown): number {
  const keys = isObject(value) ? Object.keys(value).map((key) => key.toLowerCase()) : [];
  return MARKS.filter((mark) => keys.includes(mark)).length;
}

/** Two marks of three, in any case: a Chart.yaml has one, and a manifest that lacks its `kind` still has two. */
function looksLikeManifest({ value, source }: YamlDocument): boolean {
  if (Array.isArray(value)) return value.some((item) => countMarks(item) === MARKS.length);
  if (value !== undefined) return countMarks(value) >= 2;
  return MARKS.filter((mark) => new RegExp(`\\b${mark}["']?[ \t]*:`, "i").test(source.text)).length >= 2;
}

function isKustomization({ value }: YamlDocument): boolean {
  return (
    isObject(value) && typeof value.apiVersion === "string" && value.apiVersion.startsWith("kustomize.config.k8s.io/")
  );
}

/** The documents that are not empty, with each item of a List as one. */
function* readDocuments(whole: string): Generator<{ document: YamlDocument; surroundings?: Surroundings }> {
  const reader = new DocumentReader();
  let afterSecret = false;
  for (const source of splitDocuments(whole)) {
    const { text } = source;
    const fragment: boolean = afterSecret && !startsManifest(text);
    const template = /^# Source: (.+)/m.exec(text.slice(0, skipBlank(text, 0)))?.[1]?.trim();
    afterSecret = fragment || mayHoldSecret(text);
    const split = splitList(source, reader);
    const surroundings = split || fragment || template ? { list: split?.envelope, fragment, template } : undefined;
    // A List has no metadata of its own, but what parses as one is no part of a value.
    if (split && surroundings) surroundings.fragment = false;
    for (const document of split?.parts ?? [reader.read(source)]) {
      if (document.value !== null) yield { document, surroundings };
    }
  }
}

/** Only what was discovered is passed over for being no manifest. */
export function* findDocuments(input: InputText): Generator<Found> {
  if (input.unread) return yield { skipped: input.unread.reason };
  if (input.discovered && isYttTemplate(input.text)) return yield { skipped: TEMPLATES.ytt };
  // Beside a manifest, any other document is a fault, because kubectl would refuse the file.
  let held: Found[] | undefined = input.discovered ? [] : undefined;
  let empty = true;
  for (const found of readDocuments(input.text)) {
    const { document, surroundings } = found;
    const template = input.discovered ? templateReasonOf(document) : undefined;
    empty = false;
    if (isKustomization(document)) yield { document, skipped: KUSTOMIZATION };
    else if (template) yield { document, skipped: template };
    else if (held && !surroundings?.list && !looksLikeManifest(document)) held.push(found);
    else {
      yield* held ?? [];
      held = undefined;
      yield found;
    }
  }
  if (empty) yield { skipped: "an empty file" };
  else if (held?.length) yield { skipped: NOT_A_MANIFEST };
}
