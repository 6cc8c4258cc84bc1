import { isObject } from "@kubekinds/runtime/internal";

/** Data as a JavaScript expression. A CRD's text gets into generated code only through this or Ajv's `_` template. */
export function literal(value: unknown): string {
  if (typeof value === "bigint") return `${value}n`;
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (!isObject(value))
    return (
      JSON.stringify(value)?.replace(/[\u2028\u2029]/g, (char) => `\\u${char.charCodeAt(0).toString(16)}`) ?? "void 0"
    );
  // Only a computed key makes __proto__ a field.
  const key = (name: string): string => (name === "__proto__" ? `[${literal(name)}]` : literal(name));
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return `{ ${fields.map(([name, field]) => `${key(name)}: ${literal(field)}`).join(", ")} }`;
}
