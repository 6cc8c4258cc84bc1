import { isAbsolute, relative, sep } from "node:path";

/** Tells whether any of the globs matches a file, or a folder that it is in. All are relative to the working folder. */
export async function excluder(patterns: readonly string[]): Promise<(file: string) => boolean> {
  if (patterns.length === 0) return () => false;
  const { default: picomatch } = await import("picomatch");
  const tests = patterns.map((pattern) => {
    // The fixed part is compared as a path, so that it may lead out of the working folder or be absolute.
    const { base, glob } = picomatch.scan(pattern.split(sep).join("/").replace(/\/+$/, ""), { nonegate: true });
    const isMatch = glob ? picomatch([glob, `${glob}/**`], { dot: true, nonegate: true }) : () => true;
    return (file: string): boolean => {
      const path = relative(base, file);
      const parts = path.split(sep);
      return parts[0] !== ".." && !isAbsolute(path) && isMatch(parts.join("/"));
    };
  });
  return (file) => tests.some((test) => test(file));
}
