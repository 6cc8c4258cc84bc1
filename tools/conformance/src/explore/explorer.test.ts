import { expect, test } from "vitest";
import { readVerdict } from "../cluster/verdict.js";
import { compare } from "../compare/judge.js";
import { serialize } from "../json.js";
import { ShapeReader } from "../schema/shape.js";
import { Site } from "../schema/site.js";
import { Explorer } from "./explorer.js";

const text = { type: "string" };
const object = (properties) => ({ type: "object", properties });
const bulb = object({ socket: text, watts: { type: "integer", description: "At most 733." } });
const schema = object({ apiVersion: text, kind: text, spec: object({ bulbs: { type: "array", items: bulb } }) });

/** A server whose rule on watts lies behind a required value that only its own message tells. */
function serverFault({ spec }) {
  for (const [index, item] of Array.isArray(spec?.bulbs) ? spec.bulbs.entries() : []) {
    const field = `spec.bulbs[${index}]`;
    if (item?.socket !== "E27") return { field: `${field}.socket`, message: 'Unsupported: supported values: "E27"' };
    if (item.watts === 734) return { field: `${field}.watts`, message: "Invalid value: too bright" };
  }
}

async function explore(seed, count, name = "Lamp", rootSchema = schema) {
  const kind = { apiVersion: "v1", kind: name, root: new Site(new ShapeReader().read(name, rootSchema)) };
  const judge = async (manifest) => {
    const cause = serverFault(manifest);
    const answer = { status: cause ? 422 : 201, body: { details: { causes: [cause] } }, warnings: [] };
    return compare(manifest, readVerdict(answer), []);
  };
  const examples = [{ kind, manifest: { apiVersion: "v1", kind: name } }];
  const explorer = new Explorer({ seed, kinds: [kind], examples }, judge);
  const cases = [];
  for await (const judgement of explorer.cases()) if (cases.push(judgement) === count) break;
  return { cases, manifests: cases.map(({ manifest }) => serialize(manifest)), coverage: explorer.coverage() };
}

test("learns valid values from the server, and so finds a boundary that no example comes near", async () => {
  const { cases, coverage } = await explore("a", 1000);
  expect(cases.some(({ server }) => server.fields[0]?.endsWith("watts"))).toBe(true);
  expect(coverage).toEqual({ fields: 4, unreached: [], neverAccepted: [] });
});

test("a seed decides the cases, and none comes twice", async () => {
  const [first, again, other] = [await explore("a", 100), await explore("a", 100), await explore("b", 100)];
  expect(again.manifests).toEqual(first.manifests);
  expect(other.manifests).not.toEqual(first.manifests);
  expect(new Set(first.manifests).size).toBe(100);
});

test("takes a schema with integers too large for a number, and sends them whole", async () => {
  const most = 2n ** 63n - 1n;
  const meter = object({
    reading: { type: "integer", maximum: most, example: most },
    limit: { type: "integer", enum: [most] },
    log: { type: "array", maxItems: most, items: { type: "string", maxLength: most } },
  });
  const { manifests } = await explore("a", 200, "Meter", meter);
  expect(manifests.join()).toContain(`"limit":${most}`);
});
