import { literal } from "../literal.js";

/** An expression among data. */
export class Code {
  constructor(readonly text: string) {}
}

export function objectKey(name: string): string {
  // Only a computed key makes __proto__ a field.
  if (name === "__proto__") return `[${literal(name)}]`;
  return /^[A-Za-z_$][\w$]*$/.test(name) ? name : literal(name);
}

/** As `literal`, but with `Code` in places, and no quotes around plain keys. */
export function print(data: unknown): string {
  if (data instanceof Code) return data.text;
  if (Array.isArray(data)) return `[${data.map(print).join(", ")}]`;
  if (typeof data !== "object" || data === null) return literal(data);
  const entries = Object.entries(data).flatMap(([key, part]) =>
    part === undefined ? [] : `${objectKey(key)}: ${print(part)}`,
  );
  return `{ ${entries.join(", ")} }`;
}
