// Every function and operator that Kubernetes declares (k8s.io/apiserver/pkg/cel/environment).
//
// A line has names, parameters and a result. A method starts with a dot, and its first parameter is its target. `a|b`
// is either type, and `a?` may be left out. `N` is the same one of the types after `for` throughout. `T` and `K` are
// any type.
//
// A heading names a library, and the first release that lets a new expression use it. That is one release after the one
// that introduced it, so that a cluster can be rolled back.
import { type CelType, readType } from "./types.js";

const SIGNATURES = `
# base 31
!: bool -> bool
&& ||: bool bool -> bool
?:: bool T T -> T
== !=: T T -> bool
< <= > >=: int|uint|double int|uint|double -> bool
< <= > >=: N N -> bool for bool string bytes timestamp duration
+ - * /: N N -> N for int uint double
%: N N -> N for int uint
-: N -> N for int double
+: N N -> N for string bytes list<T>
+ -: N duration -> N for duration timestamp
+: duration timestamp -> timestamp
-: timestamp timestamp -> duration
in: T list<T>|map<T,K> -> bool
[]: list<T> int -> T
[]: map<K,T> K -> T
[] [?]: optional<list<T>> int -> optional<T>
[] [?]: optional<map<K,T>> K -> optional<T>
[?]: list<T> int -> optional<T>
[?]: map<K,T> K -> optional<T>
size .size: string|bytes|list<T>|map<K,T> -> int
type: T -> type
dyn: T -> dyn
int: int|uint|double|string|timestamp|duration -> int
uint: int|uint|double|string -> uint
double: int|uint|double|string -> double
bool: bool|string -> bool
bytes: bytes|string -> bytes
string: string|bool|int|uint|double|bytes|timestamp|duration|ip|cidr -> string
duration: duration|string|int -> duration
timestamp: timestamp|string|int -> timestamp
.getFullYear .getMonth .getDayOfYear .getDayOfMonth .getDayOfWeek .getDate .getHours .getMinutes .getSeconds .getMilliseconds: timestamp string? -> int
.getHours .getMinutes .getSeconds .getMilliseconds: duration -> int
.contains .startsWith .endsWith matches .matches: string string -> bool
.lowerAscii .upperAscii .trim strings.quote: string -> string
.charAt: string int -> string
.substring: string int int? -> string
.replace: string string string int? -> string
.find: string string -> string
.split .findAll: string string int? -> list<string>
.indexOf .lastIndexOf: string string int? -> int
.indexOf .lastIndexOf: list<T> T -> int
.format: string list<T> -> string
.join: list<string> string? -> string
.isSorted: list<N> -> bool for int uint double bool duration timestamp string bytes
.min .max: list<N> -> N for int uint double bool duration timestamp string bytes
.sum: list<N> -> N for int uint double duration
sets.contains sets.equivalent sets.intersects: list<T> list<T> -> bool
optional.of optional.ofNonZeroValue: T -> optional<T>
optional.none: -> optional<T>
.hasValue: optional<T> -> bool
.value ?: optional<T> -> T
.orValue: optional<T> T -> T
.or: optional<T> optional<T> -> optional<T>
isURL isIP isCIDR isQuantity ip.isCanonical: string -> bool
url: string -> url
.getScheme .getHost .getHostname .getPort .getEscapedPath: url -> string
.getQuery: url -> map<string,list<string>>
ip: string -> ip
.family: ip -> int
.isUnspecified .isLoopback .isLinkLocalMulticast .isLinkLocalUnicast .isGlobalUnicast: ip -> bool
cidr: string -> cidr
.ip: cidr -> ip
.masked: cidr -> cidr
.prefixLength: cidr -> int
.containsIP: cidr ip|string -> bool
.containsCIDR: cidr cidr|string -> bool
quantity: string -> quantity
sign .asInteger: quantity -> int
.isInteger: quantity -> bool
.asApproximateFloat: quantity -> double
.add .sub: quantity quantity|int -> quantity
.compareTo: N N -> int for quantity semver
.isGreaterThan .isLessThan: N N -> bool for quantity semver
# authz 31
.serviceAccount: authorizer string string -> authorizer
.path: authorizer string -> pathCheck
.group: authorizer string -> groupCheck
.resource: groupCheck string -> resourceCheck
.subresource .namespace .name: resourceCheck string -> resourceCheck
.check: pathCheck|resourceCheck string -> decision
.allowed .errored: decision -> bool
.reason .error: decision -> string
# authz 32
.fieldSelector .labelSelector: resourceCheck string -> resourceCheck
# format 32
format.named: string -> optional<format>
format.dns1123Label format.dns1123Subdomain format.dns1035Label format.qualifiedName format.labelValue format.dns1123LabelPrefix format.dns1123SubdomainPrefix format.dns1035LabelPrefix format.uri format.uuid format.byte format.date format.datetime: -> format
.validate: format string -> optional<list<string>>
# optional 33
.first .last: list<T> -> optional<T>
optional.unwrap .unwrapOpt: list<optional<T>> -> list<T>
# semver 34
isSemver: string bool? -> bool
semver: string bool? -> semver
.major .minor .patch: semver -> int
# lists 35
.reverse .distinct: list<T> -> list<T>
.sort: list<N> -> list<N> for int uint double bool duration timestamp string bytes
.slice: list<T> int int -> list<T>
.flatten: list<list<T>> -> list<T>
.flatten: list<T> int -> list<dyn>
lists.range: int -> list<int>
# jsonpatch never
jsonpatch.escapeKey: string -> string`;

export interface Overload {
  library: string;
  /** A minor version. NaN for a library that only some places have. */
  since: number;
  params: CelType[];
  result: CelType;
}

/** Each way to fill in the parameters. */
function expand([first, ...rest]: string[]): string[][] {
  if (!first) return [[]];
  const choices = first.replace("?", "").split("|");
  const lists = choices.flatMap((choice) => expand(rest).map((others) => [choice, ...others]));
  return first.endsWith("?") ? [[], ...lists] : lists;
}

function readSignatures(): Map<string, Overload[]> {
  const table = new Map<string, Overload[]>();
  for (const [, library = "", since, lines = ""] of SIGNATURES.matchAll(/# (\w+) (\w+)([^#]*)/g)) {
    for (const [, names = "", written = "", variants = "N"] of lines.matchAll(/(.*): (.*?)(?: for (.*))?$/gm)) {
      const forms = variants.split(" ").flatMap((variant) =>
        expand(
          written
            .replace(/N/g, variant)
            .replace(/(.*)-> (.*)/, "$2 $1")
            .split(" "),
        ),
      );
      const overloads = forms.map(([result = "", ...params]) => ({
        library,
        since: Number(since),
        params: params.map(readType),
        result: readType(result),
      }));
      for (const name of names.split(" ")) table.set(name, [...(table.get(name) ?? []), ...overloads]);
    }
  }
  return table;
}

let signatures: Map<string, Overload[]> | undefined;

export function overloadsByName(): ReadonlyMap<string, Overload[]> {
  signatures ??= readSignatures();
  return signatures;
}
