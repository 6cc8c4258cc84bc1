// Finds the line of a template that wrote a field. A template cannot be parsed as YAML, so the line is found by the
// path's keys, each below the one before.
import { ensure } from "@kubekinds/cluster/internal";
import type { Path } from "@kubekinds/yaml/internal";
import type { Manifest } from "../../../documents/manifest.js";
import type { ReleaseSources } from "./chart.js";

export interface TemplateLine {
  /** From the chart's folder. */
  path: string;
  line: number;
  text: string;
}

const DEFINE = /\{\{-?\s*define\s+"([^"]+)"/;
const INCLUDE = /\b(?:include|template)\s+"([^"]+)"/g;
const MAX_INCLUDE_DEPTH = 16;

const bare = (text: string): string => text.replace(/^[\s-]*|["']/g, "").trimEnd();
const indentOf = (text: string): number => text.search(/[^\s-]/);

export class TemplateLines {
  #defines: Map<string, TemplateLine[]> | undefined;
  readonly #expanded: Map<string, TemplateLine[]> = new Map();

  constructor(private readonly texts: ReleaseSources["texts"]) {}

  /** For the object itself, it is the line of its kind, and in no other file. */
  find(template: string, object: Manifest, path: Readonly<Path>): TemplateLine {
    const own = this.#linesOf(template);
    const lines = path.length > 0 ? ensure(this.#expanded, template, () => this.#expand(own, new Set(), 0)) : own;
    let found = lines.findIndex(({ text }) => bare(text) === `kind: ${object.reference.kind}`);
    const { view } = object;
    // It may stand above the kind.
    if (path[0] === "apiVersion" && bare(lines[found - 1]?.text ?? "").startsWith("apiVersion:")) found -= 2;
    for (const [depth, key] of path.entries()) {
      const located = view?.map.locate([...object.path, ...path.slice(0, depth + 1)]);
      if (!view || !located?.exact) break;
      const { text } = view.document.source;
      const written = text.slice(text.lastIndexOf("\n", located.start) + 1, text.indexOf("\n", located.start) >>> 0);
      // The line that the key was found in may have the next keys too, in braces.
      if (depth > 0 && !bare(written).startsWith(`${key}:`) && typeof key === "string") break;
      const scoreOf = ({ text }: TemplateLine): number => {
        const isSame = bare(text) === bare(written) && !bare(text).endsWith(":");
        if (typeof key === "number") return Number(isSame);
        if (!bare(text).startsWith(`${key}:`)) return 0;
        // A line with another fixed value did not write this one.
        const isOther = !isSame && !text.includes("{{") && bare(text) !== bare(written);
        return isOther ? 0 : 1 + Number(isSame) + 2 * Number(indentOf(text) === indentOf(written));
      };
      let [best, top] = [-1, 0];
      for (let index = found + Number(typeof path[depth - 1] !== "number"); index < lines.length; index++) {
        const line = lines[index];
        if (line && found >= 0 && line.text.startsWith("---")) break;
        const score = line ? scoreOf(line) : 0;
        if (score > top) [best, top] = [index, score];
      }
      if (best !== -1) found = best;
      else if (typeof key === "string") break;
    }
    return lines[found] ?? { path: template, line: 1, text: "" };
  }

  #linesOf(path: string): TemplateLine[] {
    return (this.texts.get(path) ?? "").split(/\r?\n/).map((text, index) => ({ path, line: index + 1, text }));
  }

  /** With the lines of each named template after the line that includes it. */
  #expand(lines: TemplateLine[], above: Set<string>, depth: number, budget = { lines: 50_000 }): TemplateLine[] {
    this.#defines ??= this.#readDefines();
    budget.lines -= lines.length;
    return lines.flatMap((line) => [
      line,
      ...[...line.text.matchAll(INCLUDE)].flatMap(([, name = ""]) =>
        above.has(name) || depth > MAX_INCLUDE_DEPTH || budget.lines < 0
          ? []
          : this.#expand(this.#defines?.get(name) ?? [], new Set([...above, name]), depth + 1, budget),
      ),
    ]);
  }

  /** Each reaches to the next, which is near enough to find a key in. */
  #readDefines(): Map<string, TemplateLine[]> {
    const defines = new Map<string, TemplateLine[]>();
    for (const [path, text] of this.texts) {
      let body: TemplateLine[] | undefined;
      for (const line of path.includes("templates/") && DEFINE.test(text) ? this.#linesOf(path) : []) {
        const name = DEFINE.exec(line.text)?.[1];
        if (name) body = [];
        if (name && body && !(defines.has(name) && path.startsWith("charts/"))) defines.set(name, body);
        body?.push(line);
      }
    }
    return defines;
  }
}
