import fc from "fast-check";

const PIECES = [
  ..." \n\t\r-?:,[]{}#&*!|>'\"%@`\\/.~_=+0179eExobyn\u0085\u00a0\u2028\ufeff\u007f\0é😀",
  ...["\n", "\n", "  ", "---", "...", "<<", "yes", "null", ": ", " #", "2024-01-02", ".inf", "text", "__proto__"],
];

/** Text made of what YAML gives a meaning to. */
const text = fc.oneof(
  { weight: 8, arbitrary: fc.array(fc.constantFrom(...PIECES), { maxLength: 7 }).map((pieces) => pieces.join("")) },
  { weight: 2, arbitrary: fc.string({ unit: "binary" }) },
  { weight: 1, arbitrary: fc.constantFrom("k".repeat(1100), "é ".repeat(600)) },
);

const number = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
const int64 = fc.oneof(fc.bigInt(2n ** 53n, 2n ** 63n - 1n), fc.bigInt(-(2n ** 63n), -(2n ** 53n)));

export const { data } = fc.letrec((tie) => ({
  data: fc.oneof(
    { maxDepth: 4 },
    fc.oneof(text, text, text, number, fc.integer(), int64, fc.boolean(), fc.constant(null)),
    fc.array(tie("data"), { maxLength: 4 }),
    fc.array(fc.tuple(text, tie("data")), { maxLength: 4 }).map(Object.fromEntries),
  ),
}));
