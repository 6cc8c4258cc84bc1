import { expect, test } from "vitest";
import { removals } from "./api-removals.js";

const before = '. IPort = name?: string; protocol?: "TCP" | "UDP"\n./zod * = IPodSchema; IPortSchema\n';

test.each([
  ["a new export", `${before}. IRoute = host: string\n`],
  ["a new field", before.replace("name?", "host?: string; name?")],
  ["a new value", before.replace('"TCP"', '"SCTP" | "TCP"')],
  ["values suggested for a string", before.replace("name?: string", 'name?: "http" | "grpc" | (string & {})')],
  ["CRLF", before.replaceAll("\n", "\r\n")],
])("%s removes nothing", (_title, after) => expect(removals(before, after)).toEqual([]));

test.each([
  ["an export", before.replace("IPort", "IPortal"), ". IPort"],
  ["a field", before.replace("name?: string; ", ""), ". IPort: name?: string"],
  ["an optional field's being optional", before.replace("name?", "name"), ". IPort: name?: string"],
  ["a value", before.replace(' | "UDP"', ""), '. IPort: protocol?: … with "UDP"'],
  ["a Zod schema", before.replace("; IPortSchema", ""), "./zod *: IPortSchema"],
])("the loss of %s is found", (_title, after, expected) => expect(removals(before, after)).toContain(expected));

test("a parameter may change its name, and not its type", () => {
  const signature = (parameters) => `. isShort = isShort(${parameters}): boolean\n`;
  expect(removals(signature("text: string, at?: Ip"), signature("name: string, { value }?: Ip"))).toEqual([]);
  expect(removals(signature("text: string"), signature("text: string, max?: number"))).toEqual([]);
  expect(removals(signature("text: string, max?: number"), signature("text: string"))).toHaveLength(1);
  expect(removals(signature("text: string"), signature("text: number"))).toHaveLength(1);
});
