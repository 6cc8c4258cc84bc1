// Every function and operator that a CRD's rules may call, with the export of @kubekinds/crd-runtime that does it.
// `(a).name(b)` is a method. `N` stands for each of the types listed after `for`, and `T` and `K` for any type.

const STANDARD = `
  +(N, N) N celAdd for int uint double
  +(string, string) string celConcatText
  +(bytes, bytes) bytes celConcatBytes
  +(list<T>, list<T>) list<T> celConcatLists
  +(N, duration) N celAddTimes for duration timestamp
  +(duration, timestamp) timestamp celAddTimes
  -(N, N) N celSubtract for int uint double
  -(N, duration) N celSubtractTimes for duration timestamp
  -(timestamp, timestamp) duration celSubtractTimes
  -(N) N celNegate for int double
  *(N, N) N celMultiply for int uint double
  /(N, N) N celDivide for int uint double
  %(N, N) N celRemainder for int uint
  ==(T, K) bool celEqual
  !=(T, K) bool celNotEqual
  <(T, K) bool celLess
  <=(T, K) bool celAtMost
  >(T, K) bool celGreater
  >=(T, K) bool celAtLeast
  in(T, list<K>) bool celIn
  in(T, map<K,V>) bool celHasKey
  size(string) int celTextSize
  size(N) int celLength for bytes list<T>
  size(map<K,T>) int celMapSize
  (string).size() int celTextSize
  (N).size() int celLength for bytes list<T>
  (map<K,T>).size() int celMapSize
  type(T) type celTypeOf
  dyn(T) dyn celIdentity
  int(N) int celToInt for int uint double string
  int(timestamp) int celUnixSeconds
  int(duration) int celDurationNanoseconds
  uint(N) uint celToUint for int uint double string
  double(N) double celToDouble for int uint double string
  bool(bool) bool celIdentity
  bool(string) bool celToBool
  bytes(bytes) bytes celIdentity
  bytes(string) bytes celToBytes
  string(string) string celIdentity
  string(N) string celScalarText for int uint bool
  string(double) string celDoubleText
  string(bytes) string celBytesText`;

const TIME = `
  duration(duration) duration celIdentity
  duration(string) duration celToDuration
  timestamp(timestamp) timestamp celIdentity
  timestamp(N) timestamp celToTimestamp for string int
  string(duration) string celDurationText
  string(timestamp) string celTimestampText
  (duration).getHours() int celDurationHours
  (duration).getMinutes() int celDurationMinutes
  (duration).getSeconds() int celDurationSeconds
  (duration).getMilliseconds() int celDurationMilliseconds
  (timestamp).getFullYear(string?) int celFullYear
  (timestamp).getMonth(string?) int celMonth
  (timestamp).getDayOfYear(string?) int celDayOfYear
  (timestamp).getDayOfMonth(string?) int celDayOfMonth
  (timestamp).getDate(string?) int celDate
  (timestamp).getDayOfWeek(string?) int celDayOfWeek
  (timestamp).getHours(string?) int celHours
  (timestamp).getMinutes(string?) int celMinutes
  (timestamp).getSeconds(string?) int celSeconds
  (timestamp).getMilliseconds(string?) int celMilliseconds`;

const STRINGS = `
  (string).contains(string) bool celContains
  (string).startsWith(string) bool celStartsWith
  (string).endsWith(string) bool celEndsWith
  (string).charAt(int) string celCharAt
  (string).indexOf(string, int?) int celTextIndexOf
  (string).lastIndexOf(string, int?) int celTextLastIndexOf
  (string).lowerAscii() string celLowerAscii
  (string).upperAscii() string celUpperAscii
  (string).replace(string, string, int?) string celReplace
  (string).split(string, int?) list<string> celSplit
  (string).substring(int, int?) string celSubstring
  (string).trim() string celTrim
  (string).format(list<T>) string celFormat
  (list<string>).join(string?) string celJoin
  strings.quote(string) string celQuote
  matches(string, string) bool celMatches
  (string).matches(string) bool celMatches
  (string).find(string) string celFindFirst
  (string).findAll(string, int?) list<string> celFindAll`;

