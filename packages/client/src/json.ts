// JSON that changes no value on its way to the server or back.
import { exactJson, toPlain } from "@kubekinds/runtime/internal";
import { DocumentReader } from "@kubekinds/yaml/internal";

/** The server reads an apply as YAML, which refuses these characters or takes them for line breaks. */
const UNFIT_FOR_YAML = /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g;
/** 2^53 has 16 digits. */
const LONG_INTEGER = /[:,[]\s*-?\d{16}/;

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** JSON would have null in its place, which removes a field or gives it its default. */
function refuseNonFinite(value: unknown, key: string): void {
  if (typeof value === "number" && !Number.isFinite(value))
    throw new TypeError(`${JSON.stringify(key)} is ${value}, which JSON cannot hold`);
  if (typeof value === "object" && value) for (const [name, part] of Object.entries(value)) refuseNonFinite(part, name);
}

export function writeJson(value: unknown): string {
  const plain = toPlain(value);
  refuseNonFinite(plain, "");
  return exactJson(plain).replace(UNFIT_FOR_YAML, escaped);
}

/** As from `loadYaml`, an integer that a number cannot hold exactly is a bigint. */
export function readJson(text: string): unknown {
  const rounded: unknown = JSON.parse(text);
  if (!LONG_INTEGER.test(text)) return rounded;
  const { value, problems } = new DocumentReader().read({ text, line: 1, column: 1, json: true }, 0);
  if (problems[0]) throw new RangeError(`the reply's integers cannot be read exactly: ${problems[0].message}`);
  return value;
}
