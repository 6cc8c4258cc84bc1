import { isIP } from "node:net";
import fc from "fast-check";
import { expect, test } from "vitest";
import { formatCidr, formatIp, parseCidr, parseIp } from "./ip.js";

const seeded = { seed: 7, numRuns: 2000 };

test.each([
  ["010.001.000.255", "10.1.0.255"],
  ["::ffff:10.0.0.1", "10.0.0.1"],
  ["::10.0.0.1", "::a00:1"],
  ["00001:0:0:1:0:0:0:A", "1:0:0:1::a"],
  ["1:2:3:4:5:6:7::", "1:2:3:4:5:6:7:0"],
])("%s is read as %s", (text, preferred) => expect(formatIp(parseIp(text))).toBe(preferred));

test.each([
  "",
  "1.2.3",
  "1.2.3.256",
  " 1.2.3.4",
  "1::2::3",
  ":::",
  "1:2:3:4::5:6:7:8",
  "1.2.3.4::",
  "fe80::1%eth0",
  "10000::",
])("%j is no address", (text) => expect(parseIp(text)).toBeUndefined());

test.each([
  ["10.1.2.3/012", "10.0.0.0/12"],
  ["::ffff:10.1.2.3/120", "10.1.2.0/24"],
  ["FD00::ffff/113", "fd00::8000/113"],
  ["1.2.3.4/0", "0.0.0.0/0"],
])("%s is the range %s", (text, preferred) => expect(formatCidr(parseCidr(text))).toBe(preferred));

test.each(["10.0.0.0", "10.0.0.0/", "10.0.0.0/33", "::/129", "10.0.0.0/8/8", "10.0.0.0/-1"])("%j is no CIDR", (text) =>
  expect(parseCidr(text)).toBeUndefined(),
);

test("reads what Node reads, leading zeros aside", () => {
  const piece = fc.constantFrom(":", ":", "::", "1:", "ab:", "0:", "1:2:3:", "f", "1.2.3.4", ".");
  const texts = fc.array(piece, { maxLength: 9 }).map((pieces) => pieces.join(""));
  fc.assert(
    fc.property(texts, (text) => (parseIp(text) !== undefined) === isIP(text) > 0),
    seeded,
  );
});

test("writes IPv6 as URLs do", () => {
  const groups = fc.array(fc.constantFrom("0", "0", "0", "00A", "1000"), { minLength: 8, maxLength: 8 });
  const texts = groups.map((parts) => parts.join(":"));
  fc.assert(
    fc.property(texts, (text) => `[${formatIp(parseIp(text))}]` === new URL(`http://[${text}]`).hostname),
    seeded,
  );
});
