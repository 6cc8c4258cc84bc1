import { expect, test } from "vitest";
import { Pairs } from "./chance.js";
import { compareEvents, compareReplies } from "./compare.js";
import { mayCallOut } from "./scene.js";

const uid = (digit) => "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx".replaceAll("x", digit);
const ok = (body) => ({ status: 200, body, warnings: [] });
const comparison = (slack = 0) => ({ request: { apiVersion: "v1", kind: "Service" }, pairs: new Pairs(), slack });

/** The cause of each difference, for pairs of bodies that follow one another. */
function causes(bodies, shared = comparison()) {
  return bodies.map(([real, ours]) => compareReplies(ok(real), ok(ours), shared)?.cause);
}

const at = (resourceVersion) => ({ metadata: { resourceVersion } });

test("a resourceVersion must move on both sides or on neither", () => {
  const moved = "body metadata.resourceVersion differs";
  expect(
    causes([
      [at("70"), at("1")],
      [at("70"), at("1")],
      [at("75"), at("2")],
    ]),
  ).toEqual([undefined, undefined, undefined]);
  expect(
    causes([
      [at("70"), at("1")],
      [at("70"), at("2")],
    ]),
  ).toEqual([undefined, moved]);
  expect(
    causes([
      [at("70"), at("1")],
      [at("75"), at("1")],
    ]),
  ).toEqual([undefined, moved]);
});

test("a uid is the same one wherever it appears, in keys and texts too", () => {
  const object = (own, named) => ({ metadata: { uid: uid(own) }, fields: { [`k:${uid(named)}`]: uid(own) } });
  expect(causes([[object("a", "a"), object("b", "b")]])).toEqual([undefined]);
  expect(causes([[object("a", "a"), object("b", "c")]])[0]).toBeDefined();
});

test("an allocated value may be any of its range and family, unless the request named it", () => {
  const service = (ip, nodePort) => ({ spec: { clusterIP: ip, clusterIPs: [ip], ports: [{ nodePort }] } });
  const real = service("10.100.0.9", 31000);
  expect(causes([[real, service("10.96.1.1", 30100)]])).toEqual([undefined]);
  for (const ours of [service("fd00:10:96::9", 30100), service("192.0.2.1", 30100), service("10.96.1.1", 80)])
    expect(causes([[real, ours]])[0]).toBeDefined();
  const named = comparison();
  named.pairs.keep({ spec: { ports: [{ nodePort: 31000 }] } });
  expect(causes([[real, service("10.96.1.1", 30100)]], named)).toEqual(["body ports.nodePort differs"]);
});

test("zero values count, and times do unless a step took longer than they are apart", () => {
  expect(
    causes([
      [{ status: {} }, {}],
      [{ rules: null }, { rules: [] }],
    ]),
  ).toEqual(["body status lacking", "body rules differs"]);
  const times = [[{ time: "2030-01-02T03:04:05Z" }, { time: "2030-01-02T03:04:06Z" }]];
  expect(causes(times)).toEqual(["body time differs"]);
  expect(causes(times, comparison(1))).toEqual([undefined]);
});

test("a Status is compared in all but its words", () => {
  const refusal = (message, field, reason = "Invalid") => ({
    status: 422,
    body: { kind: "Status", reason, message, details: { name: "a", causes: [{ field, message }] } },
    warnings: [],
  });
  const judge = (ours) => compareReplies(refusal("theirs", "spec.ports[0]"), ours, comparison())?.cause;
  expect(judge(refusal("ours", "spec.ports[0].name"))).toBeUndefined();
  expect(judge(refusal("ours", "spec.type"))).toMatch(/^causes/);
  expect(judge(refusal("ours", "spec.ports[0]", "Forbidden"))).toBe("Status 422 reason differs");
  expect(judge(ok({}))).toMatch(/^200 for 422/);
});

test("a missing event is a difference, which lasts only if the last events differ", () => {
  const events = (...types) => types.map((type) => ({ watch: "", type, object: {} }));
  const judge = (...types) => compareEvents(events("MODIFIED", "DELETED"), events(...types), comparison());
  expect(judge("MODIFIED", "DELETED")).toBeUndefined();
  expect(judge("DELETED")).toMatchObject({ isLasting: false });
  expect(judge("MODIFIED")).toMatchObject({ isLasting: true });
});

test("no form of request gives an APIService or a CRD a host to call", () => {
  expect(mayCallOut("APIService", { kind: "APIService", spec: { group: "a" } })).toBe(false);
  expect(mayCallOut("APIService", { spec: { service: {} } })).toBe(true);
  expect(mayCallOut("APIService", [{ op: "add", path: "/spec/service", value: {} }])).toBe(true);
  expect(mayCallOut("CustomResourceDefinition", { spec: { conversion: { strategy: "Webhook" } } })).toBe(true);
});
