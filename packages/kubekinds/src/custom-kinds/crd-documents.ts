import type { Kind } from "@kubekinds/runtime";
import { isObject } from "@kubekinds/runtime/internal";
import { UsageError } from "../cli/usage.js";
import type { InputText } from "../pipeline/documents/input-text.js";
import type { KindSource, TypeMeta } from "../pipeline/verdicts/kind-source.js";
import { compileCrd, uncheckable } from "./compile-crd.js";
import { ANY_KIND, type CrdText, type Definition, findCrdTexts, parseCrdText } from "./crd-text.js";

function servedVersions({ crd: { spec }, group, kind }: Definition): TypeMeta[] {
  const versions = isObject(spec) && Array.isArray(spec.versions) ? spec.versions.filter(isObject) : [];
  return versions.filter(({ served }) => served).map(({ name }) => ({ apiVersion: `${group}/${name}`, kind }));
}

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

  async find(apiVersion: string, kind: string): Promise<Kind[] | undefined> {
    const definition = this.#definitionOf(apiVersion.split("/")[0] as string, kind);
    if (!definition) return undefined;
    const { crd, place } = definition;
    definition.compiled ??= await compileCrd(crd);
    const { compiled } = definition;
    if (typeof compiled !== "string") return compiled;
    if (this.#strict) throw new UsageError(`${place}, ${compiled}`);
    return [uncheckable(apiVersion, kind, `its CRD at ${place} is malformed: ${compiled}`)];
  }

  listGroup(group: string): TypeMeta[] {
    return this.#documents
      .filter(({ source }) => source.text.includes(group))
      .flatMap((document) => this.#parse(document))
      .filter((definition) => definition.group === group)
      .flatMap(servedVersions);
  }

  /** As in a cluster, a later CRD replaces an earlier one. */
  #definitionOf(group: string, kind: string): Definition | undefined {
    const candidates = [kind, ANY_KIND].flatMap((key) => this.#byKind.get(key) ?? []);
    for (const index of candidates.sort((a, b) => b - a)) {
      const document = this.#documents[index] as CrdText;
      if (!group.includes(".") || !document.source.text.includes(group)) continue;
      const found = this.#parse(document).findLast((other) => other.group === group && other.kind === kind);
      if (found) return found;
    }
    return undefined;
  }

  #parse(document: CrdText): Definition[] {
    const definitions = this.#parsed.get(document) ?? parseCrdText(document, this.#strict);
    this.#parsed.set(document, definitions);
    return definitions;
  }
}
