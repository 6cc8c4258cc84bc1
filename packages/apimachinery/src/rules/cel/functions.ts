import type { CelType } from "./types.js";

const GIVING_BOOL =
  /^(?:bool|contains(?:IP|CIDR)?|(?:starts|ends)With|matches|has(?:Value)?|allowed|errored|ip\.isCanonical|sets\.(?:contains|equivalent|intersects)|is(?:Sorted|URL|IP|CIDR|Quantity|Semver|Integer|(?:Greater|Less)Than|Unspecified|Loopback|LinkLocal(?:Multi|Uni)cast|GlobalUnicast))$/;
const GIVING_INT =
  /^(?:int|size|indexOf|lastIndexOf|family|prefixLength|compareTo|sign|asInteger|major|minor|patch|get(?:FullYear|Month|DayOf(?:Year|Month|Week)|Date|Hours|Minutes|Seconds|Milliseconds))$/;
const GIVING_STRING =
  /^(?:string|charAt|(?:lower|upper)Ascii|replace|substring|trim|format|join|find|reason|error|strings\.quote|jsonpatch\.escapeKey|get(?:Scheme|Host|Hostname|Port|EscapedPath))$/;
const GIVING_OTHERS =
  /^(?:uint|double|bytes|dyn|type|duration|timestamp|split|findAll|min|max|sum|slice|flatten|reverse|distinct|sort|first|last|lists\.range|optional\.(?:of|none|ofNonZeroValue|unwrap)|unwrapOpt|value|or|orValue|url|getQuery|ip|cidr|masked|quantity|add|sub|asApproximateFloat|semver|format\.\w+|validate|path|group|serviceAccount|resource|subresource|namespace|name|check|(?:field|label)Selector)$/;

/** What a function or method returns, or undefined if no release has one of that name. */
export function celResult(name: string): CelType | undefined {
  if (GIVING_BOOL.test(name)) return "bool";
  if (GIVING_INT.test(name)) return "int";
  if (GIVING_STRING.test(name)) return "string";
  return GIVING_OTHERS.test(name) ? "unknown" : undefined;
}
