// A workload's controller builds names and labels from the workload's name, and the server does not check that they fit.
import type { IObjectMeta } from "@kubekinds/apimachinery";
import { asController, generatedName, type RuleContext, type Wire } from "@kubekinds/runtime/internal";

/** A dash, and a 32-bit hash in decimal, which has ten digits three times out of four. */
export const HASH_SUFFIX_LENGTH = 11;

/** Warns of a name longer than `longest`. `purpose` completes "unless it leaves room for …". */
export function leaveRoomInName(
  { metadata }: { metadata?: Wire<IObjectMeta> | null },
  context: RuleContext,
  longest: number,
  purpose: string,
): void {
  const { length } = metadata?.name || generatedName(metadata?.generateName ?? "");
  if (length <= longest) return;
  const message = `makes a name of ${length} characters, but no pod is made unless it leaves room for ${purpose}; use at most ${longest}`;
  asController(metadata, context, () =>
    context.warn("too-long", ["metadata", metadata?.name ? "name" : "generateName"], message),
  );
}
