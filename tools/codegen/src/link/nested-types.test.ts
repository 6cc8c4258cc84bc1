import { expect, test } from "vitest";
import { nameNestedTypes, placesOf } from "./nested-types.js";

const string = { type: "string" };
const object = (properties) => ({ type: "object", properties });
const list = (items) => ({ type: "array", items });
const kilnWith = (spec) => ({
  name: "pottery",
  decoding: "crd",
  origins: [],
  types: { Kiln: { kind: { apiVersion: "pottery/v1", kind: "Kiln" }, ...object({ spec: object(spec) }) } },
});
const namesOf = (spec, chosen) => Object.fromEntries(placesOf(nameNestedTypes(kilnWith(spec), chosen).apiPackage));
const ramp = object({ from: string, to: string, hours: string });

test("a nested type is named after its field and the one above", () => {
  expect(namesOf({ firing: object({ glaze: object({ policies: list(ramp) }) }) })).toEqual({
    "Kiln.spec": "KilnSpec",
    "Kiln.spec.firing": "KilnFiring",
    "Kiln.spec.firing.glaze": "FiringGlaze",
    "Kiln.spec.firing.glaze.policies": "GlazePolicy",
  });
});

test("repeated structures merge, whatever their descriptions, but small look-alikes do not", () => {
  const pair = object({ name: string, value: string });
  const names = namesOf({
    deep: object({ cooling: { ...ramp, description: "Down" } }),
    heating: ramp,
    args: list(pair),
    headers: list(pair),
  });
  expect([names["Kiln.spec.deep.cooling"], names["Kiln.spec.heating"]]).toEqual(["KilnHeating", "KilnHeating"]);
  expect([names["Kiln.spec.args"], names["Kiln.spec.headers"]]).toEqual(["KilnArg", "KilnHeader"]);
});

test("what a kind shares with its cluster-wide twin is named after the shorter", () => {
  const { types, ...rest } = kilnWith({ heating: ramp });
  const { apiPackage } = nameNestedTypes({ ...rest, types: { ClusterKiln: types.Kiln, ...types } });
  expect(Object.keys(apiPackage.types)).toEqual(["ClusterKiln", "Kiln", "KilnHeating", "KilnSpec"]);
});

test("names that collide take more of their path", () => {
  const names = namesOf({
    a: object({ door: object({ seal: object({ x: string }) }) }),
    b: object({ door: object({ seal: object({ y: string }) }) }),
  });
  expect([names["Kiln.spec.a.door.seal"], names["Kiln.spec.b.door.seal"]]).toEqual(["DoorSeal", "BDoorSeal"]);
});

test("a refresh keeps the names that were published", () => {
  const published = placesOf(nameNestedTypes(kilnWith({ firing: object({ heating: ramp }) })).apiPackage);
  expect(namesOf({ firing: object({ heating: ramp }), cooling: ramp }, published)["Kiln.spec.firing.heating"]).toBe(
    "FiringHeating",
  );
});
