import {
  type DocumentView,
  type Excerpt,
  type Frame,
  MASKED,
  type Manifest,
  type ObjectReference,
  type Origin,
  type Span,
  valueBehind,
} from "@kubekinds/repository/internal";
import type { Issue, IssueCode } from "@kubekinds/runtime";
import type { Located, Path, Range } from "@kubekinds/yaml/internal";
import { valuesFrame } from "./values-frame.js";

/** A place in a document. Where a template or a module wrote the text, the report names that instead. */
export interface Spot {
  manifest: Manifest;
  view: DocumentView;
  range: Range;
  located?: Located;
  template?: { file: string; line?: number; excerpt?: Excerpt } | undefined;
  origin?: Origin | undefined;
}

/** Issues about a field's being there point at its key; the others point at its value. */
const ABOUT_THE_KEY: ReadonlySet<string> = new Set(["unknown-field", "forbidden"]);

/** One line of a block scalar, without its indentation. */
function lineOfBlock(text: string, scalar: Range, index: number): Range | undefined {
  const lines = text.slice(scalar.start, scalar.end).split("\n");
  const line = text[scalar.start] === "|" ? lines[index + 1] : undefined;
  const start = scalar.start + lines.slice(0, index + 1).join("\n").length + 1;
  return line ? { start: start + line.search(/\S/), end: start + line.length } : undefined;
}

/** Where the origin has no manifest, the spot shows the rendered text. */
export function spotAt(rendered: Manifest, renderedPath: Readonly<Path>, origin?: Origin, isAboutKey?: boolean): Spot {
  const written = origin && "manifest" in origin ? origin : undefined;
  const { manifest, path } = written ?? { manifest: rendered, path: renderedPath };
  const view = manifest.view as DocumentView;
  const located = view.map.locate([...manifest.path, ...path]);
  const { key, scalar, start } = located;
  const index = written?.lineInText;
  const inText = scalar && index !== undefined ? lineOfBlock(view.document.source.text, scalar, index) : undefined;
  const atKey = isAboutKey || written?.atKey;
  const range = inText ?? (atKey ? key : undefined) ?? scalar ?? key ?? { start, end: start + 1 };
  const template = origin && "file" in origin ? origin : undefined;
  return { manifest, view, range, located, template, origin };
}

export function findSpot(rendered: Manifest, path: Readonly<Path>, code?: IssueCode): Spot {
  const atKey = !!code && ABOUT_THE_KEY.has(code);
  return spotAt(rendered, path, rendered.input.trace?.(rendered, [...path], atKey), atKey);
}

/** The value that a template put at the spot. */
export async function findValue(
  rendered: Manifest,
  spot: Spot,
  issue: Omit<Issue, "field">,
): Promise<Spot | undefined> {
  const lacksQuotes = issue.code === "type" && issue.message.includes("put it in quotes");
  const fault = {
    lacksQuotes,
    isUnknownField: issue.code === "unknown-field",
    isWarning: issue.severity === "warning",
  };
  const found = await valueBehind(spot.origin, fault);
  return found && spotAt(rendered, issue.path, { ...found, redact: spot.origin?.redact });
}

export function spanOf({ manifest, view, range, template }: Spot): Span & { file: string } {
  if (!template) return { file: manifest.input.name, ...view.span(range) };
  const { file, line = 1, excerpt } = template;
  return { file, line, column: excerpt?.column ?? 1, endLine: line, endColumn: excerpt?.endColumn ?? 2 };
}

/** `isOfSecret`: what it marks may be a Secret's value, though its own document is none. */
export function frameOf({ view, range, located, template, origin }: Spot, isOfSecret?: boolean): Frame | undefined {
  if (template?.excerpt) return template.excerpt.frame();
  const frame = view.frame(range);
  if (!frame) return undefined;
  const isHidden = range !== located?.key && (isOfSecret || origin?.value === "secret");
  if (!template) return origin?.value ? valuesFrame(frame, isHidden) : frame;
  const bare = { ...frame, lines: frame.lines.map(({ text }) => ({ text })) };
  if (!origin?.redact) return bare;
  const marked = frame.lines.at(-1)?.text.slice(frame.start, frame.start + frame.length) ?? "";
  const shown = valuesFrame(bare, isHidden || origin.redact(marked).includes(MASKED));
  // A template may have made a key of a Secret's value.
  const words = shown.lines.flatMap(({ text }) => text.replace(MASKED, "").split(/[\s:]+/));
  return words.some((word) => origin.redactName?.(word) === MASKED) ? undefined : shown;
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
