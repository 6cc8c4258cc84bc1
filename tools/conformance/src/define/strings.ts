import type { Random } from "../explore/random.js";
import { among, pick, type Specimen, withOddity } from "./specimen.js";

const CHARACTERS: string[] = [..."abkKsSzZ059 _-.:/[]{}^$\\\t\n\r\v\u00a0\u2028éÉßſ\u212a中"];

/** Each with a character that it matches. */
const ATOMS: [source: string, match: string][] = [
  ["a", "a"],
  ["k", "k"],
  ["S", "S"],
  ["é", "é"],
  ["-", "-"],
  ["\\.", "."],
  ["\\/", "/"],
  ["]", "]"],
  ["\\u00e9", "é"],
  ["\\x41", "A"],
  [".", "z"],
  ["\\d", "5"],
  ["\\D", "a"],
  ["\\w", "_"],
  ["\\W", "-"],
  ["\\s", " "],
  ["\\S", "b"],
  ["\\n", "\n"],
  ["\\cJ", "\n"],
  ["[a-z]", "k"],
  ["[^a-z]", "Z"],
  ["[a-z0-9-]", "-"],
  ["[\\w.-]", "."],
  ["[\\w-.]", "-"],
  ["[^\\s]", "a"],
  ["[\\S\\n]", "\n"],
  ["[^]", "\n"],
  ["[[:]", "["],
  ["[\\]\\\\]", "\\"],
  ["[À-ÿ]", "é"],
  ["[+-9]", "0"],
  ["\\p{L}", "é"],
  ["\\p{Script=Han}", "中"],
];

const REPEATS: [source: string, times: number][] = [
  ["", 1],
  ["", 1],
  ["?", 0],
  ["{2}", 2],
  ["*", 2],
  ["+", 1],
  ["+?", 2],
  ["{1,3}", 3],
];

