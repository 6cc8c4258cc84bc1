import type { Kind, CheckOptions as KindCheckOptions } from "@kubekinds/runtime";

export interface CheckOptions extends KindCheckOptions {
  /** Further kinds, from `compileCrds` or from generated classes. They take precedence over the shipped ones. */
  kinds?: readonly Kind[] | undefined;
}
