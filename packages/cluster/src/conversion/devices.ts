// resource.k8s.io before v1beta2 has a request's `exactly` inline, and most of a device under `basic`.
import type { Fields } from "@kubekinds/runtime/internal";
import { type Conversion, changed } from "./conversion.js";

function requestsAt(path: string): Conversion {
  return {
    toInternal: (object) =>
      changed(object, path, ({ name, firstAvailable, ...exactly }) => ({
        name,
        firstAvailable,
        // An empty deviceClassName is written even in a request that lists alternatives.
        exactly: Object.values(exactly).some((value) => value !== "") ? exactly : undefined,
      })),
    fromInternal: (object) =>
      changed(object, path, ({ exactly, ...request }) => ({ ...request, ...(exactly as Fields) })),
  };
}

export const CLAIM_V1BETA1: Conversion = requestsAt("spec.devices.requests.*");
export const CLAIM_TEMPLATE_V1BETA1: Conversion = requestsAt("spec.spec.devices.requests.*");

export const SLICE_V1BETA1: Conversion = {
  toInternal: (slice) => changed(slice, "spec.devices.*", ({ name, basic }) => ({ name, ...(basic as Fields) })),
  fromInternal: (slice) => changed(slice, "spec.devices.*", ({ name, ...basic }) => ({ name, basic })),
};

function withCapacities(slice: Fields, change: (capacity: unknown) => unknown): Fields {
  return changed(slice, "spec.devices.*.capacity", (capacities) =>
    Object.fromEntries(Object.entries(capacities).map(([name, capacity]) => [name, change(capacity)])),
  );
}

/** Its capacities are bare quantities. */
export const SLICE_V1ALPHA3: Conversion = {
  toInternal: (slice, release) => withCapacities(SLICE_V1BETA1.toInternal(slice, release), (value) => ({ value })),
  fromInternal: (slice, release) =>
    SLICE_V1BETA1.fromInternal(
      withCapacities(slice, (capacity) => (capacity as Fields).value),
      release,
    ),
};
