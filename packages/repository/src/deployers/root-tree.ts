// Builds roots, and then the roots that their objects ask for, until nothing new is asked.
import { availableParallelism } from "node:os";
import { addTo, ensure } from "@kubekinds/cluster/internal";
import pLimit from "p-limit";
import { findManifests } from "../documents/find-manifests.js";
import type { InputText } from "../documents/input-text.js";
import type { Manifest } from "../documents/manifest.js";
import { describeError } from "../files/files.js";
import {
  type KnownObject,
  NotBuilt,
  type Output,
  type OutputIssue,
  type RenderOptions,
  type Root,
  type RootsOf,
  unbuiltRoot,
} from "./deployer.js";
import { masksOfAsk, withMasksOf } from "./inherited-masks.js";
import { fileOf, knownObject, lineOfOrigin, ObjectIndex, type View } from "./known-objects.js";
import { DEPLOYERS, deployerOfFile, deployerOfObject, type Listed, mayAskForRoots } from "./list.js";
import type { SourceFiles } from "./source-files.js";

/** A root that renders a changed copy of itself would otherwise lead to ever new ones. */
const MAX_DEPTH = 16;
const MAX_ROOTS = 20_000;

/** A file or an object that asks for roots. */
export interface Ask {
  listed: Listed;
  known: KnownObject;
  manifest?: Manifest | undefined;
  entryFile: string;
  depth: number;
  /** What its deployer last said, and the look-ups behind that. */
  answer?: { roots: Asked[]; view: View };
}

/** What roots with the same key share. */
export interface Built {
  /** The first of them. */
  root: Root;
  /** If it was not built, the text is empty and has no `trace`. */
  output: InputText;
  failure: NotBuilt | undefined;
  issues: readonly OutputIssue[];
  /** What its objects ask for in each cluster, by the entry file. */
  asks: Map<string, Ask[]>;
}

export interface Asked {
  root: Root;
  ask: Ask;
  built?: Built;
}

/** The system may refuse a root's files, as it does a name that is too long. */
function asNotBuilt(error: NodeJS.ErrnoException): NotBuilt {
  if (error instanceof NotBuilt) return error;
  if (!error.syscall) throw error;
  return new NotBuilt("invalid", `its files cannot be copied: ${describeError(error)}`);
}

export const childrenOf = ({ built, ask }: Asked): Asked[] =>
  built?.asks.get(ask.entryFile)?.flatMap(({ answer }) => answer?.roots ?? []) ?? [];

/** These roots and all that they deploy, each before its children. */
export function descendantsOf(tops: readonly Asked[]): Asked[] {
  const found = new Set<Asked>();
  function visit(asked: Asked): void {
    if (!found.has(asked)) for (const child of found.add(asked) && childrenOf(asked)) visit(child);
  }
  for (const top of tops) visit(top);
  return [...found];
}

export class RootTree {
  readonly #objects: ObjectIndex;
  readonly #builds: Map<unknown, Promise<Built>> = new Map();
  readonly #limit: ReturnType<typeof pLimit> = pLimit(availableParallelism());
  /** By the place where an object is written: what the parents outside the run make of it. */
  readonly #inherited: Map<string, Ask[]> = new Map();

  /** `deployers` are in the order of DEPLOYERS. */
  constructor(
    private readonly sources: SourceFiles,
    private readonly options: RenderOptions,
    private readonly deployers: readonly RootsOf[],
  ) {
    this.#objects = new ObjectIndex(sources, options);
  }

