/** Takes out what no program can depend on: the inner names of functions and parameters, and values that a plain string only suggests. */
function withoutSpelling(report: string): string {
  return report
    .replace(/\((?:"[^"]*" \| )+\(string & \{\}\)\)|(?:"[^"]*" \| )+\(string & \{\}\)/g, "string")
    .replace(/(?<=\(|, )(?:\w+|\{[^{}]*\})(?=\??: )/g, "_")
    .replace(/^(\S+ [a-z]\w* = )\w+(?=[(<])/gm, "$1");
}

/** The separate things that a report promises: each export, each of its members, and each value of a member's union. */
function promisesOf(report: string): Set<string> {
  const promises = new Set<string>();
  for (const line of withoutSpelling(report).split(/\r?\n/).filter(Boolean)) {
    const [subject = "", ...rest] = line.split(" = ");
    promises.add(subject);
    for (const member of rest.join(" = ").split("; ")) {
      const literals = /"[^"]*"(?: \| "[^"]*")*/g;
      const outline = `${subject}: ${member.replace(literals, "…").replace("(…)", "…")}`;
      promises.add(outline);
      // A function that gains a last, optional parameter can be called as before.
      promises.add(outline.replace(/, _\?: [^,()]*\)/, ")"));
      for (const [value] of member.matchAll(/"[^"]*"/g)) promises.add(`${outline} with ${value}`);
    }
  }
  return promises;
}

/** What a program written against the first report could miss in the second. */
export function removals(before: string, after: string): string[] {
  const kept = promisesOf(after);
  return [...promisesOf(before)].filter((promise) => !kept.has(promise) && !promise.endsWith(": "));
}
