import { describeReleases, parseRelease } from "@kubekinds/runtime/internal";
import { UsageError } from "../usage.js";
import type { Flags } from "./flags.js";
import { defaultOf, type Option, type ValueOf } from "./option.js";
import { OPTIONS } from "./table.js";

export type Settings = { -readonly [Key in keyof typeof OPTIONS]: ValueOf<(typeof OPTIONS)[Key]> } & {
  paths: string[];
};

/** What the table cannot say about the values. */
function assertSensible({ kubernetesVersion }: Settings): void {
  if (kubernetesVersion !== undefined && parseRelease(kubernetesVersion) === undefined) {
    throw new UsageError(`--kubernetes-version is "${kubernetesVersion}", but only ${describeReleases()} are known`);
  }
}

export async function readSettings({ paths, given }: Flags): Promise<Settings> {
  const defaults = Object.entries<Option>(OPTIONS).map(([key, option]) => [key, defaultOf(option)]);
  const settings: Settings = { ...Object.fromEntries(defaults), ...given, paths };
  assertSensible(settings);
  return settings;
}
