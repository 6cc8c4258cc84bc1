// A .helmignore looks like a .gitignore, but Go's filepath.Match reads its patterns, and `!` has another meaning.
import { wildcard } from "../../wildcard.js";
import { NotBuilt } from "../deployer.js";

export type IsIgnored = (path: string, isFolder: boolean) => boolean;

const ALWAYS_IGNORED = "templates/.?*";

/** Paths are from the chart's folder. */
export function helmignore(text: string, file: string): IsIgnored {
  const rules = [...text.split("\n"), ALWAYS_IGNORED].flatMap((written, index): IsIgnored[] => {
    const line = written.trim();
    if (line.startsWith("#")) return [];
    if (line.includes("**"))
      throw new NotBuilt("invalid", "helm takes no ** in .helmignore", { file, line: index + 1 });
    const rule = line.replace(/^!/, "").replace(/\/$/, "");
    const pattern = rule.replace(/^\//, "");
    if (!pattern) return [];
    const isMatch = wildcard(pattern, "go");
    const matches: IsIgnored = (path, isFolder) =>
      (isFolder || !line.endsWith("/")) && isMatch(rule.includes("/") ? path : path.slice(path.lastIndexOf("/") + 1));
    // It does not bring a file back: it leaves out every other one.
    return [line.startsWith("!") ? (path, isFolder) => !matches(path, isFolder) : matches];
  });
  return (path, isFolder) => rules.some((rule) => rule(path, isFolder));
}
