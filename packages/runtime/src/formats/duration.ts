// Durations, in nanoseconds.

const UNITS: Record<string, number> = { ns: 1, us: 1e3, µs: 1e3, μs: 1e3, ms: 1e6, s: 1e9, m: 60e9, h: 3600e9 };

const WORDS: [RegExp, number][] = [
  [/^(?:ns$|nano)/, 1],
  [/^(?:[uµ]s$|micro)/, 1e3],
  [/^(?:ms$|milli)/, 1e6],
  [/^(?:s$|sec)/, 1e9],
  [/^(?:m$|min)/, 60e9],
  [/^(?:hr?$|hour)/, 3600e9],
  [/^(?:d$|day)/, 86_400e9],
  [/^(?:wk?$|week)/, 604_800e9],
];

export function fitsInt64(value: bigint): boolean {
  return BigInt.asIntN(64, value) === value;
}

/**
 * A run of digits. One too long for 64 bits comes back as 2^64, because reading it exactly takes more than linear time.
 */
export function parseDigits(digits: string): bigint {
  return Number(digits) > 1e20 ? 1n << 64n : BigInt(digits);
}

/** Go's notation (time.ParseDuration), such as `1h30m` or `-1.5s`. */
export function parseGoDuration(text: string): bigint | undefined {
  const body = text.replace(/^[+-]/, "");
  if (body === "0") return 0n;
  const term = /(?=\.?\d)(\d*)(\.\d*)?(ns|[uµμm]s|[smh])/y;
  let total = 0n;
  do {
    const [, whole = "", fraction = "", unit] = term.exec(body) ?? [];
    if (!unit) return undefined;
    const size = UNITS[unit] as number;
    const decimals = fraction.slice(1, 19);
    total += parseDigits(whole) * BigInt(size) + BigInt(Math.trunc(Number(decimals) * (size / 10 ** decimals.length)));
  } while (term.lastIndex < body.length);
  if (text.startsWith("-")) total = -total;
  return fitsInt64(total) ? total : undefined;
}

/**
 * A CRD's `duration` format (strfmt.ParseDuration): Go's notation, or any text with a number and a unit, as `3 days`.
 */
export function parseLooseDuration(text: string): bigint | undefined {
  let total = parseGoDuration(text);
  if (total !== undefined) return total;
  for (const [, digits = "", word] of text.matchAll(/(\d+)[\t\n\f\r ]*([A-Za-zµ]*)/g)) {
    if (!word) continue;
    const count = parseDigits(digits);
    if (!fitsInt64(count)) return undefined;
    const size = WORDS.find(([spelling]) => spelling.test(word.toLowerCase()))?.[1];
    if (size) total = BigInt.asIntN(64, (total ?? 0n) + count * BigInt(size));
  }
  return total;
}
