import type { Stored } from "@kubekinds/runtime/internal/updates";
import type { IEndpointSlice } from "../../generated/types.js";

/** deprecatedTopology cannot be written through this version (dropTopologyOnV1). */
export function prepareEndpointSliceCreate({ endpoints = [] }: Stored<IEndpointSlice>): void {
  for (const endpoint of endpoints) delete endpoint.deprecatedTopology;
}
