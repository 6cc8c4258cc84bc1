import { acceptCluster } from "./cluster.js";
import type { Flags } from "./flags.js";
import { defaultOf, type Option, type ValueOf } from "./option.js";
import { OPTIONS } from "./table.js";

export type Settings = { -readonly [Key in keyof typeof OPTIONS]: ValueOf<(typeof OPTIONS)[Key]> } & {
  paths: string[];
};

export async function readSettings({ paths, given }: Flags): Promise<Settings> {
  const defaults = Object.entries<Option>(OPTIONS).map(([key, option]) => [key, defaultOf(option)]);
  const settings: Settings = { ...Object.fromEntries(defaults), ...given, paths };
  acceptCluster(settings);
  return settings;
}
