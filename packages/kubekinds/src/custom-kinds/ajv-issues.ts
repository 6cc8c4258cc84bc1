// Turns Ajv's errors into our issues.
import type { IssueCode } from "@kubekinds/runtime";
import { type Fields, ownValue, type PathSegment, type Report, unknownField } from "@kubekinds/runtime/internal";
import type { ErrorObject } from "ajv/dist/core.js";

const CODES: [keyword: RegExp, code: IssueCode][] = [
  [/^type$/, "type"],
  [/^(enum|const)$/, "enum"],
  [/^max(Length|Items|Properties)$/, "too-long"],
  [/m(in|ax)imum$/i, "range"],
  [/^uniqueItems$/, "duplicate"],
];

function locate(root: unknown, pointer: string): PathSegment[] {
  let value = root;
  return pointer
    .split("/")
    .slice(1)
    .map((token) => {
      const key = token.replaceAll("~1", "/").replaceAll("~0", "~");
      const segment = Array.isArray(value) ? Number(key) : key;
      value = ownValue(value as Fields, key);
      return segment;
    });
}

function reportError({ keyword, params, message, data, parentSchema }: ErrorObject, report: Report): void {
  const extra = params.additionalProperty ?? params.unevaluatedProperty;
  if (keyword === "required") report.required([params.missingProperty]);
  else if (extra !== undefined) {
    report.within([extra], null, () => unknownField(null, report, Object.keys(parentSchema?.properties ?? {})));
  } else {
    const allowed = params.allowedValues?.slice(0, 10).map((value: unknown) => report.show(value));
    const expected = allowed
      ? `must be one of ${allowed.join(", ")}${params.allowedValues.length > 10 ? ", …" : ""}`
      : message;
    const code = CODES.find(([pattern]) => pattern.test(keyword))?.[1] ?? "invalid";
    report.error(code, "", `found ${report.show(data)}, but it ${expected?.replace("NOT", "not")}`);
  }
}

/** Where no alternative matches, the one error that says so stands for those of all the alternatives. */
function isOfAlternative({ schemaPath }: ErrorObject): boolean {
  return /\/(anyOf|oneOf)\/\d+\//.test(schemaPath);
}

export function reportAjvErrors(errors: readonly ErrorObject[], root: unknown, report: Report): void {
  for (const error of errors) {
    if (!isOfAlternative(error)) report.within(locate(root, error.instancePath), error, reportError);
  }
}
