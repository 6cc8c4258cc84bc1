import { cut, parseDigits, parseSemanticVersion } from "@kubekinds/runtime/internal";
import { spendOnText, spendOnVisits } from "./cost.js";
import { order } from "./ordering.js";
import { Box, celInt, type Int, quoted, raise } from "./values.js";

/** Major, minor and patch, then the parts of the pre-release. Build metadata does not count. */
type Version = (bigint | string)[];
type Semver = Box<Version>;

/** Drops a leading `v` and leading zeros, and fills in a missing minor or patch. */
function normalized(text: string): string {
  const [major, afterMajor] = cut(text.replace(/^v/, ""), ".");
  const [minor, patch] = afterMajor === undefined ? ["0"] : cut(afterMajor, ".");
  const trim = (part: string): string => (part.length > 1 ? part.replace(/^0*/, "").replace(/^(?!\d)/, "0") : part);
  if (patch === undefined && /[+-]/.test(text)) return "";
  return [major, minor, patch ?? "0"].map(trim).join(".");
}

function parse(text: string, normalize: boolean): Version | undefined {
  spendOnText(text.length);
  spendOnVisits(80 + text.length * 10);
  const parts = parseSemanticVersion(normalize ? normalized(text) : text);
  const version = parts?.map((part) => (/^\d+$/.test(part) ? parseDigits(part) : part));
  return version?.some((part) => typeof part === "bigint" && part >> 64n) ? undefined : version;
}

export function celIsSemver(text: string, normalize = false): boolean {
  return parse(text, normalize) !== undefined;
}

export function celSemver(text: string, normalize = false): Semver {
  const version = parse(text, normalize) ?? raise(`${quoted(text)} is not a semantic version`);
  return new Box("kubernetes.Semver", version, version.join("."));
}

export function celCompareSemvers({ value: left, identity }: Semver, { value: right }: Semver): number {
  spendOnVisits((identity as string).length);
  for (const [index, part] of left.entries()) {
    const other = right[index];
    if (other === undefined) break;
    if (typeof part !== typeof other) return typeof part === "bigint" ? -1 : 1;
    if (part !== other) return order(part, other);
  }
  // A release comes after its pre-releases, and a longer pre-release after a shorter.
  const rank = (version: Version): number => (version.length === 3 ? Number.POSITIVE_INFINITY : version.length);
  return order(rank(left), rank(right));
}

export function celSemverIsGreater(left: Semver, right: Semver): boolean {
  return celCompareSemvers(left, right) > 0;
}

export function celSemverIsLess(left: Semver, right: Semver): boolean {
  return celCompareSemvers(left, right) < 0;
}

function numberAt({ value }: Semver, index: number): Int {
  return celInt(BigInt.asIntN(64, value[index] as bigint));
}

export function celMajor(version: Semver): Int {
  return numberAt(version, 0);
}

export function celMinor(version: Semver): Int {
  return numberAt(version, 1);
}

export function celPatch(version: Semver): Int {
  return numberAt(version, 2);
}
