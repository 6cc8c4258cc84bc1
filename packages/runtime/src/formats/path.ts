/** The path with its "." and ".." resolved, and without repeated or trailing slashes. */
export function cleanPath(path: string): string {
  const isAbsolute = path.startsWith("/");
  const parts: string[] = [];
  for (const part of path.split("/")) {
    if (part === ".." && (parts.length > 0 ? parts.at(-1) !== ".." : isAbsolute)) parts.pop();
    else if (part && part !== ".") parts.push(part);
  }
  return (isAbsolute ? "/" : "") + parts.join("/");
}
