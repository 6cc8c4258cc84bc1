// `kubectl patch --local` makes the server's strategic merge, and needs no server.
import { execFileSync } from "node:child_process";
import { findProgram } from "@kubekinds/conformance";
import fc from "fast-check";
import { merge } from "kubekinds";
import { expect, test } from "vitest";

const some = (fields) => fc.record(fields, { requiredKeys: [], noNullPrototype: true });
const word = fc.constantFrom("a", "b", "c", "d");

/** A Deployment's fields of each sort: a struct, a map, a set, keyed lists, and lists that are replaced. */
function fieldsOf(isOverlay) {
  const removable = (value) => (isOverlay ? fc.option(value, { freq: 8 }) : value);
  const keyed = (key, identity, fields) => {
    const item = fc.tuple(
      identity,
      isOverlay ? fc.oneof({ weight: 5, arbitrary: some(fields) }, fc.constant({ $patch: "delete" })) : some(fields),
    );
    return fc
      .uniqueArray(item, { selector: ([id]) => id, minLength: 1, maxLength: 4 })
      .map((items) => items.map(([id, rest]) => ({ [key]: id, ...rest })));
  };
  // The base has every list, since kubectl copies a deletion into a list that it adds.
  const all = (fields) => (isOverlay ? some(fields) : fc.record(fields, { noNullPrototype: true }));
  const container = all({
    image: removable(word),
    args: removable(fc.array(word, { minLength: 1, maxLength: 2 })),
    env: keyed("name", word, { value: removable(word) }),
    ports: keyed("containerPort", fc.integer({ min: 1, max: 4 }), { name: word }),
  });
  const containers = isOverlay ? fc.shuffledSubarray(["a", "b", "c"], { minLength: 1 }) : fc.constant(["a", "b", "c"]);
  const pod = all({
    containers: containers.chain((names) =>
      fc.tuple(...names.map((name) => container.map((rest) => ({ name, ...rest })))),
    ),
    volumes: keyed("name", word, { emptyDir: some({ medium: word }), secret: some({ secretName: word }) }),
    tolerations: fc.array(some({ key: word }), { minLength: 1, maxLength: 2 }),
  });
  return all({
    metadata: all({
      labels: fc.dictionary(word, removable(word), { noNullPrototype: true }),
      finalizers: fc.uniqueArray(word, { minLength: 1 }),
    }),
    spec: all({
      replicas: removable(fc.nat(3)),
      strategy: removable(some({ type: word })),
      template: fc.record({ spec: pod }, { noNullPrototype: true }),
    }),
  });
}

function patchWithKubectl(base, overlay) {
  const args = [
    "patch",
    "--local",
    "--filename=-",
    "--output=json",
    "--type=strategic",
    `--patch=${JSON.stringify(overlay)}`,
  ];
  const output = execFileSync(findProgram("kubectl"), args, { input: JSON.stringify(base), encoding: "utf8" });
  // kubectl keeps the nulls of an item that it adds, and the server reads them as absent.
  return JSON.parse(output, (_, value) => value ?? undefined);
}

test("merge gives what kubectl patch does", () => {
  const property = fc.property(fieldsOf(false), fieldsOf(true), (fields, overlay) => {
    const base = { apiVersion: "apps/v1", kind: "Deployment", ...fields };
    expect(merge(base, overlay)).toEqual(patchWithKubectl(base, overlay));
  });
  fc.assert(property, { seed: 1, numRuns: 100, endOnFailure: true });
});
