// Scalars that the server does not write back as they were given.
import {
  canonicalQuantity,
  formatQuantity,
  parseInstant,
  parseQuantity,
  QUANTITY_DECIMALS,
  type QuantityValue,
  RESOURCE_DECIMALS,
} from "@kubekinds/runtime/internal";
import type { Context } from "@kubekinds/runtime/internal/updates";

/** The server keeps 1Ki and 1024 apart but takes them as equal, so for a comparison both become the shorter. */
export function decodeQuantity(
  quantity: QuantityValue,
  context: Context,
  decimals: number = QUANTITY_DECIMALS,
): string {
  if (!context.forComparison) return canonicalQuantity(quantity, decimals);
  const value = parseQuantity(quantity, decimals);
  const binary = formatQuantity({ ...value, format: "BinarySI" });
  const decimal = formatQuantity({ ...value, format: "DecimalSI" });
  return binary.length <= decimal.length && binary.endsWith("i") ? binary : decimal;
}

/** Rounds each amount of the resource lists up to thousandths, as SetDefaults_ResourceList does. */
export function roundResources(context: Context, ...lists: (Record<string, QuantityValue> | undefined)[]): void {
  for (const list of lists) {
    for (const [name, amount] of Object.entries(list ?? {})) {
      if (list) list[name] = decodeQuantity(amount, context, RESOURCE_DECIMALS);
    }
  }
}

/** In UTC. Go reads its zero time as unset. */
function timeText(text: string, decimals: 0 | 6): string | undefined {
  const nanoseconds = parseInstant(text)?.nanoseconds ?? 0n;
  const fraction = ((nanoseconds % 10n ** 9n) + 10n ** 9n) % 10n ** 9n;
  const seconds = new Date(Number((nanoseconds - fraction) / 10n ** 6n)).toISOString().replace(".000Z", "");
  if (seconds === "0001-01-01T00:00:00" && fraction === 0n) return undefined;
  return `${seconds}${decimals ? `.${String(fraction).padStart(9, "0").slice(0, decimals)}` : ""}Z`;
}

export function decodeTime(text: string): string | undefined {
  // Most times were written by the server.
  return /^[1-9]...-..-..T..:..:..Z$/.test(text) ? text : timeText(text, 0);
}

export function decodeMicroTime(text: string): string | undefined {
  return timeText(text, 6);
}
