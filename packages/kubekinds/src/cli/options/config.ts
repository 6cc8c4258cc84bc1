// Reads kubekinds.yaml into the values that flags would give.
import { dirname, isAbsolute, join, relative } from "node:path";
import { UsageError } from "@kubekinds/repository/internal";
import { fixedPart, isInRepository, OUTSIDE, readInput } from "@kubekinds/repository/internal/files";
import { didYouMean, isObject, nearest, ownValue } from "@kubekinds/runtime/internal";
import { DocumentMap, DocumentReader, type Path, splitDocuments } from "@kubekinds/yaml/internal";
import type { IgnoreRule } from "../../pipeline/ignores/rules.js";
import { anchorGlob, CONFIG_FORMAT, faultOfRule, flagOf, type Option } from "./option.js";
import { OPTIONS } from "./table.js";

const IS_URL = /^\w+:\/\//;

/** What a config may ask for, if it is a part of the repository and so may be a stranger's. */
export interface Consent {
  /** The top of its repository. */
  top: string;
  /** The options that the command line gives. They replace the config's. */
  given: Record<string, unknown>;
  /** What has no consent is left out, and is no error. */
  passesOver?: boolean | undefined;
}

class ConfigReader {
  constructor(
    private readonly file: string,
    private readonly map: DocumentMap,
    private readonly consent: Consent | undefined,
  ) {}

  fail(offset: number, message: string): never {
    const { line, column } = this.map.position(offset);
    throw new UsageError(`${this.file}:${line}:${column}: ${message}`);
  }

  read(config: unknown): Record<string, unknown> {
    if (!isObject(config)) return this.fail(0, "this must be a mapping of options");
    const { format = CONFIG_FORMAT, $schema, ...options } = config;
    if (this.#text(format, ["format"]) !== String(CONFIG_FORMAT)) {
      this.#refuse(["format"], `must be ${CONFIG_FORMAT}; a later format needs a later release of kubekinds`);
    }
    const values: Record<string, unknown> = {};
    for (const [key, value] of Object.entries(options)) {
      const option = ownValue<Option>(OPTIONS, key);
      const keys = Object.keys(OPTIONS);
      if (!option) this.#refuse([key], `is not an option${didYouMean(nearest(key.replaceAll("-", ""), keys))}`);
      if (option.flagOnly) this.#refuse([key], "can be given only as a flag");
      if (value === null) continue;
      const read = this.#option(value, key, option);
      const asked = [read]
        .flat()
        .map((item) => this.#needsConsent(item, key, option))
        .find(Boolean);
      if (!asked) values[key] = read;
      else if (!this.consent?.passesOver)
        this.#refuse([key], `${asked}, which only the command line can allow: give --${flagOf(key)} there`);
    }
    return values;
  }

  /** What the value would do. */
  #needsConsent(value: unknown, key: string, { permits, help, path, glob, keywords }: Option): string | undefined {
    if (!this.consent || key in this.consent.given) return undefined;
    if (permits && value) return `would ${help.replace(/^Let/, "let")}`;
    // A glob only chooses among files that were found already.
    if (!path || glob || typeof value !== "string" || keywords?.includes(value)) return undefined;
    if (IS_URL.test(value)) return "names a URL";
    const { top } = this.consent;
    return [value, fixedPart(value)].every((each) => isInRepository(top, each)) ? undefined : OUTSIDE;
  }

  #refuse(path: Path, message: string): never {
    return this.fail(
      this.map.locate(path).start,
      `${path.filter((part) => typeof part === "string").join(".")} ${message}`,
    );
  }

  #option(value: unknown, key: string, option: Option): unknown {
    if (option.type === "boolean") return this.#boolean(value, [key]);
    if (option.type === "string") return this.#value(value, [key], option);
    if (option.type === "map") {
      const read = (entry: unknown, path: Path): unknown =>
        option.booleans ? this.#boolean(entry, path) : this.#text(entry, path);
      return Object.fromEntries(this.#entries(value, [key]).map(([name, entry]) => [name, read(entry, [key, name])]));
    }
    const items = Array.isArray(value)
      ? value.map((item, index) => ({ item, path: [key, index] }))
      : [{ item: value, path: [key] }];
    return items.map(({ item, path }) =>
      option.type === "rules" ? this.#rule(item, path) : this.#value(item, path, option),
    );
  }

  #boolean(value: unknown, path: Path): boolean {
    return typeof value === "boolean" ? value : this.#refuse(path, "must be true or false");
  }

  #entries(value: unknown, path: Path): [string, unknown][] {
    return isObject(value) ? Object.entries(value) : this.#refuse(path, "must be a mapping");
  }

  /** A number or a boolean counts as it is written, so that 1.30 is not 1.3. */
  #text(value: unknown, path: Path): string {
    if (typeof value === "string") return value;
    if (typeof value === "object") this.#refuse(path, "must be text");
    const { scalar } = this.map.locate(path);
    const written = scalar && this.map.source.text.slice(scalar.start, scalar.end).trim();
    return written && /^[\w.+-]+$/.test(written) ? written : String(value);
  }

  #value(value: unknown, path: Path, { choices, glob, path: isPath, keywords }: Option): string {
    const text = this.#text(value, path);
    if (choices && !choices.includes(text)) this.#refuse(path, `must be one of ${choices.join(", ")}`);
    const pattern = glob ? anchorGlob(text) : text;
    if (!isPath || keywords?.includes(text) || isAbsolute(text) || IS_URL.test(text)) return pattern;
    return join(relative(".", dirname(this.file)), pattern);
  }

  #rule(value: unknown, path: Path): IgnoreRule {
    const entries = this.#entries(value, path).map(([key, text]) => [key, this.#text(text, [...path, key])]);
    const rule = Object.fromEntries(entries);
    const { start } = this.map.locate(path);
    const fault = faultOfRule(rule);
    if (fault) this.fail(start, fault);
    return { ...rule, place: { file: this.file, line: this.map.position(start).line } };
  }
}

/** The options that the file sets, by their keys in the table. Its paths become relative to the working folder. */
export async function readConfig(file: string, consent: Consent | undefined): Promise<Record<string, unknown>> {
  const text = await readInput({ name: file, path: file, discovered: false });
  const documents = [...splitDocuments(text)].map((source) => new DocumentReader().read(source));
  const [document, second] = documents.filter(({ value }) => value !== null);
  if (!document) return {};
  if (second)
    throw new UsageError(`${file}:${second.source.line}: the options must be in one document; remove the ---`);
  const reader: ConfigReader = new ConfigReader(file, new DocumentMap(document.source), consent);
  for (const { offset, message, isSameValue } of document.problems) if (!isSameValue) reader.fail(offset, message);
  return reader.read(document.value);
}