const LISTS = `
  (list<T>).isSorted() bool celIsSorted
  (list<T>).min() T celMin
  (list<T>).max() T celMax
  (list<int>).sum() int celSumInts
  (list<uint>).sum() uint celSumUints
  (list<double>).sum() double celSumDoubles
  (list<duration>).sum() duration celSumDurations
  (list<T>).indexOf(K) int celIndexOf
  (list<T>).lastIndexOf(K) int celLastIndexOf
  (list<T>).slice(int, int) list<T> celSlice
  (list<list<T>>).flatten() list<T> celFlatten
  (list<T>).flatten(int) list<dyn> celFlatten
  (list<T>).reverse() list<T> celReverse
  (list<T>).distinct() list<T> celDistinct
  (list<T>).sort() list<T> celSortBy
  lists.range(int) list<int> celRange
  sets.contains(list<T>, list<K>) bool celSetContains
  sets.equivalent(list<T>, list<K>) bool celSetsEquivalent
  sets.intersects(list<T>, list<K>) bool celSetsIntersect`;

const OPTIONALS = `
  optional.of(T) optional<T> celOptional
  optional.none() optional<nothing> celOptional
  optional.ofNonZeroValue(T) optional<T> celOptionalOfNonZero
  optional.unwrap(list<optional<T>>) list<T> celUnwrap
  (list<optional<T>>).unwrapOpt() list<T> celUnwrap
  (optional<T>).hasValue() bool celHasValue
  (optional<T>).value() T celValue
  (list<T>).first() optional<T> celFirst
  (list<T>).last() optional<T> celLast`;

const KUBERNETES = `
  isURL(string) bool celIsUrl
  url(string) url celUrl
  (url).getScheme() string celScheme
  (url).getHost() string celHost
  (url).getHostname() string celHostname
  (url).getPort() string celPort
  (url).getEscapedPath() string celEscapedPath
  (url).getQuery() map<string,list<string>> celQuery
  isIP(string) bool celIsIp
  ip(string) ip celIp
  ip.isCanonical(string) bool celIsCanonicalIp
  string(ip) string celIpText
  (ip).family() int celFamily
  (ip).isUnspecified() bool celIsUnspecified
  (ip).isLoopback() bool celIsLoopback
  (ip).isLinkLocalMulticast() bool celIsLinkLocalMulticast
  (ip).isLinkLocalUnicast() bool celIsLinkLocalUnicast
  (ip).isGlobalUnicast() bool celIsGlobalUnicast
  isCIDR(string) bool celIsCidr
  cidr(string) cidr celCidr
  string(cidr) string celCidrText
  (cidr).ip() ip celCidrIp
  (cidr).masked() cidr celMasked
  (cidr).prefixLength() int celPrefixLength
  (cidr).containsIP(N) bool celContainsIp for ip string
  (cidr).containsCIDR(N) bool celContainsCidr for cidr string
  isQuantity(string) bool celIsQuantity
  quantity(string) quantity celQuantity
  sign(quantity) int celSign
  (quantity).isInteger() bool celIsInteger
  (quantity).asInteger() int celAsInteger
  (quantity).asApproximateFloat() double celAsApproximateFloat
  (quantity).add(N) quantity celAddQuantity for quantity int
  (quantity).sub(N) quantity celSubtractQuantity for quantity int
  (quantity).compareTo(quantity) int celCompareQuantities
  (quantity).isGreaterThan(quantity) bool celQuantityIsGreater
  (quantity).isLessThan(quantity) bool celQuantityIsLess
  isSemver(string, bool?) bool celIsSemver
  semver(string, bool?) semver celSemver
  (semver).major() int celMajor
  (semver).minor() int celMinor
  (semver).patch() int celPatch
  (semver).compareTo(semver) int celCompareSemvers
  (semver).isGreaterThan(semver) bool celSemverIsGreater
  (semver).isLessThan(semver) bool celSemverIsLess
  format.named(string) optional<format> celNamedFormat
  (format).validate(string) optional<list<string>> celValidate`;

export const SIGNATURES: string = [STANDARD, TIME, STRINGS, LISTS, OPTIONALS, KUBERNETES].join("");

/** Each is also a function: `format.uuid()`. */
export const NAMED_FORMATS: string[] = [
  ...["dns1123Label", "dns1123Subdomain", "dns1035Label"].flatMap((name) => [name, `${name}Prefix`]),
  ...["qualifiedName", "labelValue", "uri", "uuid", "byte", "date", "datetime"],
];
