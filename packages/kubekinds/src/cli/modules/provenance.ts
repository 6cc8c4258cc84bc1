// Where each object of a running module was made, and each of its fields written. The objects themselves are not touched.
import { isDeepStrictEqual, types } from "node:util";
import { ensure } from "@kubekinds/cluster/internal";
import type { Part, Range, Site } from "@kubekinds/interfaces/loader";
import { classOf, type Fields, isObject } from "@kubekinds/runtime/internal";
import type { Path } from "@kubekinds/yaml/internal";
import type { Place, SourceFile } from "./source-file.js";

interface Write {
  file: SourceFile;
  part: Part;
  /** What was written. If the field now holds something else, code that is not traced has changed it. */
  value: unknown;
}

type Writes = Map<string, Write | undefined>;

/** A call in the code, and how often it has run. */
interface Call {
  place: Place;
  runs: number;
}

const origins: WeakMap<object, Place> = new WeakMap();
const writes: WeakMap<object, Writes> = new WeakMap();
const calls: WeakMap<object, Set<Call>> = new WeakMap();
/** The keys under which a spread hands its writes to the literal around it. */
const notes: WeakSet<object> = new WeakSet();

/** To look into a proxy would run the user's code. */
function isData(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !types.isProxy(value);
}

/** It calls no getter. */
function held(holder: unknown, key: string): unknown {
  return isData(holder) ? Object.getOwnPropertyDescriptor(holder, key)?.value : undefined;
}

function writeOf(holder: unknown, key: string): Write | undefined {
  const write = writes.get(holder as object)?.get(key);
  return write && Object.is(write.value, held(holder, key)) ? write : undefined;
}

function record<Made extends object>(made: Made, place: Place, written: Writes): Made {
  origins.set(made, place);
  writes.set(made, written);
  return made;
}

/** What comes out of a call with no origin was made by code that is not traced, so the call is all that is sure. */
function claim(result: unknown, place: Place): void {
  const pending = [result];
  for (const value of pending) {
    // A class from defineKind carries its CRD.
    if (typeof value === "function" && !types.isProxy(value))
      pending.push(Object.getOwnPropertyDescriptor(value, "crd")?.value);
    if (!isData(value) || origins.has(value)) continue;
    origins.set(value, place);
    const isManifest = Array.isArray(value) || value.constructor === Object || Object.hasOwn(value, "apiVersion");
    if (isManifest) for (const key of Object.keys(value)) pending.push(held(value, key));
  }
}

/** What comes out of a call with an origin was made by a helper, alone or in a list or a record. */
function noteCall(result: unknown, call: Call): void {
  call.runs++;
  const pending = [result];
  for (const value of pending) {
    if (!isData(value) || !origins.has(value) || calls.get(value)?.has(call)) continue;
    calls.set(value, (calls.get(value) ?? new Set<Call>()).add(call));
    if (!Object.hasOwn(value, "apiVersion")) for (const key of Object.keys(value)) pending.push(held(value, key));
  }
}

/** The calls of helpers that gave the object, from the innermost. One that ran once tells it from others, so those come first. */
export function callsOf(object: unknown): { file: string; line: number }[] {
  return [...(calls.get(object as object) ?? [])]
    .sort((a, b) => Number(a.runs > 1) - Number(b.runs > 1))
    .map(({ place: { file, start } }) => ({ file: file.name, line: file.lineOf(start) }));
}

/** The items that a merged one may come from, if their names leave no doubt. */
function namesakes(item: unknown, lists: unknown[]): unknown[] {
  const items = lists.flat();
  if (items.some((other) => held(other, "name") === undefined)) return [];
  const found = items.filter((other) => held(other, "name") === held(item, "name"));
  const isUnique = lists.every((list) => [list].flat().filter((other) => found.includes(other)).length < 2);
  return isUnique ? found : [];
}

/** A field of a copy was written where the last source to have it got it, if it has that source's value. */
function inherit(copy: unknown, sources: unknown[]): void {
  if (!isData(copy) || !sources.some(isData) || origins.has(copy) || writes.has(copy)) return;
  const written: Writes = new Map();
  writes.set(copy, written);
  const isMergedList = Array.isArray(copy) && !isDeepStrictEqual(copy, sources.at(-1));
  for (const key of Object.keys(copy)) {
    const value = held(copy, key);
    if (isMergedList) {
      inherit(value, namesakes(value, sources));
      continue;
    }
    const holders = sources.slice(Array.isArray(copy) ? -1 : 0).filter((source) => held(source, key) !== undefined);
    const write = writeOf(holders.at(-1), key);
    if (write && (isData(value) || Object.is(write.value, value))) written.set(key, { ...write, value });
    const parts = holders.map((source) => held(source, key));
    inherit(value, parts);
  }
}

