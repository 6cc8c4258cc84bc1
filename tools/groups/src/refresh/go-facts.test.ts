import { goFieldsOf, ownerOf } from "@kubekinds/codegen/internal";
import { expect, test } from "vitest";
import { readSnapshots } from "../workspace.js";
import { goTypesOf } from "./go-facts.js";
import { declarationsOf } from "./go-source.js";

const tags = (json, number) => `\`json:"${json}" protobuf:"bytes,${number},opt"\``;
const SHARED = `
type Glaze struct {
\tColor *string ${tags("color,omitempty", 1)}
}
type Clock struct{}
// +protobuf.nullable=true
type Cones []string
`;
const kiln = (heat) => `
import (
\tparts "k8s.io/api/shared/v1"
)
type Timer = parts.Clock
type Kiln struct {
\tmetav1.TypeMeta \`json:",inline"\`
\t// Old int ${tags("heat", 9)}
\tHeat        int32 ${tags(heat, 1)}
\tparts.Glaze ${tags(",inline", 2)}
\tTimer       Timer ${tags("timer,omitempty", 3)}
\tCooled      Timer ${tags("cooled,omitempty,omitzero", 4)}
\tCones       parts.Cones ${tags("cones,omitempty", 5)}
}
`;

test("a struct's tags, pointers and inlined structs become one line, with a word for each change", () => {
  const version = (release, heat) => ({
    release,
    source: new Map([
      ...declarationsOf(SHARED, "k8s.io/api/shared/v1"),
      ...declarationsOf(kiln(heat), "k8s.io/api/pottery/v1"),
    ]),
  });
  const properties = { heat: {}, color: {}, timer: {}, cooled: {}, cones: {} };
  const versions = [version("1.31", "heat"), version("1.32", "heat"), version("1.33", "heat,omitempty")];
  const types = goTypesOf({ name: "pottery-v1", types: { Kiln: { properties } } }, versions, (id) => ownerOf(id)[0]);
  expect(types).toEqual({ Kiln: "heat=1! color=2.1* timer=3! cooled=4 cones=5* heat=1@1.33" });
  expect(goFieldsOf({ go: { types } }, "Kiln").get("heat")).toEqual([
    { numbers: [1], pointer: false, written: true },
    { numbers: [1], pointer: false, written: false, since: "1.33" },
  ]);
});

test("every field of a shipped Go type has one number in all releases, which no other field has", () => {
  // No object holds these, and Go declares them with no protobuf tags.
  const untagged = ["Info", "DockerImageReference"];
  const faults = [...readSnapshots().values()].flatMap((group) =>
    Object.entries(group.decoding === "go" ? group.types : {}).flatMap(([typeName, { properties = {} }]) => {
      const fields = goFieldsOf(group, typeName);
      const missing = Object.keys(properties).filter((name) => !fields.has(name) && !/^(apiVersion|kind)$/.test(name));
      const numbers = [...fields.values()].flatMap((history) => [
        ...new Set(history.map((field) => field.numbers.join())),
      ]);
      const isSound = missing.length === 0 && numbers.length === fields.size && new Set(numbers).size === fields.size;
      return isSound || untagged.includes(typeName) ? [] : `${group.name} ${typeName}`;
    }),
  );
  expect(faults).toEqual([]);
});
