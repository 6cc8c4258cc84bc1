import type { RuleContext } from "@kubekinds/runtime/internal";
import { isEqual, type Ratcheting, type Stored } from "@kubekinds/runtime/internal/updates";
import type { IEndpointSlice } from "../../generated/types.js";

type Slice = Stored<IEndpointSlice>;

export function checkEndpointSliceUpdate(
  next: Slice,
  previous: Slice,
  context: RuleContext,
  ratcheting: Ratcheting,
): void {
  if (context.release >= 33 && isEqual(next.endpoints, previous.endpoints)) ratcheting.skip({ within: "endpoints" });
}
