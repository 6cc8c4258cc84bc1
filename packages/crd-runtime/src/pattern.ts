import { RE2JS } from "re2js";

export interface Pattern {
  test(text: string): boolean;
}

/** A pattern that JavaScript's own matcher could take too long over. It is compiled on first use. */
export function linearPattern(source: string): Pattern {
  let compiled: RE2JS | undefined;
  return {
    test(text: string): boolean {
      compiled ??= RE2JS.compile(source);
      return compiled.test(text);
    },
  };
}
