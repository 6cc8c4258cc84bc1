import type { SendingOf } from "../../applies/sending.js";

/** How the application controller sends the objects of this Application. */
export function argoSending(_application: unknown): SendingOf {
  return () => ({});
}
