// Which files of a source are left out of the artifact that the controllers get.
import { existsSync, lstatSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { ensure, textAt, textsAt } from "@kubekinds/cluster/internal";
import ignore from "ignore";
import { globSync } from "tinyglobby";
import { isFolder, isWithin, pathsDownTo } from "../../files/repository.js";
import { IGNORED_BY_GIT, type SourceFiles } from "../source-files.js";

/** Why the artifact has no such file or folder. It completes a sentence that starts with the file's name. */
export type Lacks = (path: string) => string | undefined;

interface Rule {
  /** Undefined for one that takes files in again. */
  reason: string | undefined;
  matches(path: string): boolean;
}

const FILE = ".sourceignore";
const OF_GIT = ".git/ .gitignore .gitmodules .gitattributes";
const BY_DEFAULT = `*.jpg *.jpeg *.gif *.png *.wmv *.flv *.tar.gz *.zip .github/ .circleci/ .travis.yml .gitlab-ci.yml appveyor.yml
  .drone.yml cloudbuild.yaml codeship-services.yml codeship-steps.yml .goreleaser.yml .sops.yaml .flux.yaml`;

/** Unlike git, Flux lets a rule take a file in again although its folder is left out. So each rule is tried alone. */
function rulesOf(lines: string[], folder: string, by: string): Rule[] {
  return lines
    .filter((line) => line.trim() && !line.startsWith("#"))
    .map((line) => {
      const pattern = ignore({ ignorecase: false, allowRelativePaths: true }).add(line.replace(/^!/, ""));
      return {
        reason: line.startsWith("!") ? undefined : `is left out of Flux's source by ${by}`,
        matches: (path) => path !== folder && pattern.ignores(relative(folder, path).replaceAll(sep, "/")),
      };
    });
}

/** `source` is the object that fetches the files below `top`, if it is known. */
export function lacksOf(top: string, source: unknown, sources: SourceFiles): Lacks {
  const byFolder = new Map<string, Rule[]>();
  const rulesIn = (folder: string): Rule[] =>
    ensure(byFolder, folder, () => {
      const file = join(folder, FILE);
      return existsSync(file) ? rulesOf(sources.input(file).text.split(/\r?\n/), folder, sources.nameOf(file)) : [];
    });
  const own = rulesOf(textAt(source, "spec", "ignore")?.split(/\r?\n/) ?? [], top, "its spec.ignore");
  const [ofGit = [], byDefault = []] = [OF_GIT, BY_DEFAULT].map((list) => rulesOf(list.split(/\s+/), top, "default"));
  const sparse = textsAt(source, "spec.sparseCheckout.*").map(({ value }) => join(top, value));
  let hasRules: boolean | undefined;

  /** Any rule at all, wherever it is, takes the place of the default ones. An OCI artifact is packed with them. */
  function keepsDefaults(): boolean {
    const folders = (): string[] =>
      globSync(`**/${FILE}`, { cwd: top, dot: true, followSymbolicLinks: false, ignore: ["**/node_modules"] });
    hasRules ??= own.length > 0 || folders().some((file) => rulesIn(join(top, file, "..")).length > 0);
    return !hasRules || textAt(source, "kind") === "OCIRepository";
  }

  function lacksFile(path: string): string | undefined {
    if (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink())
      return "is a link, which Flux leaves out of its source";
    // An artifact is packed from a work tree, in which a build may have made more files.
    if (textAt(source, "kind") === "GitRepository" && sources.isIgnoredByGit(path)) return IGNORED_BY_GIT;
    if (sparse.length > 0 && !sparse.some((folder) => isWithin(folder, path)))
      return "is not in its source's sparseCheckout";
    const written = pathsDownTo(path)
      .slice(pathsDownTo(top).length - 1, -1)
      .flatMap(rulesIn);
    const rule = [...byDefault, ...ofGit, ...written, ...own].findLast(({ matches }) => matches(path));
    return rule && (!byDefault.includes(rule) || keepsDefaults()) ? rule.reason : undefined;
  }

  /** An artifact has only files, so a folder is there if any of its files is. */
  function lacksFolder(folder: string): string | undefined {
    const reason = lacksFile(join(folder, "kustomization.yaml"));
    const files = reason ? globSync("**", { cwd: folder, dot: true, followSymbolicLinks: false }) : [];
    return files.every((file) => lacksFile(join(folder, file))) ? reason : undefined;
  }

  return (path) => (isWithin(top, path) ? (isFolder(path) ? lacksFolder : lacksFile)(path) : undefined);
}
