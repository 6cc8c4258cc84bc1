// Helm needs a value where we know none, so it is given a stand-in. A template may make anything of that, such as a
// checksum or a number. Rendering again with other stand-ins shows which fields depend on it.
import { addTo, textAt } from "@kubekinds/cluster/internal";
import { exactJson, type Fields, isObject, ownValue } from "@kubekinds/runtime/internal";
import { toYaml } from "@kubekinds/yaml";
import type { Path, YamlDocument } from "@kubekinds/yaml/internal";
import { documentsIn } from "../source-files.js";
import type { ValuesLayer } from "./values/layers.js";
import { withValue } from "./values/release-values.js";

/** Its length is a multiple of three, so that base64 of a text that starts with it can be told too. */
export const STAND_IN = "uqzvalxjk";

/** What is put for the unknown part of a text, and for a value that is unknown as a whole if that is to be a number. */
export interface Filling {
  word: string;
  number?: number;
}

export const WORDS: Filling[] = [{ word: STAND_IN }, { word: "uwyothrvb" }];
export const NUMBERS: Filling[] = [4099, 8191].map((number) => ({ word: STAND_IN, number }));

function mapEntries(value: object, change: (key: string, child: unknown, index: number) => [string, unknown]): unknown {
  const entries = Object.entries(value).map(([key, child], index) => change(key, child, index));
  return Array.isArray(value) ? entries.map(([, child]) => child) : Object.fromEntries(entries);
}

export class UnknownValues {
  /** The empty path stands for any value. */
  readonly paths: Path[];
  /** Whether a value is unknown as a whole, and so may be of any type or switch a part of the chart. */
  hasWhole: boolean = false;
  readonly reason: string | undefined;

  constructor(private readonly layers: readonly ValuesLayer[]) {
    this.paths = layers.flatMap((layer) =>
      "unknown" in layer ? [layer.unknown] : "values" in layer ? (layer.unknowns ?? []).map(({ path }) => path) : [],
    );
    this.reason = layers.find((layer) => "unknown" in layer)?.reason;
    this.filled({ word: STAND_IN });
  }

  get mayBeAny(): boolean {
    return this.paths.some((path) => path.length === 0);
  }

  /** The layers that helm can be given. */
  filled({ word, number }: Filling): ValuesLayer[] {
    return this.layers.flatMap((layer): ValuesLayer | [] => {
      if ("unknown" in layer) {
        this.hasWhole = true;
        const values = withValue({}, layer.unknown, number ?? word) as Fields;
        return layer.unknown.length > 0 ? { values, originOf: () => undefined } : [];
      }
      if (!("values" in layer) || !layer.unknowns?.length) return layer;
      const words = new Set(layer.unknowns.flatMap(({ words }) => words ?? []));
      const pattern = new RegExp([...words].join("|") || "(?!)", "g");
      // A part of the old word keeps two unknown values apart.
      const inText = (text: string): string => text.replace(pattern, (old) => word + old.slice(-3));
      const fill = (value: unknown): unknown => {
        if (typeof value === "object" && value) return mapEntries(value, (key, child) => [inText(key), fill(child)]);
        if (typeof value !== "string") return value;
        this.hasWhole ||= words.has(value);
        return (words.has(value) && number) || inText(value);
      };
      let values: unknown = layer.values;
      for (const { path, words } of layer.unknowns) {
        this.hasWhole ||= !words?.length;
        if (!words?.length) values = withValue(values, path, number ?? word);
      }
      return { ...layer, values: fill(values) as Fields, unknowns: [] };
    });
  }

  /** The text, with the stand-in in each field that has another value in one of the `others`. */
  marked(text: string, others: readonly string[]): string {
    const mark = (value: unknown, rivals: readonly unknown[]): unknown => {
      if (typeof value !== "object" || value === null) {
        const isEmpty = this.mayBeAny && (value === null || value === "");
        const differs = rivals.some((rival) => rival !== undefined && rival !== value);
        return (isEmpty || differs) && !String(value).includes(STAND_IN) ? STAND_IN : value;
      }
      const inner = rivals.filter((rival) => typeof rival === "object" && rival) as Fields[];
      const [twin] = inner.filter((rival) => Object.keys(rival).length === Object.keys(value).length);
      return mapEntries(value, (written, child, index) => {
        // A template may make a key of it too, as in capitals.
        const isChanged = twin && twin === rivals[0] && !Object.hasOwn(twin, written) && !written.includes(STAND_IN);
        const key = isChanged ? STAND_IN + index : written;
        const alike = inner.map((rival) =>
          key.includes(STAND_IN) ? Object.values(rival)[index] : ownValue(rival, key),
        );
        return [key, mark(child, alike)];
      });
    };
    const rivals = others.map((other) => new Map(keyed(other)));
    const documents = keyed(text).map(([key, { value, source, problems }]) => {
      const marked = mark(
        value,
        rivals.map((documents) => documents.get(key)?.value),
      );
      if (!isObject(value) || problems.length > 0 || exactJson(marked) === exactJson(value)) return source.text;
      return `${sourceLineOf(source.text)}\n${toYaml([documentsIn(exactJson(marked))[0]?.value])}`;
    });
    return documents.map((document) => `---\n${document.replace(/^---.*\n/, "").replace(/\n?$/, "\n")}`).join("");
  }
}

const sourceLineOf = (document: string): string => /^# Source: .*/m.exec(document)?.[0] ?? "";

/** An object's name may be unknown, so it is known by its template, its kind, and how many such came before it. */
function keyed(text: string): [string, YamlDocument][] {
  const alike = new Map<string, YamlDocument[]>();
  return documentsIn(text).map((document) => {
    const key = `${sourceLineOf(document.source.text)} ${textAt(document.value, "kind")}`;
    addTo(alike, key, document);
    return [`${key} ${alike.get(key)?.length}`, document];
  });
}
