// Compiled, never run. The folder `generated` is written from kiln-crd.yaml.
import type { ICondition } from "@kubekinds/apimachinery";
import type { Stored } from "@kubekinds/runtime";
import {
  type IKilnCooling,
  type IKilnHeating,
  Kiln,
  KilnHeating,
  KilnSpec,
} from "./generated/pottery.example/v1/index.js";
import { IKilnHeatingSchema } from "./generated/pottery.example/v1/zod.js";

// A field named like an inherited member may be left out.
new Kiln({ spec: { heat: 1 } });
new KilnSpec({});
new KilnSpec({ constructor: "Ada" });
// @ts-expect-error It is still a string.
new KilnSpec({ constructor: 1 });

// The CRD's enum holds for a condition, which is still apimachinery's.
const ready = { type: "Ready", reason: "Hot", message: "", lastTransitionTime: "2025-01-31T08:00:00Z" };
const fired = new Kiln({ status: { conditions: [{ ...ready, status: "True" }] } });
fired.status.conditions?.[0]?.status satisfies "True" | "False" | "Unknown" | undefined;
fired.status.conditions satisfies ICondition[] | undefined;
// @ts-expect-error A value outside the enum.
new Kiln({ status: { conditions: [{ ...ready, status: "Yes" }] } });

// The declared type decides, a field with none takes any value, and `additionalProperties: true` keeps no fields.
new KilnSpec({ window: "night", loose: "text", anyKey: { a: [1, {}] } });
new KilnSpec({ loose: [1] });
new KilnSpec({ loose: { count: 1, more: true } });
// @ts-expect-error It is a string.
new KilnSpec({ window: { from: "dusk" } });
// @ts-expect-error An object is held to the fields that are listed.
new KilnSpec({ loose: { count: "one" } });
// @ts-expect-error The server would prune `b`.
new KilnSpec({ anyKey: { a: { b: 1 } } });

// A merged type has a name for each of its places.
export const heating: IKilnHeating = new KilnHeating({ hours: 9 });
export const cooling: IKilnCooling = heating;
new KilnHeating(IKilnHeatingSchema.parse(cooling));

new Kiln({ spec: { heat: undefined }, status: { conditions: [{ ...ready, status: "True" }] as const } });

// A stored object has the CRD's defaults.
declare const stored: Stored<Kiln>;
if (stored.spec) stored.spec.heat satisfies number;
stored satisfies Kiln;
// @ts-expect-error The spec itself has no default.
stored.spec.heat;
