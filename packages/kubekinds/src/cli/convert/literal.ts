import { printable } from "@kubekinds/repository/internal";
import { isObject } from "@kubekinds/runtime/internal";

const WIDTH = 100;
const INDENT = "  ";

export function stringLiteral(text: string): string {
  return printable(JSON.stringify(text));
}

/** Multi-line text reads best as it was written. */
function templateLiteral(text: string): string {
  const escaped = text.replace(/\\|`|\$\{/g, "\\$&");
  return `\`${escaped.replace(/[^\n\t]+/g, printable)}\``;
}

function keyLiteral(key: string): string {
  // Any other way of writing it would set the prototype.
  if (key === "__proto__") return '["__proto__"]';
  return /^[A-Za-z_$][\w$]*$/.test(key) ? key : stringLiteral(key);
}

function scalarLiteral(value: unknown): string {
  // The server takes null for a field that is not set, as in `creationTimestamp: null`, but the types do not.
  if (value === null) return "null as never";
  if (typeof value !== "string") return typeof value === "bigint" ? `${value}n` : String(value);
  return value.trimEnd().includes("\n") ? templateLiteral(value) : stringLiteral(value);
}

export function countNulls(value: unknown): number {
  if (typeof value !== "object") return 0;
  return value === null ? 1 : Object.values(value).reduce((sum: number, field) => sum + countNulls(field), 0);
}

/** A TypeScript expression for JSON data. It stays on one line if that fits after `used` columns. */
export function literal(value: unknown, indent: string = "", used: number = WIDTH): string {
  if (typeof value !== "object" || value === null) return scalarLiteral(value);
  const inner = indent + INDENT;
  const parts = Object.entries(value).map(([key, field]) => {
    const label = isObject(value) ? `${keyLiteral(key)}: ` : "";
    return label + literal(field, inner, inner.length + label.length);
  });
  const [open, close, padding] = isObject(value) ? ["{", "}", " "] : ["[", "]", ""];
  if (parts.length === 0) return open + close;
  const line = `${open}${padding}${parts.join(", ")}${padding}${close}`;
  if (used + line.length < WIDTH && !line.includes("\n")) return line;
  return `${open}\n${parts.map((part) => `${inner}${part},\n`).join("")}${indent}${close}`;
}
