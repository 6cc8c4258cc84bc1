import type { DocumentView, Excerpt, Frame, Manifest, ObjectReference, Span } from "@kubekinds/repository/internal";
import type { Issue, IssueCode } from "@kubekinds/runtime";
import type { Located, Path, Range } from "@kubekinds/yaml/internal";

/** A place in a document. Where a template or a module wrote the text, the report names that instead. */
export interface Spot {
  manifest: Manifest;
  view: DocumentView;
  range: Range;
  located?: Located;
  template?: { file: string; line?: number; excerpt?: Excerpt } | undefined;
}

/** Issues about a field's being there point at its key; the others point at its value. */
const ABOUT_THE_KEY: ReadonlySet<string> = new Set(["unknown-field", "forbidden"]);

export function findSpot(rendered: Manifest, renderedPath: Readonly<Path>, code?: IssueCode): Spot {
  const atKey = !!code && ABOUT_THE_KEY.has(code);
  const origin = rendered.input.trace?.(rendered, [...renderedPath], atKey);
  const { manifest, path } = origin && "manifest" in origin ? origin : { manifest: rendered, path: renderedPath };
  const view = manifest.view as DocumentView;
  const located = view.map.locate([...manifest.path, ...path]);
  const { key, scalar, start } = located;
  const range = (atKey ? key : undefined) ?? scalar ?? key ?? { start, end: start + 1 };
  return { manifest, view, range, located, template: origin && "file" in origin ? origin : undefined };
}

export function spanOf({ manifest, view, range, template }: Spot): Span & { file: string } {
  if (!template) return { file: manifest.input.name, ...view.span(range) };
  const { file, line = 1, excerpt } = template;
  return { file, line, column: excerpt?.column ?? 1, endLine: line, endColumn: excerpt?.endColumn ?? 2 };
}

export function frameOf({ view, range, template }: Spot): Frame | undefined {
  if (template?.excerpt) return template.excerpt.frame();
  const frame = view.frame(range);
  return frame && template ? { ...frame, lines: frame.lines.map(({ text }) => ({ text })) } : frame;
}

/** What only the text can tell: that the value found is not the value written. */
export function noteOn(issue: Issue, { located, view }: Spot, substitutes: boolean): string {
  const scalar = located?.scalar;
  if (!scalar || view.mask || issue.severity !== "error" || ABOUT_THE_KEY.has(issue.code)) return "";
  const { value } = scalar;
  if (typeof value === "string" && value.includes("${"))
    return substitutes ? " (after substitution)" : " (if Flux fills this in, pass --variables)";
  if (typeof value === "string") return value.includes("{{") ? " (is this an unrendered Helm template?)" : "";
  const written = view.document.source.text.slice(scalar.start, scalar.end).trim();
  const differs = value !== null && written !== String(value) && /^[\w.+-]+$/.test(written);
  return differs ? ` (kubectl reads an unquoted ${written} as ${value})` : "";
}

// A name is repeated with each issue of its object, and a key with each issue below it, so a long one is cut.

/** The longest that Kubernetes allows a name or a label's key: a prefix of 253 characters, a slash and 63 more. */
const MAX_NAME_LENGTH = 317;
export const MAX_MESSAGE_LENGTH = 2000;

export function shorten(text: string, limit: number = MAX_NAME_LENGTH): string {
  return text.length > limit ? `${text.slice(0, limit).replace(/[\ud800-\udbff]$/, "")}…` : text;
}

export function shortenPath(path: Readonly<Path>): Path {
  return path.map((segment) => (typeof segment === "string" ? shorten(segment) : segment));
}

export function shortenReference({ apiVersion, kind, name, namespace }: ObjectReference): ObjectReference {
  return {
    apiVersion: apiVersion && shorten(apiVersion),
    kind: kind && shorten(kind),
    name: name && shorten(name),
    namespace: namespace && shorten(namespace),
  };
}
