import { acceptCluster } from "./cluster.js";
import type { Flags } from "./flags.js";
import { mergeOptions } from "./merge.js";
import type { ValueOf } from "./option.js";
import type { OPTIONS } from "./table.js";

export type Settings = { -readonly [Key in keyof typeof OPTIONS]: ValueOf<(typeof OPTIONS)[Key]> } & {
  paths: string[];
};

export async function readSettings(flags: Flags): Promise<Settings> {
  const settings = { ...(await mergeOptions(flags)), paths: flags.paths } as Settings;
  acceptCluster(settings);
  return settings;
}
