// How an issue is put into words, for the command's reports and for the matcher alike.

import type { Issue } from "@kubekinds/runtime";

type Part = string | null | undefined;

/** A part that the object leaves out is missing or empty. */
export interface Named {
  kind: Part;
  namespace: Part;
  name: Part;
}

/** Control characters, line separators, the marks that reorder text, and spaces that pass for plain ones or none. */
const UNSAFE = /[\p{Cc}\p{Surrogate}\p{Bidi_Control}\u2028\u2029\u00a0\u200b\ufeff\ufffe\uffff]/gu;

/** Users' text on one line, with nothing that a terminal would act on or that XML forbids. */
export function printable(text: string): string {
  return text.replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Such as `Deployment shop/web`. */
export function describeObject({ kind, namespace, name }: Named): string {
  return [kind, name && (namespace ? `${namespace}/${name}` : name)].filter(Boolean).join(" ");
}

/** `placeOf` says where the second object of an issue is to be found. */
export function wordIssue<Related extends Named>(
  { field, message, source, related }: Pick<Issue, "field" | "message" | "source"> & { related?: Related },
  placeOf: (related: Related) => string,
): string {
  const consequence = source === "controller" ? " [the API server stores this, but its controller refuses it]" : "";
  const other = related ? ` (see ${describeObject(related)} at ${placeOf(related)})` : "";
  return `${field && `${field}: `}${message}${other}${consequence}`;
}
