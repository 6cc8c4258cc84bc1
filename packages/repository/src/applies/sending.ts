import type { Manifest } from "../documents/manifest.js";

/** How a deployer sends one object. */
export interface Sending {
  apply?: "client" | "server" | "replace";
}

export type SendingOf = (manifest: Manifest) => Sending;