  /** These roots deploy the run's files from outside it. Call it before anything is asked for. */
  inherit(parents: readonly Asked[]): void {
    for (const { built, ask } of parents) {
      if (!built) continue;
      this.#objects.addContext(built.output, ask.known.file, ask.entryFile);
      for (const child of built.asks.get(ask.entryFile) ?? [])
        addTo(this.#inherited, this.#placeOf(child.known), child);
    }
  }

  /** What the run's files ask for as they are written: first their objects, and then they themselves. */
  written(): Ask[] {
    const { sources } = this;
    const ofFiles = sources.given.flatMap((file): Ask[] => {
      const listed = deployerOfFile(sources.input(file));
      const known = { file, object: undefined, unknowns: [], originOf: () => ({ file: sources.nameOf(file) }) };
      return listed ? [{ listed, known, entryFile: file, depth: 0 }] : [];
    });
    return [...sources.given.flatMap((file) => this.#asksIn(sources.input(file), file, file, 0)), ...ofFiles];
  }

  /** The deployer is asked again only if a look-up of its would now have another answer. */
  rootsOf(ask: Ask): Asked[] {
    if (ask.answer && !ask.answer.view.isStale()) return ask.answer.roots;
    const { listed, known, entryFile, depth } = ask;
    const release = ask.manifest?.input.release;
    const view = this.#objects.seenFrom(entryFile);
    const { unreleased } = view;
    const objects = release?.isNext ? unreleased : view.objects;
    const deployer = this.deployers[DEPLOYERS.indexOf(listed)] as RootsOf;
    const excess = depth > MAX_DEPTH ? `it is over ${MAX_DEPTH} roots deep` : `there are over ${MAX_ROOTS} roots`;
    const roots = deployer({ ...known, entryFile, objects, unreleased, release }).map((root) =>
      depth > MAX_DEPTH || this.#builds.size > MAX_ROOTS ? unbuiltRoot(root.name, "invalid", excess) : root,
    );
    ask.answer = { roots: roots.map((root) => ({ root, ask })), view };
    return ask.answer.roots;
  }

  /** Builds all that these deploy, as far as it is not built yet. A wave at a time, so that look-ups do not depend on timing. */
  async grow(tops: readonly Ask[]): Promise<void> {
    const seen = new Set(tops);
    // A cluster has one Flux Kustomization of a name.
    const namesakes = new Map<string, string[]>();
    for (const { manifest, entryFile } of tops) {
      const { kind, namespace, name } = manifest?.reference ?? {};
      if (kind === "Kustomization") addTo(namesakes, `${namespace}/${name}`, entryFile);
    }
    for (const entryFiles of namesakes.values()) this.#objects.separate(entryFiles);
    const isLate = ({ listed, manifest }: Ask): boolean => !!listed.late?.includes(manifest?.reference.kind ?? "");
    for (let pending = [...tops]; pending.length > 0; ) {
      const early = pending.filter((ask) => !isLate(ask));
      const wave = (early.length > 0 ? early : pending).flatMap((ask) => this.rootsOf(ask));
      pending = early.length > 0 ? pending.filter(isLate) : [];
      const builds = await Promise.all(wave.map((asked) => this.#build(asked))).finally(this.#limit.clearQueue);
      for (const [index, asked] of wave.entries()) {
        const built = builds[index] as Built;
        const { known, entryFile, depth } = asked.ask;
        asked.built = built;
        this.#objects.addOutput(built.output, known.file, entryFile);
        for (const ask of ensure(built.asks, entryFile, () =>
          this.#asksIn(built.output, known.file, entryFile, depth + 1),
        ))
          if (!seen.has(ask) && seen.add(ask)) pending.push(ask);
      }
    }
  }

  /** Look-ups no longer find what other roots rendered. Tells whether these roots' own look-ups still hold. */
  settle(live: readonly Asked[]): boolean {
    this.#objects.keepOnly(live.flatMap(({ built, ask }) => (built ? [[built.output, ask.entryFile] as const] : [])));
    return !live.some(({ ask }) => ask.answer?.view.isStale());
  }

  #build({ root, ask }: Asked): Promise<Built> {
    return ensure(this.#builds, root.key ?? root, async () => {
      const named = { name: root.name, rootFile: this.sources.nameOf(ask.known.file) };
      const result: Output | NotBuilt = await this.#limit(() => root.build()).catch(asNotBuilt);
      const failure = result instanceof NotBuilt ? result : undefined;
      const { issues = [], ...own }: Output = result instanceof NotBuilt ? { text: "" } : result;
      const output = withMasksOf(masksOfAsk(ask), { ...named, ...own });
      return { root, output, failure, issues, asks: new Map() };
    });
  }

  /** `file` is the text's own, or that of the root whose output it is. */
  #asksIn(text: InputText, file: string, entryFile: string, depth: number): Ask[] {
    const { sources, options } = this;
    if ((text.module && options.buildsNothingForModules) || !mayAskForRoots(text.text)) return [];
    return [...(text.rootFile ? findManifests(text) : sources.manifests(file))].flatMap((manifest) => {
      const listed = manifest.hasValue && deployerOfObject(manifest.reference);
      if (!listed || text.sendingOf?.(manifest).skipped) return [];
      const known = knownObject(manifest, fileOf(manifest, file, sources), options.variables);
      const inherited = this.#inherited.size > 0 && !text.sendingOf && this.#inherited.get(this.#placeOf(known));
      return (inherited || [{ known, entryFile }]).map(({ known, entryFile }) => ({
        listed,
        known,
        manifest,
        entryFile,
        depth,
      }));
    });
  }

  #placeOf({ originOf, file }: KnownObject): string {
    const origin = originOf([]);
    return JSON.stringify(origin ? lineOfOrigin(origin, this.sources) : file);
  }
}