/** What the instrumented code of a file calls. Each hook gives the value of the expression that it stands for. */
export function tracingHooks(file: SourceFile): Record<string, (site: number, ...args: never[]) => unknown> {
  const partsOf = (site: number): Part[] => (file.compiled.sites[site] as Site).parts;
  const bySite = new Map<number, Call>();
  const callAt = (site: number): Call => ensure(bySite, site, () => ({ place: file.at(site), runs: 0 }));
  return {
    object(site, object: Record<PropertyKey, unknown>) {
      const written: Writes = new Map();
      const spreads = Object.getOwnPropertySymbols(object).filter((key) =>
        notes.has(held(object, key as never) as object),
      );
      for (const part of partsOf(site)) {
        if (part.name !== undefined) written.set(part.name, { file, part, value: held(object, part.name) });
        if (part.key) continue;
        const note = spreads.shift() as symbol;
        for (const [key, write] of object[note] as Writes) written.set(key, write);
        delete object[note];
      }
      return record(object, file.at(site), written);
    },
    fields(_, source: object) {
      const copy = { ...source };
      const note = new Map(Object.keys(copy).map((key) => [key, writeOf(source, key)]));
      notes.add(note);
      return { ...copy, [Symbol()]: note };
    },
    computed(site, object: Fields) {
      const part = partsOf(site)[0] as Part;
      return record(
        object,
        file.at(site),
        new Map(Object.entries(object).map(([key, value]) => [key, { file, part, value }])),
      );
    },
    list(site, parts: unknown[]) {
      const list: unknown[] = [];
      const written: Writes = new Map();
      for (const [index, part] of partsOf(site).entries()) {
        const value = parts[index];
        if (part.value) written.set(String(list.push(value) - 1), { file, part, value });
        else
          for (const [at, item] of (value as unknown[]).entries())
            written.set(String(list.push(item) - 1), writeOf(value, String(at)));
      }
      return record(list, file.at(site), written);
    },
    items(site, source: Iterable<unknown>) {
      const copy = [...source];
      return record(copy, file.at(site), new Map(copy.map((_, at) => [String(at), writeOf(source, String(at))])));
    },
    assign(site, holder: Fields, key: string, value: unknown) {
      holder[key] = value;
      if (!isData(holder) || typeof key === "object") return value;
      const write = { file, part: partsOf(site)[0] as Part, value };
      writes.set(holder, (writes.get(holder) ?? new Map()).set(String(key), write));
      return value;
    },
    result(site, result: unknown) {
      noteCall(result, callAt(site));
      claim(result, file.at(site));
      return result;
    },
    copy(site, make: (...args: unknown[]) => unknown, args: unknown[]) {
      const made = make(...args);
      const isModel = isData(made) && (Object.hasOwn(made, "apiVersion") || !!classOf(made));
      noteCall(made, callAt(site));
      if (isModel) inherit(made, args.filter(isObject));
      claim(made, file.at(site));
      return made;
    },
  };
}

function encloses(write: Write | undefined, { file, start, end }: Place): boolean {
  const range = write?.part.value;
  return write?.file === file && range?.start === start && range.end === end;
}

/**
 * The place of a field of `root` or, where that is not sure, of the nearest thing around it that is. `atKey` asks for the
 * field's name. A structure is found by its name too, unless it was made somewhere else.
 */
export function placeOf(root: unknown, path: Readonly<Path>, fallback: Place, atKey: boolean = false): Place {
  let place = origins.get(root as object) ?? fallback;
  let value = root;
  for (const [index, segment] of path.entries()) {
    const write = writeOf(value, String(segment));
    value = held(value, String(segment));
    const origin = origins.get(value as object);
    const isLast = index === path.length - 1;
    const byKey = isLast ? atKey || isData(value) : true;
    if (origin && !encloses(write, origin) && !(write?.part.key && isLast && atKey)) place = origin;
    else if (write) place = { file: write.file, ...((byKey && write.part.key) || (write.part.value as Range)) };
  }
  return place;
}
