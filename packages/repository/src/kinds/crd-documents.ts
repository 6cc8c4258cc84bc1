// The CRDs in texts. They are found without parsing, because a CRD is large and a run needs few.
import { addTo, CRD, definedBy, ensure, type KindSource, type TypeMeta } from "@kubekinds/cluster/internal";
import type { Compiled } from "@kubekinds/cluster/internal/kind-script";
import type { Kind } from "@kubekinds/runtime";
import { type Fields, unpackLists } from "@kubekinds/runtime/internal";
import {
  DocumentMap,
  DocumentReader,
  type Source,
  splitDocuments,
  splitList,
  startLine,
  unpackItems,
} from "@kubekinds/yaml/internal";
import type { InputText } from "../documents/input-text.js";
import { UsageError } from "../usage-error.js";

/** Gives what `compile` does, which is JSON that depends on nothing but `inputs`. */
export type CompileCache = <Result>(inputs: readonly string[], compile: () => Promise<Result>) => Promise<Result>;

/** The value of a `kind` key. Where an anchor, alias, tag, block or comment comes first, only that sign is matched. */
const KIND_VALUE = /\bkind["']?\s*:\s*["']?(?:([\w-]+)|[&*!>|#])/g;

/** Among a text's mentions, it says that only parsing can tell. */
const ANY_KIND = "*";

interface CrdText {
  file: string;
  source: Source;
  /** The List that it is an item of. */
  envelope?: Fields | undefined;
  /** The values of all its `kind` keys, among which is the kind that it defines. */
  mentions: Set<string>;
  /** Its text, if that is one of many in a repository, which are applied in no order and perhaps to several clusters. */
  unordered?: object | undefined;
}

type Definition = { crd: Fields } & NonNullable<ReturnType<typeof definedBy>>;

function* findCrdTexts(file: string, text: string): Generator<CrdText> {
  for (const whole of text.includes(CRD) ? splitDocuments(text) : []) {
    if (!whole.text.includes(CRD)) continue;
    const list = splitList(whole, new DocumentReader());
    const envelope = list?.envelope;
    for (const source of list?.sources() ?? [whole]) {
      const mentions = new Set(Array.from(source.text.matchAll(KIND_VALUE), ([, kind]) => kind ?? ANY_KIND));
      // The items of a typed list need not state their kind.
      const mayBeCrd = [CRD, `${CRD}List`, ANY_KIND].some((kind) => mentions.has(kind) || envelope?.kind === kind);
      if (mayBeCrd) yield { file, source, envelope, mentions };
    }
  }
}

/** @throws {UsageError} at a fault in the text, if `strict`. */
function parseCrdText({ file, source, envelope }: CrdText, strict: boolean): Definition[] {
  const document = new DocumentReader().read(source);
  const problem = document.problems.find(({ isSameValue }) => !isSameValue);
  if (problem && strict) {
    const { line, column } = new DocumentMap(source).position(problem.offset);
    throw new UsageError(`${file}:${line}:${column}: ${problem.message}`);
  }
  return (envelope ? unpackItems(envelope, document.value) : unpackLists(document.value)).flatMap(({ value: crd }) => {
    const defined = definedBy(crd);
    return defined ? { crd: crd as Fields, ...defined } : [];
  });
}

/** A document is parsed only when an object turns up whose kind its text mentions. */
export class CrdDocuments implements KindSource {
  readonly #documents: CrdText[] = [];
  /** The indexes of the documents that mention each kind. */
  readonly #byKind: Map<string, number[]> = new Map();
  readonly #parsed: Map<CrdText, Definition[]> = new Map();
  /** Whether those documents differ, by kind. */
  readonly #varies: Map<string, boolean> = new Map();
  /** The user named these texts as CRDs, so a fault in one stops the run. Otherwise the report has it. */
  readonly #strict: boolean;
  readonly #cache: CompileCache;

  constructor({ strict, cache = (_, compile) => compile() }: { strict: boolean; cache?: CompileCache }) {
    this.#cache = cache;
    this.#strict = strict;
  }

  /** Tells whether the text seems to hold a CRD. */
  add(input: Pick<InputText, "name" | "text" | "discovered" | "rootFile">): boolean {
    const { name, text, discovered, rootFile } = input;
    const before = this.#documents.length;
    for (const document of findCrdTexts(name, text)) {
      const order = this.#documents.push({ ...document, unordered: discovered || rootFile ? input : undefined });
      for (const kind of document.mentions) addTo(this.#byKind, kind, order - 1);
    }
    this.#varies.clear();
    return this.#documents.length > before;
  }

  /** Whether one of the texts may have both objects of a kind and its CRD, while another has a different CRD. */
  hasRivalsTo({ text }: Pick<InputText, "text">): boolean {
    const seen = new Set<string>();
    const textOf = (index: number): string | undefined => this.#documents[index]?.source.text;
    for (const [, kind = ""] of text.includes(CRD) ? text.matchAll(KIND_VALUE) : []) {
      const varies = (): boolean => new Set(this.#byKind.get(kind)?.map(textOf)).size > 1;
      if (seen.has(kind) && ensure(this.#varies, kind, varies)) return true;
      // Any other is the first word of a schema for a field that is called `kind`.
      if (kind !== CRD && /^[A-Z]/.test(kind)) seen.add(kind);
    }
    return false;
  }

  /** As in a cluster, a later CRD replaces an earlier one. Those that have no order all count. */
  async find(type: TypeMeta): Promise<Kind | null | undefined> {
    const [group = ""] = type.apiVersion.split("/");
    const candidates = group.includes(".") ? [type.kind, ANY_KIND].flatMap((key) => this.#byKind.get(key) ?? []) : [];
    const documents = candidates
      .sort((a, b) => b - a)
      .map((index) => this.#documents[index] as CrdText)
      .filter(({ source }) => source.text.includes(group));
    for (const [index, document] of documents.entries()) {
      const compiled = await this.#compile(document.unordered ? documents.slice(index) : [document], group, type);
      if (!compiled) continue;
      const place = `${document.file}:${startLine(document.source)}`;
      if (this.#strict && "malformed" in compiled) throw new UsageError(`${place}, ${compiled.malformed}`);
      return (await import("@kubekinds/cluster/internal/kind-script")).kindOf(compiled, type, place) ?? null;
    }
    return undefined;
  }

  listGroup(group: string): TypeMeta[] {
    return this.#documents
      .filter(({ source }) => source.text.includes(group))
      .flatMap((document) => this.#parse(document))
      .filter((definition) => definition.group === group)
      .flatMap(({ served }) => served);
  }

  /** The documents are from the last to the first. Null if the last only mentions the kind. */
  #compile([last, ...earlier]: CrdText[], group: string, type: TypeMeta): Promise<Compiled | null> {
    const texts = new Set([last?.source.text]);
    const rivals = earlier.filter(
      ({ unordered, source: { text } }) =>
        unordered && unordered !== last?.unordered && !texts.has(text) && texts.add(text),
    );
    const inputs = [last as CrdText, ...rivals].flatMap(({ source, envelope }) => [
      source.text,
      JSON.stringify([envelope?.apiVersion, envelope?.kind, this.#strict, type.apiVersion, type.kind]),
    ]);
    const crdIn = (document: CrdText): Fields | undefined =>
      this.#parse(document).findLast((other) => other.group === group && other.kind === type.kind)?.crd;
    return this.#cache(inputs, async () => {
      const crd = crdIn(last as CrdText);
      if (!crd) return null;
      const { compileVersion } = await import("@kubekinds/cluster/internal/crd-compiler");
      const others = rivals
        .map(crdIn)
        .filter((other) => other !== undefined)
        .reverse();
      const version = type.apiVersion.slice(group.length + 1);
      const either = others.length > 0 && (await import("./either-crd.js")).eitherCrd([...others, crd], version);
      const compiled = either && compileVersion(either, type);
      return compiled && !("malformed" in compiled) ? compiled : compileVersion(crd, type);
    });
  }

  #parse(document: CrdText): Definition[] {
    const definitions = this.#parsed.get(document) ?? parseCrdText(document, this.#strict);
    this.#parsed.set(document, definitions);
    return definitions;
  }
}
