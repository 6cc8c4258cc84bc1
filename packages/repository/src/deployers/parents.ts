// A run may be given only a folder or a few files of a Flux repository. The Kustomizations above them often give them a
// namespace, decryption or variables, so those are built too, and not reported on.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { addTo, textAt } from "@kubekinds/cluster/internal";
import type { InputText } from "../documents/input-text.js";
import { findInputs } from "../files/files.js";
import { readText } from "../files/texts.js";
import type { RenderOptions, RootsOf } from "./deployer.js";
import { DEPLOYERS, deployerOfObject } from "./list.js";
import { type Asked, descendantsOf, RootTree } from "./root-tree.js";
import { SourceFiles } from "./source-files.js";
import { buildTopRoots } from "./top-roots.js";

const FLUX = deployerOfObject({ apiVersion: "kustomize.toolkit.fluxcd.io/v1", kind: "Kustomization" });

/** The YAML files that the run was not given. Without git, the top may be a whole home folder, so that is not searched. */
async function othersBeside(files: readonly string[], sources: SourceFiles): Promise<InputText[]> {
  const named = new Set(files.flatMap((file) => sources.input(file).top ?? []));
  const tops = [...named].filter((top) => existsSync(join(top, ".git")));
  const given = new Set(sources.given);
  const others: InputText[] = [];
  for (const input of tops.length > 0 ? await findInputs(tops) : []) {
    const path = sources.pathOf(input.name);
    if (!given.has(path) && /\.ya?ml$/i.test(path))
      others.push(await readText({ ...input, name: sources.nameOf(path) }));
  }
  return others;
}

/** The Flux Kustomizations outside the run that lead to the Flux objects in it, built. */
export async function buildParents(sources: SourceFiles, options: RenderOptions): Promise<Asked[]> {
  const children = sources.given.filter((file) => sources.input(file).text.includes(".toolkit.fluxcd.io/"));
  const others = await othersBeside(children, sources);
  if (!FLUX || !others.some(({ text }) => text.includes("kustomize.toolkit.fluxcd.io/"))) return [];
  const all = new SourceFiles([...sources.given.map((file) => sources.input(file)), ...others]);
  const rootsOf = await (await FLUX.load()).deployer(all, options);

  function treeOf(files: ReadonlySet<string>): RootTree {
    const followed: RootsOf = (declaration) =>
      files.has(declaration.file) && textAt(declaration.object, "kind") === "Kustomization" ? rootsOf(declaration) : [];
    const deployers = DEPLOYERS.map((listed): RootsOf => (listed === FLUX ? followed : () => []));
    return new RootTree(all, options, deployers);
  }

  const outside = treeOf(new Set(others.map(({ name }) => all.pathOf(name))));
  const users = new Map<string, string[]>();
  for (const { root, ask } of outside.written().flatMap((each) => outside.rootsOf(each)))
    for (const file of root.files) addTo(users, file, ask.known.file);
  const parents = new Set(children.flatMap((file) => users.get(file) ?? []));
  for (const parent of parents) for (const user of users.get(parent) ?? []) parents.add(user);
  return parents.size > 0 ? descendantsOf(await buildTopRoots(treeOf(parents), all)) : [];
}
