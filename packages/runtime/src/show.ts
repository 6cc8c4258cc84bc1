const LONGEST_SHOWN = 80;

/** Such as "a list", for where the value itself would not help or must stay hidden. */
export function describeType(value: unknown): string {
  if (value == null) return String(value);
  if (Array.isArray(value)) return "a list";
  if (typeof value !== "object") return `a ${typeof value}`;
  const tag = Object.prototype.toString.call(value).slice(8, -1);
  return tag === "Object" ? "an object" : `a ${tag}`;
}

/** A value as a message quotes it: short, and on one line. */
export function show(value: unknown): string {
  if (typeof value === "string") {
    return JSON.stringify(value.length > LONGEST_SHOWN ? `${value.slice(0, LONGEST_SHOWN)}…` : value);
  }
  return /^(number|boolean|bigint)$/.test(typeof value) ? String(value) : describeType(value);
}
