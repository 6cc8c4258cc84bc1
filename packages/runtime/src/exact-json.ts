/** Fields that are undefined are left out, as `JSON.stringify` leaves them. */
function withBigints(value: unknown): string {
  if (typeof value === "bigint") return String(value);
  if (typeof value !== "object" || value === null) return JSON.stringify(value) ?? "null";
  if (Array.isArray(value)) return `[${value.map(withBigints).join(",")}]`;
  const fields = Object.entries(value).filter(([, part]) => part !== undefined);
  return `{${fields.map(([key, part]) => `${JSON.stringify(key)}:${withBigints(part)}`).join(",")}}`;
}

/** JSON in which a 64-bit integer keeps every digit. */
export function exactJson(value: unknown): string {
  try {
    return JSON.stringify(value);
  } catch (error) {
    // Node 20 has no way to write a bigint, and few objects have one.
    if (error instanceof TypeError) return withBigints(value);
    throw error;
  }
}
