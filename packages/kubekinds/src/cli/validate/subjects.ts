import { isObject } from "@kubekinds/runtime/internal";
import { type Path, type Problem, startLine, unpackLists } from "@kubekinds/yaml/internal";
import type { Input } from "../inputs.js";
import { findManifests, HELM_TEMPLATE, isHelmTemplate } from "../manifests.js";
import { UsageError } from "../usage.js";
import { DocumentView } from "./document-view.js";
import type { Resource } from "./resource.js";

/** A resource before its check. It is taken to be valid unless something is already known. */
export interface Subject {
  resource: Resource;
  /** Undefined if there is nothing to check. */
  value?: unknown;
  /** The object's document, its place there, and the faults of its text. */
  place?: { view: DocumentView; path: Path; problems: Problem[] };
}

function text(value: unknown): string | null {
  return typeof value === "string" && value !== "" ? value : null;
}

export function newResource(file: string, line: number = 1, value?: unknown): Resource {
  const { apiVersion, kind, metadata } = isObject(value) ? value : ({} as Record<string, unknown>);
  const { name, generateName, namespace } = isObject(metadata) ? metadata : ({} as Record<string, unknown>);
  const identity = { apiVersion: text(apiVersion), kind: text(kind), name: text(name) ?? text(generateName) };
  return { file, line, ...identity, namespace: text(namespace), status: "valid", issues: [] };
}

function explainUnreadable({ document, map }: DocumentView, problem: Problem): Problem {
  if (isHelmTemplate(document)) return { ...problem, message: `this is ${HELM_TEMPLATE}` };
  const { text, line } = document.source;
  const index = map.position(problem.offset).line - line;
  const nearby = text.slice(map.lineStarts[Math.max(0, index - 1)], map.lineStarts[index + 1]);
  if (!nearby.includes("{{")) return problem;
  return {
    ...problem,
    message: `${problem.message}. If {{ starts a template action, as in Helm, render the file first`,
  };
}

function* subjectsOf(file: string, view: DocumentView): Generator<Subject> {
  const { source, value, problems } = view.document;
  if (value === undefined) {
    const explained = problems.map((problem) => explainUnreadable(view, problem));
    return yield { resource: newResource(file, startLine(source)), place: { view, path: [], problems: explained } };
  }
  const objects = unpackLists(value);
  const own = new Map(objects.map(({ path }) => [path.join(), [] as Problem[]]));
  const outside: Problem[] = [];
  for (const problem of problems) {
    const path = problem.path ?? [];
    const depth = path.findIndex((_, length) => own.has(path.slice(0, length).join()));
    if (depth === -1) outside.push(problem);
    else own.get(path.slice(0, depth).join())?.push({ ...problem, path: path.slice(depth) });
  }
  // A key that is repeated in a List itself belongs to none of its items.
  if (outside.length > 0) {
    yield { resource: newResource(file, startLine(source), value), place: { view, path: [], problems: outside } };
  }
  for (const { value: object, path } of objects) {
    const line = path.length === 0 ? startLine(source) : view.map.position(view.map.locate(path).start).line;
    const place = { view, path, problems: own.get(path.join()) ?? [] };
    yield { resource: newResource(file, line, object), value: object, place };
  }
}

/** Everything in one file that the report will have an entry for, in order. */
export function* findSubjects(input: Input, content: string): Generator<Subject> {
  for (const { document, skipped } of findManifests(input, content)) {
    if (skipped) {
      const resource = newResource(input.name, document && startLine(document.source), document?.value);
      yield { resource: { ...resource, status: "skipped", reason: skipped } };
    } else if (document) yield* subjectsOf(input.name, new DocumentView(document));
  }
}

/** For the commands that stop at the first fault in the text. */
export function assertReadable({ resource, place }: Subject): void {
  const problem = place?.problems[0];
  if (!problem) return;
  const { line, column } = place.view.map.position(problem.offset);
  throw new UsageError(`${resource.file}:${line}:${column}: ${problem.message}`);
}