function sequence(random: Random, depth: number): [source: string, match: string] {
  const parts = Array.from({ length: 1 + random.below(3) }, (): [string, string] => {
    const isAtom = depth === 0 || random.chance(0.8);
    // With an endless repeat inside another, Zod itself could take hours to refuse a short text.
    const [repeat, times] = pick(random, isAtom ? REPEATS : REPEATS.slice(0, 4));
    if (isAtom) {
      const [atom, match] = pick(random, ATOMS);
      return [atom + repeat, match.repeat(times)];
    }
    const [[first, match], [second]] = [sequence(random, depth - 1), sequence(random, depth - 1)];
    return [
      `${pick(random, ["(", "(?:", `(?<g${random.below(1e6)}>`])}${first}|${second})${repeat}`,
      match.repeat(times),
    ];
  });
  return [parts.map(([source]) => source).join(""), parts.map(([, match]) => match).join("")];
}

function edited(random: Random, text: string): string {
  const at = random.below(text.length + 1);
  return text.slice(0, at) + (random.chance(0.8) ? pick(random, CHARACTERS) : "") + text.slice(at + random.below(2));
}

/** The samples, and edits of them by one character. */
function near(samples: readonly string[]): Specimen["sample"] {
  return ({ random, daring }) => {
    const text = pick(random, samples);
    return random.chance(daring * 1.5) ? edited(random, text) : text;
  };
}

function expression(random: Random): Specimen {
  const [body, match] = sequence(random, 1);
  const ahead = random.chance(0.1) ? `${pick(random, ["(?=", "(?!"])}${sequence(random, 0)[0]})` : "";
  const source = `${random.chance(0.8) ? `^${ahead}` : pick(random, ["", "\\b"])}${body}${random.chance(0.8) ? "$" : ""}`;
  const flags =
    pick(random, ["", "", "", "i", "s", "g", "y"]) + (source.includes("\\p") || random.chance(0.05) ? "u" : "");
  try {
    const code = `z.string().regex(${new RegExp(source, flags)})`;
    return { code, sample: flags.includes("u") ? near([match]) : withOddity(near([match]), "astral", ["😀"]) };
  } catch {
    return expression(random);
  }
}

const UUID = "3f2504e0-4f89-41d3-9a0c-0305e82c3301";

/** A format's call, and texts that it passes or nearly does. */
const FORMATS: [code: string, ...samples: string[]][] = [
  ["z.email()", "ada@example.com", "a.b+c@d.example", "Ada <ada@example.com>"],
  ["z.uuid()", UUID, UUID.replaceAll("-", "")],
  ["z.uuidv4()", UUID],
  ["z.guid()", UUID],
  ["z.ulid()", "01ARZ3NDEKTSV4RRFFQ69G5FAV"],
  ["z.nanoid()", "V1StGXR8_Z5jdHi6B-myT"],
  ["z.ipv4()", "10.0.0.1", "255.255.255.255", "010.0.0.1"],
  ["z.ipv6()", "fd00::1", "::", "::ffff:10.0.0.1", "1:2:3:4:5:6:7:8", "0001::", "1:2:3:4:5:6:7::"],
  ["z.cidrv4()", "10.0.0.0/8", "10.0.0.1/32"],
  ["z.cidrv6()", "fd00::/8", "::1/128", "::ffff:10.0.0.1/100", "10.0.0.0/8"],
  ["z.mac()", "00:1a:2b:3c:4d:5e"],
  ["z.hostname()", "example.com", "a-b", "example.com.", `${"a".repeat(63)}.`.repeat(4).slice(0, 253)],
  ["z.e164()", "+14155550100"],
  ["z.hex()", "00ff", ""],
  ["z.base64()", "aGk=", "aGVsbG8h", ""],
  ["z.base64url()", "aGk", "a-_b", ""],
  ["z.iso.date()", "2024-02-29", "2025-12-31", "0000-01-01"],
  ["z.iso.time()", "08:30", "08:30:59.5"],
  ["z.iso.datetime()", "2025-01-31T08:00:00Z", "2024-02-29T23:59:59.123456789012Z", "2025-01-31T08:00Z"],
  ["z.iso.datetime({ offset: true })", "2025-01-31T08:00:00+05:30"],
  ["z.iso.datetime({ local: true })", "2025-01-31T08:00:00", "2025-01-31T08:00"],
  ["z.string().lowercase()", "abc", "é-1"],
  ["z.string().uppercase().min(1)", "ABC"],
  ['z.string().startsWith("a.").endsWith("$")', "a.$", "a.\n$"],
  ['z.string().includes("[x]", { position: 2 })', "ab[x]", "\n\n[x]c"],
  ['z.templateLiteral(["v", z.int(), z.enum(["", "beta"])])', "v1", "v2beta"],
];

const URLS: string[] = [
  "https://example.com",
  "http://a.example:8080/b?c=d#e",
  "HTTPS://user:pw@example.com/%20",
  "oci://example.com/a",
];
const NO_URLS: string[] = ["", "example.com", "/path", "http://exa mple.com", "://a"];
const ODD_URLS: string[] = [
  " https://example.com",
  "https://example.com/%zz",
  "http://example.com:99999",
  "http://",
  "https://bücher.example",
  "http://a.example#b",
];

export function stringSpecimen(random: Random): Specimen {
  const [least, most] = [random.below(3), 2 + random.below(6)];
  const sizes = [least, most, most + 1, Math.max(least - 1, 0)];
  const texts = (lengths: number[]): string[] =>
    lengths.flatMap((size) => ["a", "é", "😀"].map((one) => one.repeat(size)));
  const [code, ...samples] = pick(random, FORMATS);
  return random.first<Specimen>([
    [2, () => ({ code: "z.string()", sample: among(["web", "", "yes", "1"]), rules: ["self != 'yes'"] })],
    [
      3,
      () => ({
        code: `z.string().min(${least}).max(${most})`,
        sample: among(texts([least, most]), texts(sizes)),
        rules: ["self.matches('^[a-zé]*$')"],
      }),
    ],
    [0.5, () => ({ code: `z.string().max(9).length(${most})`, sample: among(texts([most]), texts(sizes)) })],
    [5, () => expression(random)],
    [5, () => ({ code, sample: near(samples) })],
    [
      0.7,
      () => ({
        code: pick(random, ["z.url()", "z.httpUrl()"]),
        sample: withOddity(among(URLS, NO_URLS), "url", ODD_URLS),
      }),
    ],
  ]) as Specimen;
}
