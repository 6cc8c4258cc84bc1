// Finds the value that gave a field of a rendered object. That the two look alike proves nothing, so helm is asked: the
// value is changed, and the change must show in the field.
import { ensure } from "@kubekinds/cluster/internal";
import { exactJson, isObject, valueAt } from "@kubekinds/runtime/internal";
import { DocumentReader, type Path, splitDocuments } from "@kubekinds/yaml/internal";
import type { Fault, Origin } from "../../../documents/input-text.js";
import { referenceOf } from "../../../documents/manifest.js";
import {
  type Candidate,
  candidatesForBlock,
  candidatesForKey,
  candidatesForText,
  MARK,
  overlap,
  type Value,
} from "./candidates.js";
import type { RenderedRelease } from "./chart.js";
import { entriesOf, type ReleaseValues } from "./release-values.js";
import type { Subject } from "./subject.js";

/** How often helm is asked for one field. */
const MAX_TRIES = 6;

const unmarked = (text: string): string => text.replaceAll(MARK, "");
const wordsIn = (text: string): string[] =>
  text.match(/[A-Z]?[a-z]{3,}/g)?.map((word) => word.toLowerCase().slice(0, 6)) ?? [];

/** Of the parts that make up a refused text, the one with the strangest characters is taken for the cause. */
function strangeness(part: string, text: string): number {
  if (/[^\w.:/@-]/.test(part)) return 4;
  if ((/^\W/.test(text) && text.startsWith(part)) || (/\W$/.test(text) && text.endsWith(part))) return 3;
  return /[A-Z_]/.test(part) ? 2 : 0;
}

/** How often helm may still be asked. */
export interface Budget {
  renderings: number;
}

export class Blame {
  readonly #all: Value[] = [];
  readonly #renderings: Map<string, Promise<string[]>> = new Map();

  constructor(
    private readonly release: RenderedRelease,
    private readonly values: ReleaseValues,
    private readonly budget: Budget,
  ) {
    const collect = (parent: unknown, above: Path): void => {
      for (const [key, value] of entriesOf(parent)) {
        const path = [...above, key];
        const setter = values.setterOf(path);
        if (!setter?.originOf) continue;
        this.#all.push({ path, value, parent, isGiven: !setter.chart });
        collect(value, path);
      }
    };
    collect(values.merged, []);
  }

  /** Undefined if the template is at fault, or may be. `isEditable`: the template is in the repository. */
  async originOf(object: Subject, path: Path, fault: Fault, isEditable: boolean): Promise<Origin | undefined> {
    const found = await this.#find(object, path, fault, isEditable);
    const origin = found && this.values.originOf(found.path, found.atKey || fault.isUnknownField);
    return origin && { ...origin, lineInText: found?.lineInText };
  }

  async #find(object: Subject, path: Path, fault: Fault, isEditable: boolean): Promise<Candidate | undefined> {
    const root = object.read();
    const field = valueAt(root, path);
    if (fault.isUnknownField) {
      const [key, parent] = [String(path.at(-1)), path.slice(0, -1)];
      const shows = (map: unknown): boolean =>
        entriesOf(map).some(([own]) => own !== key && unmarked(`${own}`) === key);
      const found = await this.#first(object, path, (each) => candidatesForKey(each, key), parent, shows);
      // The block's own key is left empty beside it, so the template indents the block too little.
      return found && isEditable && valueAt(root, parent.concat(found.path.slice(-2, -1))) === null ? undefined : found;
    }
    if (field !== undefined && (field === null || typeof field !== "object")) {
      const found = await this.#ofScalar(object, path);
      if (found && isEditable && fault.lacksQuotes && (await this.#dropsQuotes(object, path, found))) return undefined;
      if (found || field !== null) return found;
    }
    const length = path.findLastIndex((_, index) => valueAt(root, path.slice(0, index + 1)) != null) + 1;
    const [above, missing] = [path.slice(0, length), path[length]];
    const block = valueAt(root, above);
    if (typeof block !== "object" || !block || typeof missing === "number") return undefined;
    const shows = (now: unknown): boolean =>
      Array.isArray(block)
        ? exactJson(valueAt(now, [block.length]) ?? "").includes(MARK)
        : exactJson(valueAt(now, [missing ?? `x${MARK}`]) ?? "").includes(MARK);
    const found = await this.#first(object, above, (each) => candidatesForBlock(each, block, missing), above, shows);
    return found ?? (isEditable && field !== null ? undefined : this.#ofItem(object, above));
  }

  /** An item that the chart builds from an item or an entry of the values has its name from there. */
  async #ofItem(object: Subject, path: Path): Promise<Candidate | undefined> {
    const item = path.slice(0, path.findLastIndex((key) => typeof key === "number") + 1);
    const isNamed = item.length > 0 && typeof valueAt(object.read(), [...item, "name"]) === "string";
    const name = isNamed ? await this.#ofScalar(object, [...item, "name"]) : undefined;
    if (name?.atKey) return name;
    return name && typeof name.path.at(-2) === "number" ? { ...name, path: name.path.slice(0, -1) } : undefined;
  }

  async #ofScalar(object: Subject, path: Path): Promise<Candidate | undefined> {
    const isEncoded = object.reference.kind === "Secret" && path[0] === "data";
    const decode = (field: unknown): string => String(Buffer.from(String(field ?? ""), "base64"));
    const text = String(valueAt(object.read(), path) ?? "");
    const key = String(path.findLast((segment) => typeof segment === "string"));
    const forms = text.includes(MARK) ? [] : isEncoded ? [text, decode(text)] : [text];
    const parts: Candidate[] = [];
    for (const candidate of this.#ranked(object, path, (each) =>
      forms.flatMap((form) => candidatesForText(each, form, key)),
    )) {
      const shows = (field: unknown): boolean => {
        const now = typeof field === "object" ? "" : String(field) + (isEncoded ? decode(field) : "");
        // An empty value that has a default shows only once it is set, and was no part of the text before.
        return now.includes(MARK) && (candidate.part || !text ? true : unmarked(now) === text);
      };
      if (!(await this.#shows(object, candidate, path, shows))) continue;
      if (forms.includes(candidate.part ?? "")) return candidate;
      parts.push(candidate);
    }
    const rank = ({ part = "", isGiven }: Candidate): number =>
      strangeness(part, text) + Number(isGiven) / 2 + part.length / text.length / 4;
    const [best] = parts.sort((a, b) => rank(b) - rank(a));
    const rest = parts.reduce((all, { part }) => (part ? all.flatMap((each) => each.split(part)) : all), [text]);
    return best && rest.every((piece) => !piece || strangeness(piece, text) <= rank(best)) ? best : undefined;
  }

  /** No quotes in the values can mend a template that writes the value bare. */
  #dropsQuotes(object: Subject, path: Path, found: Candidate): Promise<boolean> {
    const quoted = { ...found, edit: { path: found.path, value: MARK } };
    return this.#shows(object, quoted, path, (field) => typeof field === "number");
  }

