import { show } from "@kubekinds/runtime/internal";

/** The latest time that the server can write, at the end of the year 9999. */
const LAST_TIME = 253_402_300_799_000;

/** What a test's clock says, in milliseconds. */
export function timeBy(now: () => Date): number {
  const given = now();
  const time = new Date(given).getTime();
  if (Number.isNaN(time)) throw new TypeError(`now gave ${show(given)}, which is no time; it must give a valid Date`);
  return time;
}

/** A time in milliseconds, in the whole seconds that the server writes. */
export function timestampOf(time: number): string {
  return `${new Date(Math.min(time, LAST_TIME)).toISOString().slice(0, 19)}Z`;
}
