import { type Path, type Problem, startLine } from "@kubekinds/yaml/internal";
import { DocumentView } from "./document-view.js";
import { findDocuments } from "./find-documents.js";
import type { InputText } from "./input-text.js";
import { Manifest, referenceOf } from "./manifest.js";
import { templateReasonOf } from "./templates.js";

function explainUnreadable({ document, map }: DocumentView, problem: Problem): Problem {
  const template = templateReasonOf(document);
  if (template) return { ...problem, message: `this is ${template}` };
  const { text, line } = document.source;
  const index = map.position(problem.offset).line - line;
  const nearby = text.slice(map.lineStarts[Math.max(0, index - 1)], map.lineStarts[index + 1]);
  if (!nearby.includes("{{")) return problem;
  return {
    ...problem,
    message: `${problem.message}. If {{ starts a template action, as in Helm, render the file first`,
  };
}

/** Saves parsing a document again to find the line of its only object. */
function isAtStart({ surroundings }: DocumentView, path: Path): boolean {
  return path.length === 0 || (surroundings?.list !== undefined && path.length === 1 && path[0] === 0);
}

function* manifestsOf(input: InputText, view: DocumentView): Generator<Manifest> {
  const { source, value, problems } = view.document;
  if (value === undefined) {
    const explained = problems.map((problem) => explainUnreadable(view, problem));
    return yield new Manifest(input, startLine(source), referenceOf(undefined), { view, problems: explained });
  }
  const objects = view.objects();
  const shared = objects.length > 1;
  const own = new Map(objects.map(({ path }) => [path.join(), [] as Problem[]]));
  const outside: Problem[] = [];
  for (const problem of problems) {
    const path = problem.path ?? [];
    const depth = path.findIndex((_, length) => own.has(path.slice(0, length).join()));
    if (depth === -1) outside.push(problem);
    else own.get(path.slice(0, depth).join())?.push({ ...problem, path: path.slice(depth) });
  }
  // A key that is repeated in a List itself belongs to none of its items.
  if (outside.length > 0)
    yield new Manifest(input, startLine(source), referenceOf(value), { view, problems: outside, shared });
  for (const { value: object, path } of objects) {
    const line = isAtStart(view, path) ? startLine(source) : view.map.position(view.map.locate(path).start).line;
    yield new Manifest(input, line, referenceOf(object), {
      view,
      path,
      value: object,
      problems: own.get(path.join()),
      shared,
    });
  }
}

/** Everything in one text that the report will have an entry for, in order. */
export function* findManifests(input: InputText): Generator<Manifest> {
  for (const { document, surroundings, skipped } of findDocuments(input)) {
    if (skipped) {
      const manifest = new Manifest(input, document ? startLine(document.source) : 1, referenceOf(document?.value));
      manifest.skipped = skipped;
      yield manifest;
    } else if (document) yield* manifestsOf(input, new DocumentView(document, surroundings));
  }
}
