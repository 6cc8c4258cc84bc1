// `# kubekinds-ignore CODE, CODE -- reason` accepts issues in the field on its line, or in the next if it stands alone.
// `# kubekinds-ignore-object` does so for the whole object. A module has the same after `//`.

import { ensure } from "@kubekinds/cluster/internal";
import type { CodeComment, Manifest } from "@kubekinds/repository/internal";
import { didYouMean, nearest } from "@kubekinds/runtime/internal";
import { findComments } from "@kubekinds/yaml/internal";
import { CODES } from "../codes.js";
import type { Candidate, Ignores, UnusedIgnore } from "./ignores.js";

const MARK = "kubekinds-ignore";
const DIRECTIVE = /^#?\s*kubekinds-ignore(-object)?(?![\w-])(.*)/;

interface Directive {
  file: string;
  line: number;
  /** With none, it accepts any issue. */
  codes: string[];
  /** The lines that it covers. */
  first: number;
  last: number;
  used: boolean;
  isInCode?: boolean;
  /** In code, where an object's fields may be written anywhere, its lines are those that make the object. */
  isOfObject?: boolean;
}

function codesIn(rest: string): string[] {
  return rest.split("--")[0]?.match(/[^\s,:]+/g) ?? [];
}

function coversCode(
  { file, line, first, last, isOfObject }: Directive,
  { issue, resource, written }: Candidate,
): boolean {
  if (!isOfObject) return file === (issue.file ?? resource.file) && issue.line >= first && issue.line <= last;
  const origin = written?.manifest.input.trace?.(written.manifest, []);
  const { excerpt, calls = [] } = origin && "file" in origin ? origin : {};
  const isInside = file === resource.file && line >= resource.line && line <= (excerpt?.lastLine ?? resource.line);
  return isInside || [resource, ...calls].some((at) => at.file === file && at.line >= first && at.line <= last);
}

function isBlank(line: string): boolean {
  return /^\s*(?:#|$)/.test(line);
}

/** The index of the last line of the field or the item that starts on a line. */
function endOfBlock(lines: string[], start: number): number {
  const indent = (lines[start] ?? "").search(/\S/);
  const isItem = lines[start]?.[indent] === "-";
  for (let index = start + 1; index < lines.length; index++) {
    const line = lines[index] as string;
    const depth = line.search(/\S/);
    // A list may be indented no further than its key.
    if (!isBlank(line) && (depth < indent || (depth === indent && (isItem || line[depth] !== "-")))) return index - 1;
  }
  return lines.length;
}

function readDirectives(manifest: Manifest): Directive[] {
  const { view, input } = manifest;
  if (!view) return [];
  const { source } = view.document;
  const lines = source.text.split("\n");
  let [target, targetEnd] = [-1, -1];
  return findComments(source).flatMap(({ start, end }) => {
    const [found, wholeObject, rest = ""] = DIRECTIVE.exec(source.text.slice(start, end)) ?? [];
    if (!found) return [];
    const { line } = view.map.position(start);
    // Comments in a row have the same block.
    if (line - source.line > target) {
      for (target = line - source.line; target < lines.length - 1 && isBlank(lines[target] as string); ) target++;
      targetEnd = endOfBlock(lines, target);
    }
    const [first, last] = wholeObject ? [0, lines.length] : [target, targetEnd];
    const codes = codesIn(rest);
    // What is rendered has no line that the user could remove.
    const used = input.trace !== undefined;
    return { file: input.name, line, codes, first: source.line + first, last: source.line + last, used };
  });
}

function describeUnused({ codes }: Directive): string {
  const known = Object.keys(CODES);
  const wrong = codes.find((code) => !known.includes(code));
  if (wrong === undefined) return "this comment ignores no issue; remove it";
  // The word is not quoted, because a comment in a Secret may hold a value.
  return `this comment names a code that does not exist${didYouMean(nearest(wrong, known)) || "; put -- before a reason"}`;
}

export class CommentIgnores implements Ignores {
  /** By document. Each overlay that is rendered from a base meets the base's comments again. */
  readonly #directives: Map<string, Directive[]> = new Map();
  /** By place and text. Modules may import one another, and a comment is used if any of them needs it. */
  readonly #inCode: Map<string, Directive> = new Map();

  visit(manifest: Manifest): void {
    if (manifest.skipped || !manifest.isManifest) return;
    const origin = manifest.input.trace?.(manifest, []);
    this.#directivesOf(origin && "manifest" in origin ? origin.manifest : manifest);
  }

  accepts(candidate: Candidate): boolean {
    const { issue, written } = candidate;
    if (!written) return false;
    const covers = (directive: Directive): boolean =>
      written.manifest.input.module
        ? coversCode(directive, candidate)
        : written.line >= directive.first && written.line <= directive.last;
    const applying = this.#directivesOf(written.manifest).filter(
      (directive) => (directive.codes.length === 0 || directive.codes.includes(issue.code)) && covers(directive),
    );
    for (const directive of applying) directive.used = true;
    return applying.length > 0;
  }

  *unused(): Generator<UnusedIgnore> {
    for (const directive of new Set([...this.#directives.values()].flat())) {
      const { used, file, line } = directive;
      // A file that is only imported may have its comments for modules that this run does not name.
      const isImported = directive.isInCode && !this.#directives.has(file);
      if (!used && !isImported) yield { file, line, message: describeUnused(directive) };
    }
  }

  #codeDirective({ text, ...place }: CodeComment): Directive[] {
    const [found, wholeObject, rest = ""] = DIRECTIVE.exec(text) ?? [];
    if (!found) return [];
    const directive = { ...place, codes: codesIn(rest), used: false, isOfObject: !!wholeObject, isInCode: true };
    return [ensure(this.#inCode, `${place.line}:${place.file}:${text}`, () => directive)];
  }

  #directivesOf(manifest: Manifest): Directive[] {
    const { source, input } = manifest;
    if (!source) return [];
    const key = input.module ? input.name : `${source.line}:${source.column}:${input.name}`;
    let directives = this.#directives.get(key);
    if (directives) return directives;
    if (input.module) directives = input.module.comments(MARK).flatMap((each) => this.#codeDirective(each));
    else directives = source.text.includes(MARK) ? readDirectives(manifest) : [];
    // A document that many objects share is searched only once.
    if (directives.length > 0 || manifest.path.length > 1 || input.module) this.#directives.set(key, directives);
    return directives;
  }
}
