// Finds out from a repository's kustomizations which files are patches, and which are only read and never applied.
// It runs no program: --render does that.

import { basename, dirname, resolve } from "node:path";
import { mapAt, matchesAt, objectsAt } from "@kubekinds/cluster/internal";
import { valueAt } from "@kubekinds/runtime/internal";
import { DocumentReader, splitDocuments } from "@kubekinds/yaml/internal";
import { ANY_LABEL } from "../../applies/kustomize-use.js";
import type { InputText, KustomizeUse } from "../../documents/input-text.js";
import { STANDARD_INPUT } from "../../files/files.js";
import { isInRepository, isWithin, realPath, repositoryOf } from "../../files/repository.js";
import { readText } from "../../files/texts.js";
import { KUSTOMIZATION_FILES, kustomizationsIn, referencesIn } from "./kustomization.js";

interface Uses extends KustomizeUse {
  /** The folders of the kustomizations that have it as a resource. */
  users: string[];
  /** A kustomization reads it for settings or for the content of a generated object. */
  isRead?: boolean;
  isComponent?: boolean;
}

/** kubeadm finds a patch by the name of its target. */
const KUBEADM_PATCH =
  /^(?:kube-(?:apiserver|controller-manager|scheduler)|etcd|kubeletconfiguration|corednsdeployment)\d*[+.]/;

function valuesIn(text: string): unknown[] {
  return [...splitDocuments(text)].map((source) => new DocumentReader().read(source).value);
}

class Repository {
  readonly #uses: Map<string, Uses> = new Map();
  /** For each folder, whether it or one above it has a kustomization. */
  readonly #searched: Map<string, boolean> = new Map();
  readonly #texts: Map<string, string>;

  constructor(files: readonly InputText[]) {
    this.#texts = new Map(files.map(({ name, text }) => [resolve(name), text]));
  }

  /** A file that is named alone, as by a commit hook, is still known for a patch of a kustomization above it. */
  async search(folder: string, top: string): Promise<boolean> {
    let found = this.#searched.get(folder);
    if (found !== undefined) return found;
    const [file] = kustomizationsIn(folder);
    if (file && isInRepository(top, file)) await this.#read(file, folder, this.#of(folder));
    const isBelowTop = folder !== dirname(folder) && isWithin(top, realPath(dirname(folder)));
    found = (isBelowTop && (await this.search(dirname(folder), top))) || file !== undefined;
    this.#searched.set(folder, found);
    return found;
  }

  describe(input: InputText, path: string): InputText {
    const { users = [], patch, isRead } = this.#uses.get(path) ?? {};
    const skipped = (reason: string): InputText => ({ ...input, unread: { status: "skipped", reason } });
    if (users.length > 0) {
      const above = new Set(users);
      for (const folder of above) for (const user of this.#of(folder).users) above.add(user);
      const all = [...above].map((folder) => this.#of(folder));
      // A component that nothing here uses may be put into any namespace, and given any labels, by whoever does.
      const isOpen = all.some((uses) => uses.isComponent && uses.users.length === 0);
      const keys = (field: "selectorLabels" | "podLabels"): string[] =>
        isOpen ? [ANY_LABEL] : all.flatMap((uses) => uses[field] ?? []);
      const setsNamespace = isOpen || all.some((uses) => uses.setsNamespace);
      return {
        ...input,
        kustomize: { setsNamespace, selectorLabels: keys("selectorLabels"), podLabels: keys("podLabels") },
      };
    }
    if (isRead && !patch) return skipped("read by kustomize, and not applied");
    return patch || this.#looksLikePatch(path) ? { ...input, kustomize: { patch: patch ?? "named" } } : input;
  }

  /** A patch that nothing names: one that a kustomization above has commented out, or one of kubeadm's. */
  #looksLikePatch(path: string): boolean {
    const [isInPatches, isBelowKustomization] = [
      basename(dirname(path)) === "patches",
      this.#searched.get(dirname(path)),
    ];
    if (isInPatches && KUBEADM_PATCH.test(basename(path))) return true;
    return !!isBelowKustomization && (isInPatches || /(?<![a-z])patch/i.test(basename(path)));
  }

  #of(path: string): Uses {
    const uses = this.#uses.get(path) ?? { users: [] };
    this.#uses.set(path, uses);
    return uses;
  }

  /** `own` is that of the kustomization's folder. A file of plugin settings has none. */
  async #read(file: string, folder: string, own?: Uses): Promise<void> {
    const text = this.#texts.get(file) ?? (await readText({ name: file, path: file, discovered: false })).text;
    for (const value of valuesIn(text)) {
      if (own) {
        own.isComponent ||= valueAt(value, ["kind"]) === "Component";
        own.setsNamespace ||= valueAt(value, ["namespace"]) != null;
        const keysWith = (...switches: string[]): string[] =>
          objectsAt(value, "labels.*").flatMap(({ value: entry }) =>
            switches.some((key) => entry[key]) ? Object.keys(mapAt(entry, "pairs")) : [],
          );
        own.selectorLabels = [...Object.keys(mapAt(value, "commonLabels")), ...keysWith("includeSelectors")];
        own.podLabels = [...own.selectorLabels, ...keysWith("includeTemplates")];
      }
      for (const { role, name, path, isInline } of referencesIn(value)) {
        if (isInline) continue;
        const target = resolve(folder, name);
        const uses = this.#of(target);
        const [field, index] = path;
        const patches = typeof index === "number" && matchesAt(value, `${field}.*`)[index]?.value;
        if (role === "resource") uses.users.push(folder);
        else if (role === "patch") uses.patch = valueAt(patches || value, ["target"]) ? "targeted" : "named";
        else uses.isRead = true;
        if (role === "plugin" && own && this.#texts.has(target)) await this.#read(target, folder);
      }
    }
  }
}

/** The inputs, with what kustomize does to each. */
export async function withKustomizeUses(inputs: InputText[]): Promise<InputText[]> {
  const isFile = ({ name, unread, trace }: InputText): boolean => name !== STANDARD_INPUT.name && !unread && !trace;
  const files = inputs.filter(isFile);
  const repository = new Repository(files);
  for (const { name, top } of files) await repository.search(dirname(resolve(name)), top ?? repositoryOf(name));
  return inputs.map((input) => {
    if (!isFile(input)) return input;
    // A kustomization needs no apiVersion or kind, so only its name tells what it is.
    if (KUSTOMIZATION_FILES.includes(basename(input.name))) return { ...input, discovered: true };
    return repository.describe(input, resolve(input.name));
  });
}
