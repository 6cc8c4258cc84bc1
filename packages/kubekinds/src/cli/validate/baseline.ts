// A baseline accepts the issues that a repository had when it was written, so that only new ones fail a run.
import { existsSync } from "node:fs";
import { rename, rm, writeFile } from "node:fs/promises";
import { dirname, join, relative, sep } from "node:path";
import { type Manifest, UsageError } from "@kubekinds/repository/internal";
import {
  describeError,
  isInRepository,
  OUTSIDE,
  readInput,
  repositoryOf,
  STANDARD_INPUT,
} from "@kubekinds/repository/internal/files";
import { isObject } from "@kubekinds/runtime/internal";
import type { Candidate, Ignores, UnusedIgnore } from "../../pipeline/ignores/ignores.js";
import type { Resource } from "../../pipeline/result.js";
import { count } from "../terminal.js";

const FORMAT = 1;
/** No line, message or index is among them: those change when text is added nearby, or kubekinds is upgraded. */
const KEYS = ["file", "root", "kind", "namespace", "name", "field", "code", "severity"] as const;

type Entry = { [Key in (typeof KEYS)[number]]?: string | undefined } & { file: string; count: number };

function keyOf(entry: Entry): string {
  return JSON.stringify(KEYS.map((key) => entry[key] ?? ""));
}

function isEntry(entry: unknown): entry is Entry {
  if (!isObject(entry) || typeof entry.file !== "string" || !Number.isInteger(entry.count)) return false;
  return KEYS.every((key) => entry[key] === undefined || typeof entry[key] === "string");
}

function parseEntries(path: string, text: string): Entry[] {
  let content: unknown;
  try {
    content = JSON.parse(text);
  } catch {
    throw new UsageError(`${path} is not a baseline, because it is not JSON; after a merge conflict, take either side`);
  }
  const { format, issues } = isObject(content) ? content : ({} as Record<string, unknown>);
  if (typeof format === "number" && format > FORMAT) throw new UsageError(`${path} needs a later release of kubekinds`);
  if (format === FORMAT && Array.isArray(issues) && issues.every(isEntry)) return issues;
  throw new UsageError(`${path} is not a baseline; to make one, give --update-baseline a path that is free`);
}

function addTo(entries: Map<string, Entry>, entry: Entry): void {
  entries.set(keyOf(entry), { ...entry, count: entry.count + (entries.get(keyOf(entry))?.count ?? 0) });
}

export class Baseline implements Ignores {
  /** Each count is of the issues that have not turned up yet. */
  readonly #awaited: Map<string, Entry> = new Map();
  readonly #found: Map<string, Entry> = new Map();
  readonly #checkedFiles: Set<string> = new Set();

  private constructor(
    private readonly path: string,
    private readonly updating: boolean,
  ) {}

  /** One that is being updated accepts every issue, and need not exist yet. */
  static async open(path: string, updating: boolean): Promise<Baseline> {
    const baseline = new Baseline(path, updating);
    if (!isInRepository(repositoryOf(path), path)) throw new UsageError(`the baseline ${path} ${OUTSIDE}`);
    if (!existsSync(path)) {
      if (updating) return baseline;
      throw new UsageError(`the baseline ${path} does not exist; write it with --update-baseline`);
    }
    const text = await readInput({ name: path, path, discovered: false });
    for (const entry of text.trim() ? parseEntries(path, text) : []) addTo(baseline.#awaited, entry);
    return baseline;
  }

  visit(_: Manifest, { file, status }: Resource): void {
    if (status !== "error") this.#checkedFiles.add(this.#nameOf(file));
  }

  accepts({ issue, resource }: Candidate): boolean {
    const entry: Entry = {
      file: this.#nameOf(resource.file),
      root: resource.root && this.#nameOf(resource.root),
      kind: resource.kind ?? undefined,
      namespace: resource.namespace ?? undefined,
      name: resource.name ?? undefined,
      field: issue.field.replace(/\[\d+\]/g, "[*]"),
      code: issue.code,
      severity: issue.severity,
      count: 1,
    };
    if (this.updating) addTo(this.#found, entry);
    const awaited = this.#awaited.get(keyOf(entry));
    return this.updating || (awaited !== undefined && awaited.count-- > 0);
  }

  *unused(): Generator<UnusedIgnore> {
    const gone = [...this.#awaited.values()].filter((entry) => entry.count > 0 && this.#isSettled(entry));
    if (this.updating || gone.length === 0) return;
    const amount = count(
      gone.reduce((sum, entry) => sum + entry.count, 0),
      "issue",
    );
    const message = `the baseline has ${amount} that the files no longer have, as in ${gone[0]?.file}; run with --update-baseline`;
    yield { file: this.path, line: 1, message };
  }

  /** One entry a line, in order, so that a diff shows what was accepted. The old file stays whole if this fails. */
  async write(): Promise<void> {
    const kept = [...this.#awaited.values()].filter((entry) => !this.#isSettled(entry));
    const lines = [...kept, ...this.#found.values()].map((entry) => `\n    ${JSON.stringify(entry)}`).sort();
    const draft = `${this.path}.${process.pid}.tmp`;
    try {
      // A link of that name could lead anywhere.
      await rm(draft, { force: true });
      await writeFile(draft, `{\n  "format": ${FORMAT},\n  "issues": [${lines.join(",")}\n  ]\n}\n`);
      await rename(draft, this.path);
    } catch (error) {
      await rm(draft, { force: true }).catch(() => {});
      throw new UsageError(`cannot write ${this.path}: ${describeError(error)}`);
    }
  }

  /** A run on some files says nothing about the entries of others, unless those files are gone. */
  #isSettled({ file }: Entry): boolean {
    return (
      this.#checkedFiles.has(file) || (file !== STANDARD_INPUT.name && !existsSync(join(dirname(this.path), file)))
    );
  }

  #nameOf(file: string): string {
    return file === STANDARD_INPUT.name ? file : relative(dirname(this.path), file).split(sep).join("/") || ".";
  }
}
