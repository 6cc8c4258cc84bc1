import { CelFault } from "./tokens.js";
import { areAlikeTypes, CEL_UNKNOWN, type CelType, celType, describeCelType, isFirmType } from "./types.js";

/**
 * The release from which a new expression may use them, the names, the operands and the result. A method starts with a
 * dot, and its first operand is the receiver. An operand may be `any`, and `?` makes it optional. In a result, `$` is
 * the type of the first operand and `*` that of its elements.
 */
const SIGNATURES = `
31 size .size: string|bytes|list|map > int
31 type: any > type
31 dyn: any > dyn
31 int: int|uint|double|string|timestamp|duration > int
31 uint: int|uint|double|string > uint
31 double: int|uint|double|string > double
31 bool: bool|string > bool
31 bytes: bytes|string > bytes
31 string: string|bool|int|uint|double|bytes|timestamp|duration|ip|cidr > string
31 duration: duration|string|int > duration
31 timestamp: timestamp|string|int > timestamp
31 .getFullYear .getMonth .getDayOfYear .getDayOfMonth .getDayOfWeek .getDate: timestamp string? > int
31 .getHours .getMinutes .getSeconds .getMilliseconds: timestamp|duration string? > int
31 .contains .startsWith .endsWith matches .matches: string string > bool
31 .lowerAscii .upperAscii .trim strings.quote jsonpatch.escapeKey: string > string
31 .charAt: string int > string
31 .substring: string int int? > string
31 .replace: string string string int? > string
31 .find: string string > string
31 .split .findAll: string string int? > list<string>
31 .indexOf .lastIndexOf: string string int? > int
31 .indexOf .lastIndexOf: list any > int
31 .format: string list > string
31 .join: list string? > string
31 .isSorted: list > bool
31 .min .max .sum: list > *
31 sets.contains sets.equivalent sets.intersects: list list > bool
35 .reverse .distinct .sort: list > $
35 .slice: list int int > $
35 .flatten: list int? > list<unknown>
35 lists.range: int > list<int>
31 optional.of optional.ofNonZeroValue: any > optional<$>
31 optional.none: > optional<unknown>
31 .hasValue: optional > bool
31 .value: optional > *
31 .orValue: optional any > *
31 .or: optional optional > optional<unknown>
33 .first .last: list > optional<*>
33 optional.unwrap .unwrapOpt: list > list<unknown>
31 isURL isIP isCIDR isQuantity ip.isCanonical: string > bool
31 url: string > url
31 .getScheme .getHost .getHostname .getPort .getEscapedPath: url > string
31 .getQuery: url > map<list<string>>
31 ip: string > ip
31 .family: ip > int
31 .isUnspecified .isLoopback .isLinkLocalMulticast .isLinkLocalUnicast .isGlobalUnicast: ip > bool
31 cidr: string > cidr
31 .ip: cidr > ip
31 .masked: cidr > cidr
31 .prefixLength: cidr > int
31 .containsIP: cidr ip|string > bool
31 .containsCIDR: cidr cidr|string > bool
31 quantity: string > quantity
31 sign .asInteger: quantity > int
31 .isInteger: quantity > bool
31 .asApproximateFloat: quantity > double
31 .add .sub: quantity quantity|int > quantity
31 .compareTo: quantity|semver quantity|semver > int
31 .isGreaterThan .isLessThan: quantity|semver quantity|semver > bool
34 isSemver: string bool? > bool
34 semver: string bool? > semver
31 .major .minor .patch: semver > int
32 format.named: string > optional<format>
32 format.dns1123Label format.dns1123Subdomain format.dns1035Label format.qualifiedName format.labelValue: > format
32 format.dns1123LabelPrefix format.dns1123SubdomainPrefix format.dns1035LabelPrefix: > format
32 format.uri format.uuid format.byte format.date format.datetime: > format
32 .validate: format string > optional<list<string>>
31 .serviceAccount: authorizer string string > authorizer
31 .path: authorizer string > pathCheck
31 .group: authorizer string > groupCheck
31 .resource: groupCheck string > resourceCheck
31 .subresource .namespace .name: resourceCheck string > resourceCheck
32 .fieldSelector .labelSelector: resourceCheck string > resourceCheck
31 .check: pathCheck|resourceCheck string > decision
31 .allowed .errored: decision > bool
31 .reason .error: decision > string`;

interface Signature {
  since: number;
  parameters: string[];
  result: string;
}

let signatures: Map<string, Signature[]> | undefined;

export function celSignatures(name: string): Signature[] | undefined {
  if (!signatures) {
    signatures = new Map();
    for (const [, since, names = "", list = "", result = ""] of SIGNATURES.matchAll(/(\d+) (.*):(.*) > (.*)/g)) {
      const signature = { since: Number(since), parameters: list.match(/\S+/g) ?? [], result };
      for (const each of names.split(" ")) signatures.set(each, [...(signatures.get(each) ?? []), signature]);
    }
  }
  return signatures.get(name);
}

function takes({ parameters }: Signature, operands: CelType[]): boolean {
  if (operands.length > parameters.length) return false;
  return parameters.every((parameter, index) => {
    const operand = operands[index];
    if (!operand) return parameter.endsWith("?");
    const sorts = parameter.replace("?", "").split("|");
    return sorts.some((sort) => sort === "any" || areAlikeTypes({ sort }, operand));
  });
}

function resultOf(result: string, first: CelType): CelType {
  if (result === "$") return isFirmType(first) ? first : CEL_UNKNOWN;
  if (result === "*") return first.element ?? CEL_UNKNOWN;
  const { sort, element } = celType(result);
  return element ? { sort, element: /[$*]/.test(result) ? resultOf(element.sort, first) : element } : { sort };
}

export function needRelease(what: string, since: number, release: number): void {
  if (release < since) throw new CelFault(`${what} needs Kubernetes 1.${since}`);
}

export function celCallType(name: string, operands: CelType[], release: number): CelType {
  const shown = `${name.replace(/^\./, "")}()`;
  const candidates = celSignatures(name);
  if (!candidates) throw new CelFault(`there is no ${name[0] === "." ? "method" : "function"} ${shown}`);
  const signature = candidates.find((candidate) => takes(candidate, operands));
  if (!signature) throw new CelFault(`${shown} does not apply to (${operands.map(describeCelType).join(", ")})`);
  needRelease(shown, signature.since, release);
  return resultOf(signature.result, operands[0] ?? CEL_UNKNOWN);
}
