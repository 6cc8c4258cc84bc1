// What an expression of a template may stand for, whichever branches are taken, and what has been read of it.
import { ensure } from "@kubekinds/cluster/internal";
import { valueAt } from "@kubekinds/runtime/internal";
import { entriesOf } from "./release-values.js";

/** In a text or a key, it stands for any characters. */
export const ANY = "\0";
/** A key that is not seen here, such as one that other values would give a map. */
export const OTHER_KEY = "\x01";
const MAX_WORK = 5_000_000;

/** All that an expression may be. */
export type Shapes = readonly Shape[];

export function matches(pattern: string, text: string): boolean {
  const [first = "", last] = pattern.split(ANY);
  return last === undefined ? pattern === text : text.startsWith(first) && text.endsWith(last);
}

function mayBeEqual(a: string, b: string): boolean {
  return a.includes(ANY) ? b.includes(ANY) || matches(a, b) : b.includes(ANY) ? matches(b, a) : a === b;
}

/** The texts in it that `tpl` would run. */
function templatesIn(value: unknown): string[] {
  if (typeof value === "object" && value) return Object.entries(value).flat().flatMap(templatesIn);
  return typeof value === "string" && value.includes("{{") ? [value] : [];
}

let count = 0;

/** A value of the release, a map or a list that a template makes, helm's own dot, a text, or a template inside something else. */
export class Shape {
  readonly id: number = count++;
  /** What templates have put into it. */
  readonly fields: Map<string, Set<Shape>> = new Map();
  /** It has been merged with these, or copied from them. */
  readonly merged: Set<Shape> = new Set();
  /** Of a value: the entries that templates have come to. */
  readonly entries: Map<string, Shape> = new Map();
  /** Of a value: the keys that templates look for in it, whether or not it has them. */
  readonly asked: Set<string> = new Set();
  /** All that is in it may show in the output. */
  isUsedWhole: boolean = false;
  templates: Shapes | undefined;

  constructor(
    readonly kind: "value" | "made" | "context" | "text" | "template",
    readonly value?: unknown,
  ) {}

  get isCollection(): boolean {
    return this.kind === "made" || this.kind === "context" || (typeof this.value === "object" && this.value !== null);
  }

  entry(key: string): Shape {
    return ensure(this.entries, key, () => new Shape("value", valueAt(this.value, [key])));
  }

  put(key: string, shapes: Shapes): this {
    for (const shape of this.isCollection ? shapes : [])
      ensure(this.fields, key.replaceAll(OTHER_KEY, ANY), () => new Set()).add(shape);
    return this;
  }

  mergeWith(shapes: Shapes): this {
    for (const shape of this.isCollection ? shapes : []) this.merged.add(shape);
    return this;
  }
}

/** What a function or the cluster gives, or a scalar of the values, which another release may set otherwise. */
export const UNKNOWN: Shape = new Shape("text", ANY);

export const union = (...all: Shapes[]): Shapes => [...new Set(([] as Shapes).concat(...all))];

export function textsOf(shapes: Shapes): string[] {
  const texts = shapes.map(({ kind, value }) => (kind === "text" ? String(value) : ANY));
  return texts.length === 0 || texts.includes(ANY) ? [ANY] : texts;
}

/** The shapes of one release. Equal ones are made once, so that a template runs once for each argument that differs. */
export class ShapeStore {
  readonly #interned: Map<string, Shape> = new Map();
  #work: number = 0;

  /** @throws {RangeError} once the chart is too much to follow. */
  spend(work: number): void {
    this.#work += work;
    if (this.#work > MAX_WORK) throw new RangeError("the chart is too much to follow");
  }

  /** Only its start and its end are kept, unless it is a template. */
  text(text: string): Shape {
    const open = text === OTHER_KEY ? text : text.replaceAll(OTHER_KEY, ANY);
    const short = open.includes("{{") ? open : open.replace(/\0.*\0/s, ANY);
    return short === ANY ? UNKNOWN : ensure(this.#interned, `text ${short}`, () => new Shape("text", short));
  }

  template(text: string): Shape {
    return ensure(this.#interned, `template ${text}`, () => new Shape("template", text));
  }

  made(key: string): Shape {
    return ensure(this.#interned, `made ${key}`, () => new Shape("made"));
  }

  #reach(shapes: Shapes, isDeep: boolean): Set<Shape> {
    const reached = new Set(shapes);
    for (const { kind, merged, fields, entries } of reached) {
      // To print all that helm gives a template is a slip of the chart's, and no use of its values.
      if (isDeep && kind === "context") continue;
      for (const others of isDeep ? [merged, entries.values(), ...fields.values()] : [merged])
        for (const other of others) reached.add(other);
      this.spend(1 + merged.size);
    }
    return reached;
  }

  templatesOf(shapes: Shapes): Shapes {
    const found = new Set<Shape>();
    for (const shape of this.#reach(shapes, true)) {
      shape.templates ??= templatesIn(shape.value).map(this.template, this);
      for (const template of shape.templates) found.add(template);
    }
    return [...found];
  }

  useWhole(shapes: Shapes): void {
    for (const shape of this.#reach(shapes, true)) shape.isUsedWhole = true;
  }

  /** What a function makes of all of them, which `tpl` may yet find templates in. */
  derived(shapes: Shapes): Shapes {
    this.useWhole(shapes);
    return [UNKNOWN, ...this.templatesOf(shapes)];
  }

  keysOf(shapes: Shapes): Shapes {
    const keys = [...this.#reach(shapes, false)].flatMap((shape) => {
      return [OTHER_KEY, ...shape.fields.keys(), ...entriesOf(shape.value).map(([key]) => String(key))];
    });
    return union(keys.map(this.text, this));
  }

  /** What stands under any of these keys. */
  lookUp(shapes: Shapes, keys: readonly string[]): Shapes {
    const found = new Set<Shape>();
    for (const shape of this.#reach(shapes, false)) {
      if (shape.kind === "text" || shape.kind === "template") found.add(shape.kind === "template" ? shape : UNKNOWN);
      this.spend(keys.length * (1 + shape.fields.size));
      for (const key of keys) {
        const isExact = !key.includes(ANY);
        const pattern = key.replaceAll(OTHER_KEY, ANY);
        for (const [own, field] of shape.fields)
          if (mayBeEqual(own, pattern)) for (const each of field) found.add(each);
        if (shape.kind !== "value") continue;
        if (isExact) shape.asked.add(key);
        const own = isExact ? [key] : entriesOf(shape.value).map(([name]) => String(name));
        const present = own.filter((name) => matches(key, name) && valueAt(shape.value, [name]) !== undefined);
        for (const entry of present.map((name) => shape.entry(name)))
          for (const each of entry.isCollection ? [entry] : [UNKNOWN, ...this.templatesOf([entry])]) found.add(each);
        if (present.length === 0) found.add(UNKNOWN);
      }
    }
    return found.size > 0 ? [...found] : [UNKNOWN];
  }
}
