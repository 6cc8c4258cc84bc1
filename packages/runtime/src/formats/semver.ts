const SEMANTIC_VERSION = /^(\d+\.\d+\.\d+)(?:-([-\da-z]+(?:\.[-\da-z]+)*))?(?:\+[-\da-z]+(?:\.[-\da-z]+)*)?$/i;

/** The three numbers, then the parts of the pre-release, if there is one. */
export function parseSemanticVersion(text: string): string[] | undefined {
  const [, numbers, preRelease] = SEMANTIC_VERSION.exec(text) ?? [];
  const parts = numbers?.split(".").concat(preRelease?.split(".") ?? []);
  return parts?.some((part) => /^0\d+$/.test(part)) ? undefined : parts;
}
