// The library function that does the work of each overload.
import { ownValue } from "@kubekinds/runtime/internal";
import type { Overload } from "../check/signatures.js";
import type { LibraryName } from "./steps.js";

/** By the type of the first parameter, or of the last for `in`. `other` stands for the rest. */
type Choice = Record<string, LibraryName>;

/**
 * Only those that are not named after what they do, as `celTrim` is after `trim` and `celHost` after `getHost`. A function
 * and a method of the same name share an entry.
 */
const IMPLEMENTATIONS: Record<string, LibraryName | Choice> = {
  "==": "celEqual",
  "!=": "celNotEqual",
  "<": "celLess",
  "<=": "celAtMost",
  ">": "celGreater",
  ">=": "celAtLeast",
  "+": {
    string: "celConcatText",
    bytes: "celConcatBytes",
    list: "celConcatLists",
    duration: "celAddTimes",
    timestamp: "celAddTimes",
    other: "celAdd",
  },
  "-": { duration: "celSubtractTimes", timestamp: "celSubtractTimes", other: "celSubtract" },
  "*": "celMultiply",
  "/": "celDivide",
  "%": "celRemainder",
  in: { list: "celIn", map: "celHasKey" },
  size: { string: "celTextSize", map: "celMapSize", other: "celLength" },
  type: "celTypeOf",
  dyn: "celIdentity",
  int: { timestamp: "celUnixSeconds", duration: "celDurationNanoseconds", other: "celToInt" },
  uint: "celToUint",
  double: "celToDouble",
  bool: { string: "celToBool", other: "celIdentity" },
  bytes: { string: "celToBytes", other: "celIdentity" },
  string: {
    string: "celIdentity",
    double: "celDoubleText",
    bytes: "celBytesText",
    timestamp: "celTimestampText",
    duration: "celDurationText",
    ip: "celIpText",
    cidr: "celCidrText",
    other: "celScalarText",
  },
  duration: { duration: "celIdentity", other: "celToDuration" },
  timestamp: { timestamp: "celIdentity", other: "celToTimestamp" },
  getHours: { duration: "celDurationHours", timestamp: "celHours" },
  getMinutes: { duration: "celDurationMinutes", timestamp: "celMinutes" },
  getSeconds: { duration: "celDurationSeconds", timestamp: "celSeconds" },
  getMilliseconds: { duration: "celDurationMilliseconds", timestamp: "celMilliseconds" },

  "strings.quote": "celQuote",
  find: "celFindFirst",
  indexOf: { string: "celTextIndexOf", list: "celIndexOf" },
  lastIndexOf: { string: "celTextLastIndexOf", list: "celLastIndexOf" },

  "sets.contains": "celSetContains",
  "sets.equivalent": "celSetsEquivalent",
  "sets.intersects": "celSetsIntersect",
  sort: "celSortBy",
  "lists.range": "celRange",

  "optional.of": "celOptional",
  "optional.none": "celOptional",
  "optional.ofNonZeroValue": "celOptionalOfNonZero",
  "optional.unwrap": "celUnwrap",
  unwrapOpt: "celUnwrap",

  isURL: "celIsUrl",
  isIP: "celIsIp",
  ip: { string: "celIp", cidr: "celCidrIp" },
  "ip.isCanonical": "celIsCanonicalIp",
  isCIDR: "celIsCidr",
  containsIP: "celContainsIp",
  containsCIDR: "celContainsCidr",
  add: "celAddQuantity",
  sub: "celSubtractQuantity",
  compareTo: { quantity: "celCompareQuantities", semver: "celCompareSemvers" },
  isGreaterThan: { quantity: "celQuantityIsGreater", semver: "celSemverIsGreater" },
  isLessThan: { quantity: "celQuantityIsLess", semver: "celSemverIsLess" },
  "format.named": "celNamedFormat",
  "jsonpatch.escapeKey": "celEscapeKey",
  serviceAccount: "celIdentity",
  error: "celReason",
};

/** The sum of an empty list is the zero of its type, which only the checker knows. */
const SUMS: Choice = { int: "celSumInts", uint: "celSumUints", double: "celSumDoubles", duration: "celSumDurations" };

/** `isOnly`: no other overload suits the call. */
export function implementationOf(
  name: string,
  { library, params, result }: Overload,
  isOnly: boolean,
): LibraryName | undefined {
  // The only authorizer allows everything, so it does not matter what it is asked.
  if (library === "authz" && result.name.endsWith("Check")) return "celIdentity";
  if (name === "-" && params.length === 1) return "celNegate";
  if (name === ".sum" && isOnly) return SUMS[result.name];
  const bare = name.replace(/^\./, "");
  const namesake = bare.replace(/^(?:get)?(.)/, (_, first: string) => `cel${first.toUpperCase()}`) as LibraryName;
  const found = ownValue(IMPLEMENTATIONS, bare) ?? namesake;
  return typeof found === "object" ? (found[params.at(name === "in" ? -1 : 0)?.name ?? ""] ?? found.other) : found;
}
