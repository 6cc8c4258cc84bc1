// The two sorts of patterns in an Application. Both have alternatives in braces.
import { wildcard } from "../../wildcard.js";
import { NotBuilt } from "../deployer.js";

const INNERMOST_BRACES = /(?<!\\)\{((?:\\.|[^{}\\])*)\}/s;
const MAX_ALTERNATIVES = 2000;

function alternativesOf(pattern: string): string[] {
  const [whole, all]: [string[], string[]] = [[], [pattern]];
  // The list grows as it is walked.
  for (const each of all) {
    const braces = INNERMOST_BRACES.exec(each);
    if (!braces) whole.push(each);
    for (const choice of braces?.[1]?.split(/(?<!\\),/) ?? [])
      if (all.push(each.replace(INNERMOST_BRACES, () => choice)) > MAX_ALTERNATIVES)
        throw new NotBuilt("unchecked", `the braces of a pattern give over ${MAX_ALTERNATIVES} alternatives`);
  }
  return whole;
}

/** For a directory's include and exclude. Unlike in a shell, * and ? match a slash too. */
export function directoryGlob(pattern: string): (path: string) => boolean {
  const tests = alternativesOf(pattern).map((each) => wildcard(each, "git"));
  return (path) => tests.some((matches) => matches(path));
}

/** For values files. A part that is only ** stands for any number of folders. */
export function valuesGlob(pattern: string): (path: string) => boolean {
  const alternatives = alternativesOf(pattern).map((each) =>
    each.split("/").map((part) => (part === "**" ? undefined : wildcard(part, "git"))),
  );
  return (path) => {
    const names = path.split("/");
    const counts = [...names.keys(), names.length];
    return alternatives.some((parts) => {
      // How many of the names the parts so far may have matched, the fewest first.
      let matched = [0];
      for (const matches of parts)
        matched = matches
          ? matched.filter((count) => count < names.length && matches(names[count] as string)).map((count) => count + 1)
          : counts.slice(matched[0] ?? counts.length);
      return matched.includes(names.length);
    });
  };
}
