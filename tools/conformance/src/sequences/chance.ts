// What each server chooses by chance. A value of the real one is paired with ours where both first appear, and from then
// on it must be that one, so a resourceVersion that moves on one side only is a difference.
import { childrenOf, descendants, isObject, type Json, valueAt } from "../json.js";

const UID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/;
/** Every `generateName` of a sequence ends in `-gen` and a number of its own, so that lists have one order. */
const GENERATED = /-gen\d+-[a-z\d]{5}/;
const ADDRESS = /10\.(?:9[6-9]|10\d|11[01])\.\d+\.\d+|fd00:10:96::[\da-f:]*/;
const IN_TEXT = new RegExp([UID, GENERATED, ADDRESS].map(({ source }) => source).join("|"), "g");

interface Sort {
  /** Matches the end of the dotted path at which a server writes such a value. */
  at: RegExp;
  /** Finds the value there. Both sides must have one, and the same groups. */
  form: RegExp;
  /** Two of the real server's are never one of ours. */
  isUnique?: boolean;
}

const SORTS: Sort[] = [
  { at: /(^|items\.\d+\.)(metadata|details)\.uid$/, form: UID, isUnique: true },
  { at: /(^|items\.\d+\.)metadata\.resourceVersion$/, form: /^\d+$/, isUnique: true },
  { at: /^(metadata|details)\.name$/, form: GENERATED, isUnique: true },
  { at: /^metadata\.continue$/, form: /^.+$/ },
  // These are sentences, and ours are our own.
  { at: /conditions\.\d+\.message$/, form: /^.+$/s },
  { at: /spec\.clusterIPs\.\d$/, form: new RegExp(`^(?=(10|fd))(?:${ADDRESS.source})$`) },
  { at: /spec\.(ports\.\d+\.nodePort|healthCheckNodePort)$/, form: /^3(?:[01]\d{3}|2[0-7]\d\d)$/ },
];

/** The fields whose whole value is looked up. The other sorts also appear inside texts and keys. */
const WHOLE = /^(resourceVersion|continue|message|nodePort|healthCheckNodePort)$/;
const keyOf = (value: Json, text = String(value)): string => `${typeof value} ${text}`;

export class Pairs {
  readonly #ours: Map<string, string>;
  readonly #taken: Set<string>;

  /** A copy of `other` serves for a dry run, whose values may come up again. */
  constructor(other?: Pairs) {
    this.#ours = new Map(other ? other.#ours : []);
    this.#taken = new Set(other ? other.#taken : []);
  }

  /** An address, port or message that a request names is not by chance. */
  keep(sent: Json | undefined): void {
    for (const [path, value] of descendants(sent ?? null)) {
      const isAsked =
        /^(nodePort|healthCheckNodePort|message|value)$/.test(`${path.at(-1)}`) ||
        (typeof value === "string" && ADDRESS.test(value));
      if (isAsked && typeof value !== "object" && !this.#ours.has(keyOf(value)))
        this.#ours.set(keyOf(value), String(value));
    }
  }

  learn(real: Json | undefined, ours: Json | undefined, path = ""): void {
    if (typeof real === "object") {
      for (const [key, child] of childrenOf(real))
        if (key !== "managedFields") this.learn(child, valueAt(ours, [key]), path ? `${path}.${key}` : `${key}`);
      return;
    }
    const sort = SORTS.find(({ at }) => at.test(path));
    if (!sort || real === undefined || typeof real !== typeof ours) return;
    const [theirs, own] = [sort.form.exec(String(real)), sort.form.exec(String(ours))];
    if (!theirs || !own || theirs[1] !== own[1] || this.#ours.has(keyOf(real, theirs[0]))) return;
    if (sort.isUnique && this.#taken.has(own[0])) return;
    this.#ours.set(keyOf(real, theirs[0]), own[0]);
    this.#taken.add(own[0]);
  }

  /** A value of the real side's, in our side's terms. Keys are sorted, as they are on the way to the real server. */
  translate(value: Json, field = ""): Json {
    if (Array.isArray(value)) return value.map((item) => this.translate(item));
    if (isObject(value)) {
      // An operation of a JSON patch names its field in its path.
      const patched = typeof value.op === "string" ? `${value.path}`.split("/").at(-1) : undefined;
      const entries = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
      return Object.fromEntries(
        entries.map(([key, child]) => [this.#inText(key), this.translate(child, (key === "value" && patched) || key)]),
      );
    }
    const whole = WHOLE.test(field) ? this.#ours.get(keyOf(value)) : undefined;
    if (whole !== undefined) return typeof value === "number" ? Number(whole) : whole;
    return typeof value === "string" ? this.#inText(value) : value;
  }

  translatePath(url: string): string {
    const [path = "", query] = url.split("?");
    const parameters = [...new URLSearchParams(query)].map(([name, value]) => [name, `${this.translate(value, name)}`]);
    return `${this.#inText(path)}?${new URLSearchParams(parameters as [string, string][])}`;
  }

  #inText(text: string): string {
    return text.replace(IN_TEXT, (found) => this.#ours.get(keyOf(found)) ?? found);
  }
}
