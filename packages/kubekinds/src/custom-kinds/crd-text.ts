// Finds the documents that may be CRDs without parsing them, because a CRD is large and a run needs few.
import { type Fields, isObject } from "@kubekinds/runtime/internal";
import {
  DocumentMap,
  DocumentReader,
  type Source,
  splitDocuments,
  splitList,
  unpackItems,
  unpackLists,
} from "@kubekinds/yaml/internal";
import { UsageError } from "../cli/usage.js";

const CRD = "CustomResourceDefinition";
/** The value of a `kind` key. Where an anchor, alias, tag, block or comment comes first, only that sign is matched. */
const KIND_VALUE = /\bkind["']?\s*:\s*["']?(?:([\w-]+)|[&*!>|#])/g;

/** Among a text's mentions, it says that only parsing can tell. */
export const ANY_KIND = "*";

export interface CrdText {
  file: string;
  source: Source;
  /** The List that it is an item of. */
  envelope?: Fields | undefined;
  /** The values of all its `kind` keys, among which is the kind that it defines. */
  mentions: Set<string>;
}

export interface Definition {
  crd: Fields;
  group: string;
  kind: string;
}

export function* findCrdTexts(file: string, text: string): Generator<CrdText> {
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
export function parseCrdText({ file, source, envelope }: CrdText, strict: boolean): Definition[] {
  const document = new DocumentReader().read(source);
  const [problem] = document.problems;
  if (problem && strict) {
    const { line, column } = new DocumentMap(source).position(problem.offset);
    throw new UsageError(`${file}:${line}:${column}: ${problem.message}`);
  }
  return (envelope ? unpackItems(envelope, document.value) : unpackLists(document.value)).flatMap(({ value: crd }) => {
    if (!isObject(crd) || crd.kind !== CRD || !isObject(crd.spec) || !isObject(crd.spec.names)) return [];
    return { crd, group: String(crd.spec.group), kind: String(crd.spec.names.kind) };
  });
}
