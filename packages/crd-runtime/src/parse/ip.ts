export interface Address {
  bits: 32 | 128;
  value: bigint;
}

export interface Network extends Address {
  prefixLength: number;
}

/** The older string formats allow leading zeros, and CEL does not. */
export type Zeros = "strict" | "padded";

function decimal(text: string, max: number, zeros: Zeros): number | undefined {
  return (zeros === "strict" ? /^(?:0|[1-9]\d*)$/ : /^\d+$/).test(text) && Number(text) <= max
    ? Number(text)
    : undefined;
}

function parseV4(text: string, zeros: Zeros): number | undefined {
  const octets = text.split(".", 5).map((octet) => decimal(octet, 255, zeros) ?? Number.NaN);
  const value = octets.reduce((total, octet) => total * 256 + octet, 0);
  return octets.length === 4 && !Number.isNaN(value) ? value : undefined;
}

function parseV6(text: string, zeros: Zeros): bigint | undefined {
  let hex = text;
  if (text.includes(".")) {
    const start = text.lastIndexOf(":") + 1;
    const tail = parseV4(text.slice(start), zeros);
    if (tail === undefined) return undefined;
    hex = `${text.slice(0, start)}${(tail >>> 16).toString(16)}:${(tail & 0xffff).toString(16)}`;
  }
  const [head = [], tail, extra] = hex.split("::", 3).map((half) => (half ? half.split(":", 9) : []));
  const missing = 8 - head.length - (tail?.length ?? 0);
  if (extra || (tail ? missing < 1 : missing !== 0)) return undefined;
  const groups = [...head, ...Array<string>(missing).fill("0"), ...(tail ?? [])];
  const shape = zeros === "strict" ? /^[\da-f]{1,4}$/i : /^0*[\da-f]{1,4}$/i;
  if (!groups.every((group) => shape.test(group))) return undefined;
  return BigInt(`0x${groups.map((group) => group.slice(-4).padStart(4, "0")).join("")}`);
}

export function parseAddress(text: string, zeros: Zeros): Address | undefined {
  const bits = text.includes(":") ? 128 : 32;
  const value = bits === 128 ? parseV6(text, zeros) : parseV4(text, zeros);
  return value === undefined ? undefined : { bits, value: BigInt(value) };
}

export function parseNetwork(text: string, zeros: Zeros): Network | undefined {
  const [host = "", length = "", extra] = text.split("/", 3);
  const address = extra === undefined ? parseAddress(host, zeros) : undefined;
  const prefixLength = address && decimal(length, address.bits, zeros);
  return address && prefixLength !== undefined ? { ...address, prefixLength } : undefined;
}

/** The canonical text of RFC 5952: lower case, with the first longest run of zero groups shortened. */
export function formatAddress({ bits, value }: Address): string {
  if (bits === 32) return [24n, 16n, 8n, 0n].map((shift) => (value >> shift) & 255n).join(".");
  const groups = Array.from({ length: 8 }, (_, index) => ((value >> BigInt(112 - 16 * index)) & 0xffffn).toString(16));
  const padded = `:${groups.join(":")}:`;
  for (let length = 8; length > 1; length--) {
    const run = `${":0".repeat(length)}:`;
    const start = padded.indexOf(run);
    if (start >= 0) return `${padded.slice(1, start || 1)}::${padded.slice(start + run.length, -1)}`;
  }
  return groups.join(":");
}
