// The generators of git directories and files.
import { posix } from "node:path";
import { wildcard } from "../../wildcard.js";
import { NotBuilt } from "../deployer.js";
import { manifestOfValues } from "../helm/values/origins.js";
import { countMade, dictsAt, type Generation, withValues } from "./generation.js";
import { normalize } from "./go-template/functions.js";
import { at, type Dict, fromPlain, isDict, ofStrings, placeOf, put } from "./go-template/values.js";
import { allInOrder, flattened, refuse } from "./substitution.js";
import { placed, type Tree } from "./trees.js";

/** `git ls-files` finds them: a `*` also matches a slash, and a folder stands for all that is in it. */
function pathspec(item: Dict): (file: string) => boolean {
  const written = item.get("path") as string;
  if (written.startsWith(":"))
    throw new NotBuilt("unchecked", "kubekinds does not follow a pathspec's magic", placeOf(item, ["path"]));
  const pattern = posix.normalize(written);
  if (/^(?:\/|\.\.(?:\/|$))/.test(pattern)) refuse("this path leads outside the repository", item, "path");
  const [matches, folder] = [wildcard(pattern, "git"), pattern.replace(/\/?$/, "/").replace(/^\.\/$/, "")];
  return (file) => file.startsWith(folder) || file === pattern || matches(file);
}

function withPath(parameters: Dict, folder: string, file: string | undefined, prefix: string, isGo: boolean): Dict {
  const path: Dict = new Map();
  for (const [key, name] of Object.entries({ basename: posix.basename(folder), ...(file && { filename: file }) }))
    path.set(key, name).set(`${key}Normalized`, normalize(name));
  const segments = folder.split("/");
  if (isGo) {
    path.set("path", folder).set("segments", ofStrings(segments));
    put(parameters, prefix || "path", prefix ? new Map([["path", path]]) : path);
    return parameters;
  }
  const [flat, name] = [flattened(parameters), prefix ? `${prefix}.path` : "path"];
  put(flat, name, folder);
  for (const [index, segment] of segments.entries()) put(flat, `${name}[${index}]`, segment);
  return flattened(path, flat, `${name}.`);
}

/** A file holds one map of parameters, or a list of them. */
function parametersIn(tree: Tree, path: string, git: Dict): Dict[] {
  const { input, document } = tree.read(path, placeOf(git, ["files"]));
  const manifest = document && manifestOfValues(input, document);
  const content = fromPlain(
    document ? document.value : null,
    manifest && ((path, atKey) => ({ manifest, path, atKey })),
  );
  const items = Array.isArray(content) ? content : [content];
  if (items.every((item) => item === null || isDict(item))) return items.map((item) => item ?? new Map());
  const [problem] = document?.problems ?? [];
  const reason = `${path} ${content === undefined ? `cannot be parsed: ${problem?.message}` : "must hold a map, or a list of maps"}`;
  const line = problem && manifest?.view?.map.position(problem.offset).line;
  throw new NotBuilt("invalid", reason, { file: input.name, line: line ?? 1 });
}

export async function gitParameters(generator: Dict, generation: Generation): Promise<Dict[]> {
  const git = generator.get("git") as Dict;
  const isOfFolders = git.has("directories");
  const items = dictsAt(git, isOfFolders ? "directories" : "files");
  if (items.length === 0) refuse("a git generator must have directories or files", generator, "git");
  if (!git.get("repoURL")) refuse("a git generator must have a repoURL", generator, "git");
  if (!at(generation.spec, "template", "spec", "project"))
    refuse("a git generator needs a project in the set's own template", generation.spec, "template", "spec", "project");
  const tests = items.map((item) => ({
    matches: isOfFolders ? wildcard(item.get("path") as string, "go") : pathspec(item),
    excludes: item.has("exclude"),
  }));
  const isChosen = (path: string): boolean => {
    const matching = tests.filter(({ matches }) => matches(path));
    return matching.length > 0 && !matching.some(({ excludes }) => excludes);
  };
  const chosenIn = (tree: Tree): string[] => (isOfFolders ? tree.folders : tree.files).filter(isChosen);
  const reference = { url: git.get("repoURL") as string, revision: git.get("revision") as string | undefined };
  const tree = await generation
    .treeOf(reference, (own) => chosenIn(own).length > 0)
    .catch((error) => {
      throw placed(error, placeOf(git, ["repoURL"]));
    });
  const chosen = chosenIn(tree);
  if (chosen.length === 0 && generation.references) {
    const message = `no ${isOfFolders ? "folder" : "file"} in git matches, so this generates nothing`;
    generation.report({ code: "not-found", severity: "warning", message, origin: placeOf(items[0], ["path"]) });
  }
  const [prefix, { isGo }] = [String(git.get("pathParamPrefix") ?? ""), generation.substitution];
  const found = chosen.flatMap((path) =>
    isOfFolders
      ? [withPath(new Map(), path, undefined, prefix, isGo)]
      : parametersIn(tree, path, git).map((one) =>
          withPath(one, posix.dirname(path), posix.basename(path), prefix, isGo),
        ),
  );
  countMade(found.length, generation, generator);
  return allInOrder(found.map((parameters) => withValues(parameters, git, generation)));
}
