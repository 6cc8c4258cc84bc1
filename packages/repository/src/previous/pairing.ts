// A repository has the same object once for each cluster, so the place of its file tells which earlier one is meant.

import { existsSync, statSync } from "node:fs";
import { addTo, ensure, identityOf, type KindRegistry, PreviousObjects } from "@kubekinds/cluster/internal";
import type { ManifestRequest } from "../applies/resolve.js";
import { findManifests } from "../documents/find-manifests.js";
import { type InputText, rootEntry } from "../documents/input-text.js";
import type { Manifest } from "../documents/manifest.js";
import { realPath } from "../files/repository.js";
import { readText } from "../files/texts.js";

/** Where the earlier objects of one identity are. */
interface Places {
  /** By file. Of two in one file, kubectl applied the second last. */
  inFile: Map<string, Manifest>;
  /** Of those that may have moved, the ones whose paths end most like this one. */
  nearest?: (path: string) => Manifest[];
}

/** From the whole path down to nothing. */
function endingsOf(path: string): string[] {
  const parts = path.split(/[\\/]/);
  return [...parts.map((_, start) => parts.slice(start).join("/")), ""];
}

function indexByEnding<Item>(items: Iterable<Item>, pathOf: (item: Item) => string): (path: string) => Item[] {
  const byEnding = new Map<string, Item[]>();
  for (const item of items) for (const ending of endingsOf(pathOf(item))) addTo(byEnding, ending, item);
  return (path) =>
    endingsOf(path)
      .map((ending) => byEnding.get(ending))
      .find(Boolean) ?? [];
}

/** An entry for each of today's roots whose earlier self was not built. With `samePlaces`, that has the same name. */
export function uncomparedRoots(
  current: readonly InputText[],
  earlier: readonly InputText[],
  samePlaces: boolean,
): InputText[] {
  const nearest = indexByEnding(
    earlier.filter(({ rootFile }) => rootFile),
    ({ name }) => name,
  );
  const modules = new Set(earlier.filter(({ unread }) => unread?.isModule).map(({ name }) => name));
  return current.flatMap(({ name, rootFile, trace, module }): InputText[] => {
    if (module && modules.has(realPath(name))) {
      const message = `the earlier ${name} is not run, so no change to it is judged; render it, and give that to --previous`;
      return [rootEntry(name, { code: "unchecked", severity: "error", message, line: 1, root: { kind: null, name } })];
    }
    const place = trace && realPath(name);
    const selves = place ? nearest(place).filter((root) => !samePlaces || root.name === place) : [];
    if (!rootFile || selves.length === 0 || selves.some((root) => root.trace)) return [];
    const message = `the earlier ${name} was not built, so no change to it is judged; compare with a state in which it builds`;
    return [
      rootEntry(rootFile, { code: "unchecked", severity: "error", message, line: 1, root: { kind: null, name } }),
    ];
  });
}

export class EarlierManifests {
  readonly #namespace: string | undefined;
  readonly #objects: PreviousObjects<Manifest>;
  readonly #places: Map<readonly Manifest[], Places> = new Map();
  readonly #realNames: Map<InputText, string> = new Map();
  /** Today's texts, by their real names. */
  readonly #current: Map<string, InputText> | undefined;
  /** The identities that each of today's files or roots holds. */
  readonly #contents: Map<string, Set<string>> = new Map();

  /** `current` is given if the earlier manifests are an earlier state of the same files. */
  constructor(namespace: string | undefined, current?: readonly InputText[]) {
    this.#namespace = namespace;
    this.#objects = new PreviousObjects(namespace);
    this.#current = current && new Map(current.map((input) => [this.#realNameOf(input), input]));
  }

  /** An object is known by the name that it has once its variables are filled in. */
  add(request: ManifestRequest): void {
    this.#objects.add(request.read(), request.manifest);
    request.manifest.release();
  }

  /** Undefined if the object is new, or if several earlier ones fit equally well. */
  async find(request: ManifestRequest, kinds: KindRegistry): Promise<Manifest | undefined> {
    const candidates = this.#objects.candidatesFor(request.read(), kinds.definitionOf(request.read()));
    if (candidates.length === 0) return undefined;
    const file = this.#realNameOf(request.manifest.input);
    const places = ensure(
      this.#places,
      candidates,
      (): Places => ({ inFile: new Map(candidates.map((each) => [each.input.name, each])) }),
    );
    if (places.inFile.has(file)) return places.inFile.get(file);
    if (!places.nearest) {
      const moved: Manifest[] = [];
      // If it is still where it was, a like object elsewhere is a copy and not its successor.
      for (const candidate of places.inFile.values())
        if (!(await this.#isStillInPlace(candidate))) moved.push(candidate);
      places.nearest = indexByEnding(moved, ({ input }) => input.name);
    }
    const nearest = places.nearest(file);
    return nearest.length === 1 ? nearest[0] : undefined;
  }

  /** Each file is read at most once, and only when asked about. */
  async #isStillInPlace(earlier: Manifest): Promise<boolean> {
    if (!this.#current) return false;
    const keyOf = (manifest: Manifest): string =>
      JSON.stringify(identityOf(manifest.read(), undefined, this.#namespace));
    const { name } = earlier.input;
    if (!this.#contents.has(name)) {
      const isFile = existsSync(name) && statSync(name, { bigint: true }).isFile();
      const input = this.#current.get(name) ?? (isFile && (await readText({ name, path: name, discovered: true })));
      this.#contents.set(name, new Set(input ? [...findManifests(input)].map(keyOf) : []));
    }
    return !!this.#contents.get(name)?.has(keyOf(earlier));
  }

  #realNameOf(input: InputText): string {
    return ensure(this.#realNames, input, () => realPath(input.name));
  }
}
