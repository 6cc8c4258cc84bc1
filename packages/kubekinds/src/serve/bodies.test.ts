import { once } from "node:events";
import fc from "fast-check";
import { expect, test } from "vitest";
import { CONFIG_MAPS, PROTOBUF_CONFIG_MAP, served, WIDGETS, widget, widgetCrd } from "../../test/served.js";

const LIMIT = 3 * 1024 * 1024;
const PROTOBUF = "application/vnd.kubernetes.protobuf";
const NAMED = '{"metadata":{"name":"a"}}';
const withSpec = (spec) => JSON.stringify(widget("a", { spec: "SPEC" })).replace('"SPEC"', () => spec);

test.each([
  ["", NAMED, 201],
  ["Application/JSON; charset=utf-8", `\r\n\t${NAMED}\r\n`, 201],
  ["application/yaml", "---\nmetadata: {name: a}\n---\n[", 201],
  ["application/yaml", NAMED, 201],
  [PROTOBUF, PROTOBUF_CONFIG_MAP, 201],
  [PROTOBUF, NAMED, 400],
  ["application/json", "metadata: {name: a}", 400],
  ["application/json", "", 400],
  ["application/json", "[]", 400],
  ["application/json", '{"metadata":{"name":"a","generation":1.0}}', 400],
  ["application/json", `{"metadata":{"name":"a"},"data":{"a":"${"\\n".repeat(1_000_000)}"}}`, 201],
  ["application/json", `${"[".repeat(100_000)}${"]".repeat(100_000)}`, 400],
  ["application/yaml", "metadata: [", 400],
  ["application/yaml", "# nothing", 400],
  ["application/merge-patch+json", NAMED, 415],
  ["application/cbor", NAMED, 415],
])("%# a create as %j", async (type, body, status) => {
  expect((await (await served()).send("POST", CONFIG_MAPS, { "content-type": type, body })).status).toBe(status);
});

test("a custom resource takes no protobuf, and a patch only its own types", async () => {
  const { send } = await served({ objects: [widgetCrd(), widget("a")] });
  const status = async (method, path, type, body) => (await send(method, path, { "content-type": type, body })).status;
  expect(await status("POST", WIDGETS, PROTOBUF, "k8s\0")).toBe(415);
  expect(await status("PATCH", `${WIDGETS}/a`, "application/json", "{}")).toBe(415);
  expect(await status("PATCH", `${WIDGETS}/a`, "application/merge-patch+json", "spec: 1")).toBe(400);
  expect(await status("PATCH", `${WIDGETS}/a`, "application/json-patch+json", "[]")).toBe(200);
  expect(await status("DELETE", `${WIDGETS}/a`, "application/json", '{"preconditions":{"uid":"x"}}')).toBe(409);
  expect(await status("DELETE", `${WIDGETS}/a`, "text/plain", "")).toBe(200);
});

test("JSON comes back as it was sent, with every digit of a 64-bit integer", async () => {
  const { send } = await served({ objects: [widgetCrd()] });
  const create = (spec) => send("POST", `${WIDGETS}?dryRun=All`, { body: withSpec(spec) });
  const numbers = '{"list":[9223372036854775807,-9223372036854775808,9007199254740993,0.5,null,"1"]}';
  expect((await create(numbers)).text).toContain(numbers);
  expect((await create("[1e999]")).status).toBe(400);
  const odd = `{"<<":{"a":1},"__proto__":{"b":"\\/\u0085\u2028\x7f"},"${"k".repeat(2000)}"\n:\t"\\ud83d\\ude00"}`;
  const values = fc.sample(fc.json({ stringUnit: "binary" }), { seed: 1, numRuns: 60 }).map((text) => `[${text}]`);
  for (const spec of [odd, ...values])
    expect(JSON.parse(JSON.stringify((await create(spec)).body.spec)), spec).toEqual(
      JSON.parse(JSON.stringify(JSON.parse(spec))),
    );
});

test("a repeated field is a warning, or under Strict a refusal, and a warning stays one line", async () => {
  const { send } = await served();
  const body = '{"metadata":{"name":"a"},"data":{"k":"1","k":"2"},"é\\r\\n\\"":1}';
  expect((await send("POST", `${CONFIG_MAPS}?fieldValidation=Strict`, { body })).body.message).toContain("data.k");
  const reply = await send("POST", CONFIG_MAPS, { body });
  const warnings = reply.headers.warning.map((header) => Buffer.from(header, "latin1").toString());
  expect(reply.body.data).toEqual({ k: "2" });
  expect(warnings).toEqual(expect.arrayContaining([expect.stringContaining("data.k"), expect.stringContaining("é")]));
  for (const warning of warnings) expect(warning).toMatch(/^299 - "(?:[^"\\\r\n]|\\.)*"$/);
});

test("the report of repeated fields is bounded, however many and long they are", async () => {
  const repeats = Array.from({ length: 5000 }, (_, index) => `"${index}":1,"${index}":1`);
  const body = `{"metadata":{"name":"a"},"${"k".repeat(100_000)}":{${repeats}}}`;
  const { status, text } = await (await served()).send("POST", `${CONFIG_MAPS}?fieldValidation=Strict`, { body });
  expect([status, text.length < 2 * body.length]).toEqual([400, true]);
});

test("half of a surrogate pair becomes U+FFFD", async () => {
  const body = String.raw`{"metadata":{"name":"a"},"data":{"a":"\ud800 \\ud800 \ud83d\ude00"}}`;
  expect((await (await served()).send("POST", CONFIG_MAPS, { body })).body.data.a).toBe("\ufffd \\ud800 😀");
});

test("many long warnings stay within a client's limit on headers", async () => {
  const fields = Array.from({ length: 500 }, (_, index) => [`${index}`.padEnd(300, "x"), 1]);
  const body = { metadata: { name: "a" }, ...Object.fromEntries(fields) };
  const { status, headers } = await (await served()).send("POST", CONFIG_MAPS, { body });
  expect([status, headers.warning.length > 5]).toEqual([201, true]);
});

test("a body past 3 MiB is refused before it ends", async () => {
  const { send, start } = await served();
  expect((await send("POST", CONFIG_MAPS, { body: NAMED.padEnd(LIMIT) })).status).toBe(201);
  expect((await send("POST", CONFIG_MAPS, { body: NAMED.padEnd(LIMIT + 1) })).body.reason).toBe(
    "RequestEntityTooLarge",
  );
  for (const [headers, sent] of [
    [{ "content-length": 2 ** 40 }, "{"],
    [{}, " ".repeat(LIMIT + 1)],
  ]) {
    const unfinished = start("POST", CONFIG_MAPS, headers).on("error", () => {});
    unfinished.write(sent);
    expect((await once(unfinished, "response"))[0].statusCode).toBe(413);
    unfinished.destroy();
  }
});
