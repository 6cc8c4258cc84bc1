import { isObject } from "@kubekinds/runtime/internal";

/** An expression among data. */
export class Expression {
  constructor(readonly text: string) {}
}

/** Only a computed key makes __proto__ a field. */
export function quotedKey(name: string): string {
  return name === "__proto__" ? `[${literal(name)}]` : literal(name);
}

export function bareKey(name: string): string {
  return /^(?!__proto__$)[A-Za-z_$][\w$]*$/.test(name) ? name : quotedKey(name);
}

/** Data as a JavaScript expression. A CRD's text gets into generated code only through this or Ajv's `_` template. */
export function literal(value: unknown, key: (name: string) => string = quotedKey): string {
  if (value instanceof Expression) return value.text;
  if (typeof value === "bigint") return `${value}n`;
  if (Array.isArray(value)) return `[${value.map((item) => literal(item, key)).join(", ")}]`;
  if (!isObject(value))
    return (
      JSON.stringify(value)?.replace(/[\u2028\u2029]/g, (char) => `\\u${char.charCodeAt(0).toString(16)}`) ?? "void 0"
    );
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return `{ ${fields.map(([name, field]) => `${key(name)}: ${literal(field, key)}`).join(", ")} }`;
}
