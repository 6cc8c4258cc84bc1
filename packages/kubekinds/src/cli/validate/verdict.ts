import type { Issue } from "@kubekinds/runtime";
import { formatField } from "@kubekinds/runtime/internal";
import type { Located, Path, Problem, Range } from "@kubekinds/yaml/internal";
import type { DocumentView } from "./document-view.js";
import type { Result } from "./resource.js";
import type { Settings } from "./settings.js";
import type { Subject } from "./subjects.js";

interface Marked {
  issue: Issue;
  range: Range;
}

/** Issues about a field's being there point at its key; the others point at its value. */
const ABOUT_THE_KEY: ReadonlySet<string> = new Set(["unknown-field", "forbidden"]);

function markProblem({ code, message, offset, path = [] }: Problem): Marked {
  const issue: Issue = { path, field: formatField(path), code, message, severity: "error", source: "apiserver" };
  return { issue, range: { start: offset, end: offset + String(path.at(-1) ?? "").length } };
}

/** What only the text can tell: that the value found is not the value written. */
function noteOn(issue: Issue, { scalar }: Located, view: DocumentView): string {
  if (!scalar || view.secret || issue.severity !== "error") return "";
  const { value } = scalar;
  if (typeof value === "string") return value.includes("{{") ? " (is this an unrendered Helm template?)" : "";
  const written = view.document.source.text.slice(scalar.start, scalar.end).trim();
  const differs = value !== null && written !== String(value) && /^[\w.+-]+$/.test(written);
  return differs ? ` (kubectl reads an unquoted ${written} as ${value})` : "";
}

function markIssue(issue: Issue, view: DocumentView, base: Path): Marked {
  const located = view.map.locate([...base, ...issue.path]);
  const { key, scalar, start } = located;
  if (ABOUT_THE_KEY.has(issue.code) && key) return { issue, range: key };
  const message = issue.message + noteOn(issue, located, view);
  return { issue: { ...issue, message }, range: scalar ?? key ?? { start, end: start + 1 } };
}

/** Joins what the check found to the faults of the text, and gives each its place. */
export function judge({ resource, place }: Subject, issues: Issue[], settings: Settings): Result {
  if (!place || (issues.length === 0 && place.problems.length === 0)) return { resource };
  if (settings.ignoreUnknownKinds && issues.some(({ code }) => code === "unknown-kind")) {
    if (place.problems.length === 0) return { resource: { ...resource, status: "skipped", reason: "an unknown kind" } };
    return judge({ resource, place }, [], settings);
  }
  const { view, path, problems } = place;
  const marked = [...problems.map(markProblem), ...issues.map((issue) => markIssue(issue, view, path))];
  marked.sort((a, b) => a.range.start - b.range.start);
  const located = marked.map(({ issue, range }) => ({
    ...issue,
    severity: settings.warningsAsErrors ? ("error" as const) : issue.severity,
    ...view.map.position(range.start),
  }));
  const status = located.some(({ severity }) => severity === "error") ? "invalid" : "valid";
  return {
    resource: { ...resource, status, issues: located },
    frame: (index) => marked[index] && view.frame(marked[index].range),
  };
}
