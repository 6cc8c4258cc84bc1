/** The latest time that the server can write, at the end of the year 9999. */
const LAST_TIME = 253_402_300_799_000;

/** A time in milliseconds, in the whole seconds that the server writes. */
export function timestampOf(time: number): string {
  return `${new Date(Math.min(time, LAST_TIME)).toISOString().slice(0, 19)}Z`;
}
