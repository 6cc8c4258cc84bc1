import { BinaryWriter, WireType } from "@protobuf-ts/runtime";
import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeProtobuf } from "./protobuf.js";

/** Each field is a number and its value: an integer, a text, bytes, or the fields of a message. */
function message(...fields) {
  const writer = new BinaryWriter();
  for (const [number, value] of fields) {
    if (typeof value === "number" || typeof value === "bigint")
      writer.tag(number, WireType.Varint).int64(BigInt(value));
    else
      writer.tag(number, WireType.LengthDelimited).bytes(Array.isArray(value) ? message(...value) : Buffer.from(value));
  }
  return writer.finish();
}

function body(apiVersion, kind, ...fields) {
  const typeMeta = message([1, apiVersion], [2, kind]);
  return Buffer.concat([Buffer.from("k8s\0"), message([1, typeMeta], [2, fields], [3, ""], [4, ""])]);
}

/** A message that holds only one field, at this path of numbers. */
const at = (path, value) => path.reduceRight((inner, number) => [[number, inner]], value)[0];
const entry = (key, value) => message([1, key], [2, value]);
const decoded = (...parts) => {
  const { apiVersion, kind, ...rest } = decodeProtobuf(body(...parts));
  expect([apiVersion, kind]).toEqual(parts.slice(0, 2));
  return rest;
};
const pod = (...fields) => decoded("v1", "Pod", ...fields);
const SCHEMA = [2, 7, 4, 1];
const schemaOf = (...fields) =>
  decoded("apiextensions.k8s.io/v1", "CustomResourceDefinition", at(SCHEMA, fields)).spec.versions[0].schema
    .openAPIV3Schema;

test("a zero is kept only where Go's JSON has it: in a pointer, and without omitempty", () => {
  const metadata = message([1, "web"], [2, ""], [7, 0], [8, []]);
  const spec = message([2, message([1, ""], [2, ""])], [4, 0], [11, 0]);
  expect(pod([1, metadata], [2, spec])).toStrictEqual({
    metadata: { name: "web" },
    spec: { containers: [{ name: "" }], terminationGracePeriodSeconds: 0 },
  });
});

test("maps keep empty values and any key, and bytes become base64", () => {
  const data = [entry("__proto__", "\ufeffa"), entry("empty", ""), message([1, "absent"])].map((part) => [2, part]);
  const { data: texts, binaryData } = decoded("v1", "ConfigMap", ...data, [3, entry("b", Uint8Array.of(0, 255))]);
  expect(JSON.stringify(texts)).toBe('{"__proto__":"\ufeffa","empty":"","absent":""}');
  expect(binaryData).toEqual({ b: "AP8=" });
});

test("the fields of an inlined struct join those of its holder", () => {
  expect(pod(at([2, 1, 2, 19, 1, 1], "settings")).spec.volumes).toEqual([{ configMap: { name: "settings" } }]);
});

test("times, quantities and int-or-strings are scalars", () => {
  expect(pod(at([1, 8, 1], 86_400)).metadata.creationTimestamp).toBe("1970-01-02T00:00:00Z");
  const lease = decoded("coordination.k8s.io/v1", "Lease", at([2, 4], message([1, 0], [2, 1_500])));
  expect(lease.spec.renewTime).toBe("1970-01-01T00:00:00.000001Z");
  expect(pod(at([2, 32], entry("cpu", [[1, "250m"]]))).spec.overhead).toEqual({ cpu: "250m" });
  const ports = [message([1, 0], [2, 80], [3, ""]), message([1, 1], [2, 0], [3, "web"])].map((port) =>
    at([1, 4], port),
  );
  expect(decoded("v1", "Service", [2, ports]).spec.ports).toEqual([{ targetPort: 80 }, { targetPort: "web" }]);
});

test("integers are exact, whether packed or not", () => {
  expect(pod(at([2, 5], 2n ** 63n - 1n)).spec.activeDeadlineSeconds).toBe(2n ** 63n - 1n);
  const groups = message([4, -1], [4, Uint8Array.of(0, 7)]);
  expect(pod(at([2, 14], groups)).spec.securityContext.supplementalGroups).toEqual([-1, 0, 7]);
});

test("a list in a map, and a CRD's unions and free-form values, lose their wrappers", () => {
  const review = decoded("authorization.k8s.io/v1", "SubjectAccessReview", at([2, 5], entry("scopes", [[1, "read"]])));
  expect(review.spec.extra).toEqual({ scopes: ["read"] });
  expect(
    schemaOf(at([8, 1], '{"a":[9007199254740993]}'), at([20, 1], "0"), at([24, 1, 5], "string"), at([30, 1], 0)),
  ).toEqual({
    default: { a: [9007199254740993n] },
    enum: [0],
    items: { type: "string" },
    additionalProperties: false,
  });
});

test("DeleteOptions come in any group, and a Scale has a kind of its own", () => {
  expect(decoded("apps/v1", "DeleteOptions", [1, 0], [4, "Orphan"])).toEqual({
    gracePeriodSeconds: 0,
    propagationPolicy: "Orphan",
  });
  expect(decoded("autoscaling/v1", "Scale", at([2, 1], 3))).toEqual({ spec: { replicas: 3 } });
});

test("a field that the release lacks is passed over", () => {
  const bytes = body("v1", "Pod", at([2, 41], "host"), [999, "unknown"]);
  expect([33, 34].map((release) => decodeProtobuf(bytes, release).spec)).toEqual([{}, { hostnameOverride: "host" }]);
});

test.each([
  ["does not start with k8s", Buffer.from("{}")],
  ['no built-in kind is "Site"', body("example.com/v1", "Site")],
  ["premature EOF", body("v1", "Pod", at([1, 1], "web")).subarray(0, -6)],
  ["name has the wrong wire type", body("v1", "Pod", at([1, 1], 5))],
  ["outside the years", body("v1", "Pod", at([1, 8, 1], 2n ** 62n))],
  ["does not hold JSON", body("apps/v1", "ControllerRevision", at([2, 1], "{"))],
  [
    "nested more than",
    body("apiextensions.k8s.io/v1", "CustomResourceDefinition", at([...SCHEMA, ...Array(300).fill(28)], [])),
  ],
])("bad bytes are refused: %s", (reason, bytes) => {
  expect(() => decodeProtobuf(bytes)).toThrow(reason);
});

test("any change to a byte gives an object or a reason", () => {
  const bytes = body(
    "v1",
    "Pod",
    at([1, 8, 1], 5),
    at([2, 1, 2, 19, 1, 1], "a"),
    at([2, 32], entry("cpu", [[1, "1"]])),
  );
  const property = fc.property(fc.nat(bytes.length - 1), fc.nat(255), (index, byte) => {
    try {
      decodeProtobuf(bytes.with(index, byte));
    } catch (error) {
      expect(error.cause).not.toBeInstanceOf(TypeError);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