  async #first(
    object: Subject,
    path: Path,
    candidatesOf: (each: Value) => Candidate[],
    at: Path,
    shows: (field: unknown) => boolean,
  ): Promise<Candidate | undefined> {
    for (const candidate of this.#ranked(object, path, candidatesOf))
      if (await this.#shows(object, candidate, at, shows, false)) return candidate;
  }

  /** The likeliest, by their own fit, by the words of their paths, and by what stands beside them. */
  #ranked(object: Subject, path: Path, candidatesOf: (each: Value) => Candidate[]): Candidate[] {
    const words = new Set(wordsIn([object.template, object.reference.name, ...path].join(" ")));
    const last = new Set(wordsIn(String(path.at(-1))));
    const siblings = valueAt(object.read(), path.slice(0, -1));
    const beside = new Set(entriesOf(siblings).map(([, field]) => field));
    const score = ({ fit, isGiven, path: own, parent, atKey }: Candidate): number =>
      fit +
      (isGiven ? 5 : 0) +
      [...new Set(wordsIn(own.join(" ")))].reduce((sum, word) => sum + (words.has(word) ? 1 : -0.2), 0) +
      (wordsIn(String(own.at(-1))).some((word) => last.has(word)) ? 2 : 0) +
      (!atKey && own.slice(-2).some((key) => typeof key === "string" && beside.has(key)) ? 3 : 0) +
      Math.min(6, overlap(parent, siblings)) / 2;
    const scored = this.#all.flatMap(candidatesOf).map((candidate) => ({ candidate, score: score(candidate) }));
    return scored
      .sort((a, b) => b.score - a.score)
      .slice(0, MAX_TRIES)
      .map(({ candidate }) => candidate);
  }

  /** Whether the field passes `test` once the candidate's edit is made. */
  async #shows(
    object: Subject,
    { edit, atKey }: Candidate,
    path: Path,
    test: (field: unknown) => boolean,
    mayMove: boolean | undefined = atKey,
  ): Promise<boolean> {
    const key = exactJson(edit);
    if (!this.#renderings.has(key) && this.budget.renderings-- <= 0) return false;
    const documents = await ensure(this.#renderings, key, async () => {
      const text = (await this.release.renderWith(this.values.layersWith([edit]))) ?? "";
      const texts = [...splitDocuments(text)].map((source) => source.text);
      return texts.filter((each) => each.includes(MARK) || each.includes("Secret"));
    });
    const index = mayMove ? path.findLastIndex((segment) => typeof segment === "number") : -1;
    return documents.some((text) => {
      if (!text.includes(object.template)) return false;
      const document = new DocumentReader().read({ text, line: 1, column: 1, json: false });
      const now = object.counterpartIn(document.value);
      const { kind, name } = referenceOf(now);
      const isIt =
        name === object.reference.name ||
        (atKey ? unmarked(name ?? "") === object.reference.name : name?.includes(MARK) || !name);
      if (!isObject(now) || !isIt || (kind !== object.reference.kind && path[0] !== "kind")) return false;
      const items = index === -1 ? undefined : entriesOf(valueAt(now, path.slice(0, index)));
      const fields = items?.map(([, item]) => valueAt(item, path.slice(index + 1))) ?? [valueAt(now, path)];
      return fields.some(test);
    });
  }
}
