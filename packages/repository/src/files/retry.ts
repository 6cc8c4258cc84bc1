import { setTimeout } from "node:timers/promises";

const RETRIES = 3;
const LONGEST_WAIT_SECONDS = 60;

/** The statuses by which a server, or a gateway before it, says that a later request may succeed. */
export const BUSY_STATUSES: readonly number[] = [429, 502, 503, 504];

export class BusyError extends Error {
  constructor(
    message: string,
    /** The header Retry-After: seconds, or a date. */
    readonly retryAfter?: string | null,
  ) {
    super(message);
  }
}

function secondsAskedFor({ retryAfter }: BusyError): number | undefined {
  const text = retryAfter ?? "";
  if (/^\d+$/.test(text)) return Number(text);
  // Date.parse would also read "-1" or "1.5" as some day long past.
  const date = text.endsWith(" GMT") ? Date.parse(text) : Number.NaN;
  return Number.isNaN(date) ? undefined : Math.max(0, Math.ceil((date - Date.now()) / 1000));
}

/** Tries again while the server is busy: when it says, or else after 1, 2 and 4 seconds. */
export async function withRetries<Result>(attempt: () => Promise<Result>): Promise<Result> {
  for (let retry = 0; ; retry++) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof BusyError)) throw error;
      if (retry === RETRIES) throw new Error(`${error.message} (tried ${RETRIES + 1} times)`);
      const seconds = secondsAskedFor(error) ?? 2 ** retry;
      if (seconds > LONGEST_WAIT_SECONDS) throw new Error(`${error.message}, and asks to wait ${seconds} seconds`);
      await setTimeout(seconds * 1000);
    }
  }
}
