import { expect, test } from "vitest";
import { readVerdict } from "../cluster/verdict.js";
import { compare } from "./judge.js";
import { shrink } from "./shrink.js";
import { Tally } from "./tally.js";

const service = { apiVersion: "v1", kind: "Service" };
const accepted = (...warnings) => readVerdict({ status: 201, body: {}, warnings });
const refused = (...causes) =>
  readVerdict({
    status: 422,
    body: { details: { causes: causes.map(([field, message]) => ({ field, message })) } },
    warnings: [],
  });
const issue = (path, rest = {}) => ({
  path,
  code: "invalid",
  message: "",
  severity: "error",
  source: "apiserver",
  ...rest,
});

const PORT = ["spec", "ports", 0, "port"];
const badPort = (port = 0) => ["spec.ports[0].port", `Invalid value: ${port}: must be between 1 and 65535`];
const outOfRange = ["spec.ports[0].nodePort", "Invalid value: 1: provided port is not in the valid range"];
const exists = ["", 'services "web" already exists'];
const badCel = ["spec.rule", "Invalid value: compilation failed"];
const warning = issue(PORT, { severity: "warning" });

test.each([
  ["both accept", accepted(), [], "agreed", []],
  ["both refuse", refused(badPort()), [issue(PORT)], "agreed", []],
  ["we name the parent", refused(badPort()), [issue(["spec", "ports"])], "agreed", []],
  ["we name another field", refused(badPort()), [issue(["spec", "type"])], "agreed", ["wrong field"]],
  ["we name no field", refused(badPort()), [issue([])], "agreed", ["wrong field"]],
  ["we accept", refused(badPort()), [], "missed", ["missed"]],
  ["we only warn", refused(badPort()), [warning], "missed", ["missed"]],
  ["we refuse", accepted(), [issue(PORT)], "falsely refused", ["falsely refused"]],
  ["a controller would refuse", accepted(), [issue(PORT, { source: "controller" })], "agreed", []],
  ["we blame a controller", refused(badPort()), [issue(PORT, { source: "controller" })], "missed", ["missed"]],
  ["our check broke down", accepted(), [issue([], { code: "unchecked" })], "falsely refused", ["falsely refused"]],
  ["the cluster decides", refused(outOfRange), [], "set apart", ["set apart"]],
  ["the cluster decides only a part", refused(outOfRange, badPort()), [], "missed", ["missed"]],
  ["the name is taken", refused(exists), [], "set apart", ["set apart"]],
  ["we refuse what is valid but taken", refused(exists), [issue(PORT)], "falsely refused", ["falsely refused"]],
  ["CEL does not depend on the cluster", refused(badCel), [], "missed", ["missed"]],
  ["a refusal has no cause", refused(), [], "missed", ["missed"]],
  ["both warn", accepted("spec.ports[0]: odd"), [warning], "agreed", []],
  ["only the server warns", accepted("spec.ports[0]: odd"), [], "agreed", ["warning missed"]],
  ["only we warn", accepted(), [warning], "agreed", ["extra warning"]],
])("%s", (_, server, issues, outcome, types) => {
  const judgement = compare(service, server, issues);
  expect([judgement.outcome, judgement.findings.map(({ type }) => type)]).toEqual([outcome, types]);
});

test("misses that differ only in their values are one group", () => {
  const tally = new Tally();
  for (const cause of [badPort(0), badPort(70000), ["spec.type", "Unsupported value"]]) {
    tally.add(compare(service, refused(cause), []));
  }
  expect(tally.groups().map(({ count }) => count)).toEqual([2, 1]);
});

test("shrinking keeps the fault, and what the object needs besides", async () => {
  const judge = async (manifest) => {
    const causes = [
      ...(manifest.metadata?.name ? [] : [["metadata.name", "Required value"]]),
      ...(manifest.spec?.ports?.some(({ port }) => port === 0) ? [badPort()] : []),
    ];
    return compare(manifest, causes.length > 0 ? refused(...causes) : accepted(), []);
  };
  const ports = [80, 81, 82, 0, 83].map((port) => ({ name: `p${port}`, port }));
  const start = await judge({
    ...service,
    metadata: { name: "web", labels: { a: "b" } },
    spec: { type: "NodePort", ports },
  });
  const { manifest } = await shrink(judge, start, start.findings[0]);
  expect(manifest).toEqual({ ...service, metadata: { name: "web" }, spec: { ports: [{ port: 0 }] } });
});
