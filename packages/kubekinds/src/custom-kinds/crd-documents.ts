import type { Kind } from "@kubekinds/runtime";
import { startLine } from "@kubekinds/yaml/internal";
import { UsageError } from "../cli/usage.js";
import type { InputText } from "../pipeline/documents/input-text.js";
import { type KindSource, namedOnly, type TypeMeta } from "../pipeline/verdicts/kind-source.js";
import { withCompileCache } from "./compile-cache.js";
import { type Compiled, compileVersion, servedVersions, uncheckable } from "./compile-crd.js";
import { ANY_KIND, type CrdText, type Definition, findCrdTexts, parseCrdText } from "./crd-text.js";
import { runScript } from "./kind-script.js";

/** The CRDs in some texts. A document is parsed only when an object turns up whose kind its text mentions. */
export class CrdDocuments implements KindSource {
  readonly #documents: CrdText[] = [];
  /** The indexes of the documents that mention each kind. */
  readonly #byKind: Map<string, number[]> = new Map();
  readonly #parsed: Map<CrdText, Definition[]> = new Map();
  /** The user named these texts as CRDs, so a fault in one stops the run. Otherwise the report has it. */
  readonly #strict: boolean;

  constructor({ strict }: { strict: boolean }) {
    this.#strict = strict;
  }

  /** Tells whether the text seems to hold a CRD. */
  add({ name, text }: Pick<InputText, "name" | "text">): boolean {
    const before = this.#documents.length;
    for (const document of findCrdTexts(name, text)) {
      const order = this.#documents.push(document);
      for (const kind of document.mentions) {
        if (!this.#byKind.get(kind)?.push(order - 1)) this.#byKind.set(kind, [order - 1]);
      }
    }
    return this.#documents.length > before;
  }

  /** As in a cluster, a later CRD replaces an earlier one. */
  async find(apiVersion: string, kind: string): Promise<Kind[] | undefined> {
    const [group = "", version = ""] = apiVersion.split("/");
    const candidates = group.includes(".") ? [kind, ANY_KIND].flatMap((key) => this.#byKind.get(key) ?? []) : [];
    for (const index of candidates.sort((a, b) => b - a)) {
      const document = this.#documents[index] as CrdText;
      const compiled = document.source.text.includes(group) && (await this.#compile(document, group, version, kind));
      if (!compiled) continue;
      if ("script" in compiled) return runScript(compiled.script);
      if ("served" in compiled)
        return compiled.served.map((name) => namedOnly({ apiVersion: `${group}/${name}`, kind }));
      const place = `${document.file}:${startLine(document.source)}`;
      if (this.#strict) throw new UsageError(`${place}, ${compiled.malformed}`);
      return [uncheckable(apiVersion, kind, `its CRD at ${place} is malformed: ${compiled.malformed}`)];
    }
    return undefined;
  }

  listGroup(group: string): TypeMeta[] {
    return this.#documents
      .filter(({ source }) => source.text.includes(group))
      .flatMap((document) => this.#parse(document))
      .filter((definition) => definition.group === group)
      .flatMap(({ crd, kind }) => servedVersions(crd).map((name) => ({ apiVersion: `${group}/${name}`, kind })));
  }

  /** Null if the document only mentions the kind. */
  #compile(document: CrdText, group: string, version: string, kind: string): Promise<Compiled | null> {
    const { source, envelope } = document;
    const inputs = [
      source.text,
      JSON.stringify([envelope?.apiVersion, envelope?.kind, this.#strict, group, version, kind]),
    ];
    return withCompileCache(inputs, async () => {
      const found = this.#parse(document).findLast((other) => other.group === group && other.kind === kind);
      return found ? compileVersion(found.crd, version) : null;
    });
  }

  #parse(document: CrdText): Definition[] {
    const definitions = this.#parsed.get(document) ?? parseCrdText(document, this.#strict);
    this.#parsed.set(document, definitions);
    return definitions;
  }
}
