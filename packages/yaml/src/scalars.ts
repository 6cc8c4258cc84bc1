// What kubectl makes of an unquoted scalar. It is neither YAML 1.1 nor 1.2: it has 1.1's booleans and octals, the
// number prefixes of both, and no dates or base 60.

const WORDS: ReadonlyMap<string, boolean | number | null> = new Map(
  (
    [
      [null, "~ null Null NULL"],
      [true, "y Y yes Yes YES on On ON true True TRUE"],
      [false, "n N no No NO off Off OFF false False FALSE"],
      [Infinity, ".inf .Inf .INF +.inf +.Inf +.INF"],
      [-Infinity, "-.inf -.Inf -.INF"],
      [NaN, ".nan .NaN .NAN"],
    ] as const
  ).flatMap(([value, words]) => words.split(" ").map((word) => [word, value] as const)),
);

const INTEGER = /^([-+]?)(?:(0x[\da-f]+|0o[0-7]+|0b[01]+)|0([0-7]+)|(\d+))$/i;
const FLOAT = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:e[-+]?\d+)?$/i;
/** After a leading dot, an underscore counts only between digits. */
const FRACTION = /^\.\d+(?:_\d+)*(?:e[-+]?\d+(?:_\d+)*)?$/i;

function readNumber(text: string): number | bigint | undefined {
  if (text[0] === "." && !FRACTION.test(text)) return undefined;
  // Only a binary number may have its sign after the prefix.
  const digits = text.replaceAll("_", "").replace(/^0b([-+])/, "$10b");
  const [, sign, prefixed, octal, decimal] = INTEGER.exec(digits) ?? [];
  const literal = prefixed ?? (octal ? `0o${octal}` : decimal);
  if (literal === undefined) {
    const float = FLOAT.test(digits) ? Number(digits) : NaN;
    return Number.isFinite(float) ? float + 0 : undefined;
  }
  const size = Number(literal);
  if (Number.isSafeInteger(size)) return sign === "-" ? 0 - size : size;
  if (size === Infinity) return undefined;
  let exact = BigInt(literal);
  // Past 64 bits, kubectl keeps a prefixed number as text, and takes a leading zero for a decimal digit.
  if (exact > (sign === "-" ? 2n ** 63n : 2n ** 64n - 1n)) {
    if (prefixed) return undefined;
    if (octal) exact = BigInt(octal);
  }
  return sign === "-" ? -exact : exact;
}

/** An integer that a number cannot hold exactly is a bigint. */
export function readPlainScalar(text: string): string | number | bigint | boolean | null {
  const word = text.length <= 5 ? WORDS.get(text) : undefined;
  if (word !== undefined) return word;
  return /^[-+.\d]/.test(text) ? (readNumber(text) ?? text) : text;
}
