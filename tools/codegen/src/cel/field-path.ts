const CONTROLS: Record<string, string> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };

/** A rule's `fieldPath`, such as `.limits['example.com/gpu']`. One that is malformed points at the value itself. */
export function parseFieldPath(fieldPath: string): string[] {
  const steps = [...fieldPath.matchAll(/\.([^.[\]]+)|\['((?:[^'\\]|\\.)*)'\]/gy)];
  if (steps.map(([text]) => text).join("") !== fieldPath) return [];
  return steps.map(
    ([, name, quoted = ""]) => name ?? quoted.replace(/\\(.)/g, (_, letter: string) => CONTROLS[letter] ?? letter),
  );
}
