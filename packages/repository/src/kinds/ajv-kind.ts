// A kind whose schema is plain JSON Schema, which stock Ajv judges.

import { formatTest, linearPattern, type Pattern } from "@kubekinds/crd-runtime";
import type { IssueCode, Kind } from "@kubekinds/runtime";
import {
  defineKindClass,
  type Fields,
  isObject,
  ownValue,
  type PathSegment,
  type Report,
  show,
  unknownField,
} from "@kubekinds/runtime/internal";
import type { default as Ajv, AnySchemaObject, ErrorObject, Options } from "ajv/dist/core.js";
import type { SchemaFile } from "./schema-kinds.js";

/** Ajv would try to fetch a dialect that is named by another URL than the one it knows, such as with https. */
const NO_META_SCHEMA: AnySchemaObject = { $schema: undefined };

async function ajvFor({ $schema }: Fields, text: string, options: Options): Promise<Ajv.default> {
  const dialect = String($schema);
  if (dialect.includes("2020-12")) return new (await import("ajv/dist/2020.js")).Ajv2020(options);
  if (dialect.includes("2019-09")) return new (await import("ajv/dist/2019.js")).Ajv2019(options);
  // OpenAPI writes exclusive bounds as draft 4 does, and names no dialect.
  if (dialect.includes("draft-04") || /"exclusiveM(in|ax)imum":\s*(true|false)/.test(text))
    return new (await import("ajv-draft-04")).default.default(options);
  return new (await import("ajv")).Ajv(options);
}

/** The server's own formats: its `duration` is `5m`, and not the `PT5M` of JSON Schema. */
function addFormats(ajv: Ajv.default, schemaText: string): void {
  for (const [, name = ""] of schemaText.matchAll(/"format":\s*"([\w-]+)"/g))
    ajv.addFormat(name, formatTest(name) ?? true);
}

/** RE2, as on the server, unless the pattern has what only JavaScript knows, such as a lookahead. */
function compilePattern(source: string): Pattern {
  const linear = linearPattern(source);
  try {
    linear.test("");
  } catch {
    return new RegExp(source);
  }
  // Ajv tells patterns apart by their text.
  return Object.assign(linear, { toString: () => source });
}

/** Ajv takes no big integers, which the YAML reader gives past 2⁵³. */
function withNumbers(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value, (_, part) => (typeof part === "bigint" ? Number(part) : part)));
}

/** Rejects if the schema does not compile. */
export async function ajvKind(file: SchemaFile, apiVersion: string, kind: string): Promise<Kind> {
  const schema: unknown = JSON.parse(file.text);
  if (!isObject(schema)) throw new Error("it is not an object");
  const loadSchema = async (url: string): Promise<AnySchemaObject> => {
    const text = await file.references?.read(url);
    if (text === undefined) throw new Error(`it refers to ${url}, which is not at its location`);
    addFormats(ajv, text);
    return { ...JSON.parse(text), ...NO_META_SCHEMA };
  };
  const ajv = await ajvFor(schema, file.text, {
    // Catalogues have keywords and formats of their own.
    ...{
      strict: false,
      validateSchema: false,
      logger: false,
      code: { regExp: Object.assign(compilePattern, { code: "" }) },
    },
    ...{ allErrors: true, verbose: true, ownProperties: true, loadSchema },
  });
  addFormats(ajv, file.text);
  const validate = await ajv.compileAsync({
    [ajv.opts.schemaId]: file.references?.base,
    ...schema,
    ...NO_META_SCHEMA,
    $async: false,
  });
  const validator = (value: unknown, report: Report): boolean => {
    if (validate(withNumbers(value))) return true;
    reportAjvErrors(validate.errors ?? [], value, report);
    return false;
  };
  return defineKindClass(apiVersion, kind, validator, { custom: true, namespaced: true });
}

// Turns Ajv's errors into our issues.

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
    const allowed = params.allowedValues?.slice(0, 10).map((value: unknown) => show(value));
    const expected = allowed
      ? `must be one of ${allowed.join(", ")}${params.allowedValues.length > 10 ? ", …" : ""}`
      : message;
    const code = CODES.find(([pattern]) => pattern.test(keyword))?.[1] ?? "invalid";
    report.error(code, "", `${report.found(data)}, but it ${expected?.replace("NOT", "not")}`);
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
