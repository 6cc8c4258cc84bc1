import { withDefaults } from "kubekinds";
import { expect, test } from "vitest";
import { Kiln } from "./1.0.0/pottery.example/v1/index.js";

test("a class that 1.0.0 generated gives its CRD's defaults, and loses its status", () => {
  const kiln = new Kiln({ metadata: { name: "kiln" }, spec: { fuel: "gas", typo: 1 }, status: { shelves: 1 } });
  const { spec, status } = withDefaults(kiln, { kinds: [Kiln] });
  expect(spec).toMatchObject({ fuel: "gas", heat: 900, glazeHeat: 600 });
  expect([spec.typo, status]).toEqual([undefined, undefined]);
});
