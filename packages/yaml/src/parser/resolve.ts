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

const SMALL_DECIMAL = /^(?:0|[1-9]\d{0,14})$/;
const INTEGER = /^([-+]?)(?:(0x[\da-f]+|0o[0-7]+|0b[01]+)|0([0-7]+)|(\d+))$/i;
const FLOAT = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:e[-+]?\d+)?$/i;
/** After a leading dot, an underscore counts only between digits. */
const STRAY_UNDERSCORE = /(?<!\d)_|_(?!\d)/;
/** `089` is no octal, so it is read as a float. */
const WRITTEN_AS_FLOAT = /^[-+]?(?:[\d_]*[.e]|0[\d_]*[89])/i;

function readNumber(text: string): number | bigint | undefined {
  if (SMALL_DECIMAL.test(text)) return Number(text);
  if (text[0] === "." && STRAY_UNDERSCORE.test(text)) return undefined;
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
  // A sign, a dot and the digits all come before the letters.
  return text.charCodeAt(0) <= 0x39 && /^[-+.\d]/.test(text) ? (readNumber(text) ?? text) : text;
}

function decodeBinary(text: string): string | undefined {
  const digits = text.replace(/[\r\n]/g, "");
  if (digits.length % 4 !== 0 || !/^[a-z\d+/]*={0,2}$/i.test(digits)) return undefined;
  return new TextDecoder().decode(Uint8Array.from(atob(digits), (character) => character.charCodeAt(0)));
}

/** Undefined if the text does not fit the tag. kubectl passes over every tag but these. */
export function readTaggedScalar(text: string, tag: string): unknown {
  const value = text ? readPlainScalar(text) : null;
  const isNumber = typeof value === "number" || typeof value === "bigint";
  if (tag === "!!null") return value === null ? value : undefined;
  if (tag === "!!bool") return typeof value === "boolean" ? value : undefined;
  if (tag === "!!int") return isNumber && !WRITTEN_AS_FLOAT.test(text) ? value : undefined;
  if (tag === "!!float") return isNumber ? value : undefined;
  if (tag === "!!timestamp") return /^\d{4}-\d\d?-\d\d?(?:[Tt ]|$)/.test(text) ? text : undefined;
  return tag === "!!binary" ? decodeBinary(text) : text;
}

/** JSON's keys are text. sigs.k8s.io/yaml prints a float as Go's `%g` prints a float32. */
export function keyName(key: unknown, written: string): string {
  if (typeof key !== "number" || (Number.isInteger(key) && !WRITTEN_AS_FLOAT.test(written))) return String(key);
  const single = Math.fround(key);
  if (!Number.isFinite(single)) return single > 0 ? ".inf" : "-.inf";
  let digits = 1;
  while (Math.fround(Number(single.toPrecision(digits))) !== single) digits++;
  const short = Number(single.toPrecision(digits));
  const isShownInFull = short === 0 || (Math.abs(short) >= 1e-4 && Math.abs(short) < 1e6);
  return isShownInFull ? String(short) : short.toExponential().replace(/(?<=e[-+])\d$/, "0$&");
}
