import * as rules from "@kubekinds/apimachinery/internal";
import { run } from "@kubekinds/runtime/internal";
import { describe, expect, test } from "vitest";
import { interfaceAddress } from "./ip.js";

const formats = { ...rules, interfaceAddress };
const long = (length) => "a".repeat(length);

// Each format, with values that it accepts, refuses and warns of, and the release if it is not the newest.
const FORMATS = [
  ["dnsLabel", ["a", "1-a", long(63)], ["", "A", "a.b", "-a", "a-", "a\n", long(64)]],
  ["dns1035Label", ["a1"], ["1a"]],
  ["dnsSubdomain", ["a.b--c", long(253)], ["", "a..b", "a-.b", "a.", "a_b", long(254)]],
  ["pathSegment", ["A b:c", "..."], [".", "..", "a/b", "a%b"]],
  [
    "qualifiedName",
    ["A_b.c", long(63), `${long(253)}/${long(63)}`],
    ["", "/a", "a/", "A/b", "a/b/c", "_a", long(64), `a/${long(64)}`, `${long(254)}/a`],
  ],
  ["labelValue", ["", "A_b.c"], ["a/b", "a.", long(64)]],
  ["portNumberOrName", [1, 65535, "h2-c", long(15)], [0, 65536, "", "80", "HTTP", "a--b", "-a", long(16)]],
  ["intOrPercent", [0, "0%", "200%"], [-1, "", "5", "-5%", "1.5%"]],
  ["intOrPercentUpTo100", [200, "100%"], ["101%"]],
  ["legacyIp", ["0.0.0.0", "::"], ["1.2.3", "1.2.3.4.", "1.2.3.04", "::ffff:1.2.3.4", "00001::"], ["FD00::01"]],
  ["legacyIp", [], ["1.2.3.256"], ["1.2.3.04", "::ffff:1.2.3.4"], "1.34"],
  ["legacyIp", ["1.2.3.04"], [], [], "1.31"],
  ["strictIp", ["fd00::1"], ["fd00::01", "01.2.3.4"], [], "1.34"],
  ["strictIp", ["::ffff:1.2.3.4"], ["::ffff:102:304"], [], "1.32"],
  ["strictIp", [], ["::ffff:1.2.3.4"], [], "1.33"],
  ["strictCidr", ["::ffff:1.2.3.0/120"], ["::ffff:1.2.3.4/120"], [], "1.32"],
  ["legacyCidr", ["10.0.0.0/8", "::/0"], ["10.0.0.1/8", "10.0.0.0/08", "::ffff:10.0.0.0/104"], ["FD00::/8"]],
  ["legacyCidr", [], ["10.0.0.0"], ["10.0.0.1/8"], "1.34"],
  ["strictCidr", ["fd00::/8"], ["10.0.0.1/8", "FD00::/8"], [], "1.34"],
  ["interfaceAddress", ["10.0.0.1/8"], ["10.0.0.1", "FD00::1/8"]],
];

describe.each(FORMATS)("%s", (name, accepted, refused, warned = [], kubernetesVersion = undefined) => {
  const severities = (value) =>
    run(value, formats[name], { kubernetesVersion }, false).issues.map(({ severity }) => severity);
  test.each(accepted)("accepts %j", (value) => expect(severities(value)).toEqual([]));
  test.each(refused)("refuses %j", (value) => expect(severities(value)).toEqual(["error"]));
  test.each(warned)("warns of %j", (value) => expect(severities(value)).toEqual(["warning"]));
});
